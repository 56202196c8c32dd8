import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from nuhara.app.cli import main
from nuhara.corpus.sources.catalogue import corpora, corpora_folder, is_present
from nuhara.corpus.sources.download import copy_from, download
from nuhara.errors import NuharaError


@pytest.fixture(autouse=True)
def server(data, monkeypatch):
    """Stands in for the publishers. `faults` maps a file's name to the bytes sent, or to None."""
    published = {
        f"/{corpus.repository}/{corpus.commit}/{corpus.within}{file.name}": (
            data / corpus.name / file.name
        )
        for corpus in corpora().values()
        for file in corpus.files
    }

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            path = published[unquote(self.path)]
            local.asked.append(path.name)
            content = local.faults.get(path.name, path.read_bytes())
            self.send_response(404 if content is None else 200)
            self.end_headers()
            self.wfile.write(content or b"")

        def log_message(self, *args):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 32

    with Server(("127.0.0.1", 0), Publisher) as local:
        local.asked, local.faults = [], {}
        threading.Thread(target=local.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("NUHARA_MIRROR", f"http://127.0.0.1:{local.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield local
        local.shutdown()


def test_the_command_gets_every_file_and_states_the_terms(data, tmp_path, capsys):
    assert main(["download", "-o", str(tmp_path), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"folder": str(tmp_path), "corpora": list(corpora())}
    assert "personal and academic use" in printed.err
    arrived = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(arrived) > 600
    for path in arrived:
        assert path.read_bytes() == (data / path.relative_to(tmp_path)).read_bytes()


@pytest.mark.parametrize(
    ("sent", "cause"), [(b"<html>Sign in</html>", "checksum"), (None, "could not be downloaded")]
)
def test_a_bad_file_is_not_kept_and_a_second_attempt_goes_on(server, sent, cause):
    server.faults["WORDS.TXT"] = sent
    with pytest.raises(NuharaError, match=rf"WORDS\.TXT.*{cause}"):
        download(["sedra3"])
    assert not is_present("sedra3")

    server.faults.clear()
    server.asked.clear()
    (corpora_folder() / "sedra3" / "ROOTS.TXT").write_text("altered")
    shares = []
    download(["sedra3"], progress=lambda stage, share: shares.append(share))
    assert sorted(server.asked) == ["ROOTS.TXT", "WORDS.TXT"]
    assert is_present("sedra3")
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize("within", ["sedra3", "data/sedra", "."])
def test_a_folder_serves_in_any_usual_layout(server, data, tmp_path, within):
    shutil.copytree(data / "sedra3", tmp_path / "source" / within, copy_function=shutil.copyfile)
    copy_from(tmp_path / "source", ["sedra3"])
    assert is_present("sedra3")
    assert server.asked == []


def test_other_line_ends_and_lower_case_names_give_the_published_files(data, tmp_path):
    for file in (data / "sedra3").iterdir():
        (tmp_path / file.name.lower()).write_bytes(file.read_bytes().replace(b"\r\n", b"\n"))
    copied = copy_from(tmp_path, ["sedra3"]) / "sedra3" / "WORDS.TXT"
    assert copied.read_bytes() == (data / "sedra3" / "WORDS.TXT").read_bytes()


def test_a_wrong_folder_or_name_is_explained(tmp_path):
    with pytest.raises(NuharaError, match="has no BFBS"):
        copy_from(tmp_path, ["sedra3"])
    (tmp_path / "BFBS.README.TXT").write_text("altered")
    with pytest.raises(NuharaError, match="does not match"):
        copy_from(tmp_path, ["sedra3"])
    with pytest.raises(NuharaError, match="Choose among tei"):
        download(["sedra"])


def test_the_reserved_works_are_left_out_of_the_glosses_as_they_arrive(server, data):
    corpus = corpora()["etcbc-syriac"]
    kept = (data / corpus.name / "tf/0.7/lex.tf").read_bytes()
    header, _, body = kept.partition(b"\n\n")
    lines = body.split(b"\n")

    def publish(numbers):
        filled = (b"XYZ" if at in numbers else line for at, line in enumerate(lines))
        server.faults["lex.tf"] = header + b"\n\n" + b"\n".join(filled)

    publish({corpus.left_out[0].stop})
    with pytest.raises(NuharaError, match="checksum"):
        download([corpus.name])
    publish({at for at, line in enumerate(lines[:-1]) if not line})
    download([corpus.name])
    assert (corpora_folder() / corpus.name / "tf/0.7/lex.tf").read_bytes() == kept
