import io
import json
import shutil
import ssl
import subprocess
import sys
import tarfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import urllib3

from nuhara.app.cli import main
from nuhara.corpus.sources.catalogue import corpora, corpora_folder, is_present
from nuhara.corpus.sources.download import copy_from, download
from nuhara.errors import NuharaError


@pytest.fixture(autouse=True)
def server(data, monkeypatch):
    """Stands in for the publishers. `faults` maps a file's name to the bytes sent, or to None.

    `archives` are by repository, and each of `busy` is the `Retry-After` of one refusal.
    """
    published = {
        f"/{corpus.repository}/{corpus.commit}/{corpus.within}{file.name}": (
            data / corpus.name / file.name
        )
        for corpus in corpora().values()
        for file in corpus.files
    }

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            status, content = 200, None
            repository, is_archive, _ = self.path[1:].partition("/archive/")
            local.asked.append(repository if is_archive else unquote(self.path).rpartition("/")[2])
            if local.busy:
                status = 429
            elif is_archive:
                content = local.archives.get(repository)
            else:
                path = published[unquote(self.path)]
                content = local.faults.get(path.name, path.read_bytes())
            self.send_response(404 if content is None and status == 200 else status)
            if local.busy:
                self.send_header("Retry-After", local.busy.pop(0))
            self.end_headers()
            with suppress(ConnectionError):  # The rest of an archive is not waited for.
                self.wfile.write(content or b"")

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as local:
        local.asked, local.faults, local.archives, local.busy = [], {}, {}, []
        threading.Thread(target=local.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("NUHARA_MIRROR", f"http://127.0.0.1:{local.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield local
        local.shutdown()


def publish_archive(server, data, name, instead=()):
    corpus, packed = corpora()[name], io.BytesIO()
    files = {corpus.within + f.name: (data / name / f.name).read_bytes() for f in corpus.files}
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=0) as archive:
        for path, content in ({"../README": b"More"} | files | dict(instead)).items():
            member = tarfile.TarInfo(f"repository-{corpus.commit}/{path}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    server.archives[corpus.repository] = packed.getvalue()


def test_the_command_gets_every_file_and_states_the_terms(server, data, tmp_path, capsys):
    publish_archive(server, data, "tei")
    publish_archive(server, data, "syrnt")
    assert main(["download", "-o", str(tmp_path), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"folder": str(tmp_path), "corpora": list(corpora())}
    assert "personal and academic use" in printed.err
    arrived = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert (len(arrived), len(server.asked)) == (623, 13)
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


def test_what_an_archive_lacks_is_fetched_singly(server, data):
    publish_archive(server, data, "syrnt", {"LICENSE": b"Altered"})
    download(["syrnt"])
    assert server.asked == ["ETCBC/syrnt", "LICENSE"]
    assert is_present("syrnt")


@pytest.mark.parametrize("archive", [None, b"<html>Not here</html>"])
def test_a_mirror_needs_no_archives(server, archive):
    server.archives["ETCBC/syrnt"] = archive
    download(["syrnt"])
    assert is_present("syrnt")


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, time=time.time)
    monkeypatch.setattr(urllib3.util.retry, "time", clock)
    return slept


def test_a_busy_server_is_asked_again_when_it_says(server, pauses):
    server.busy += ["7", "60"]
    download(["sedra3"])
    assert pauses == [7, 60]
    assert is_present("sedra3")


@pytest.mark.parametrize(("busy", "said"), [(["3600"], "pause of 60 minutes"), (["1"] * 9, "429")])
def test_a_server_that_stays_busy_is_left_alone(server, pauses, busy, said):
    server.busy += busy
    with pytest.raises(NuharaError, match=said):
        download(["syrnt"])
    assert set(server.asked) == {"ETCBC/syrnt"}


@pytest.mark.skipif(
    sys.platform != "linux", reason="only here does a variable name the system's roots"
)
def test_a_server_must_have_a_certificate_that_the_system_trusts(server, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    accept = server.get_request
    server.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("", 0))
    monkeypatch.setenv("NUHARA_MIRROR", f"https://127.0.0.1:{server.server_port}")
    with pytest.raises(NuharaError, match="certificate verify failed"):
        download(["sedra3"])
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    download(["sedra3"])
    assert is_present("sedra3")
