"""What a Windows shell does otherwise: a code page for output, and wildcards left as they are."""

import os
import shutil
import subprocess
import sys

import pytest

from nuhara.app.cli import main
from nuhara.corpus.formats import read_documents
from tests.corpus.formats.samples import saved
from tests.corpus.store.builders import stored_words


@pytest.fixture
def nuhara(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[a]").mkdir()
    for name, text in {"331": "ܐܡܪ", "332": "ܡܠܟܐ", "400": "ܫܠܡܐ"}.items():
        saved(tmp_path / "[a]", f"{name}.txt", text)
    return lambda command: main(command.split())


def test_redirected_results_and_errors_are_utf8_whatever_the_code_page(tmp_path):
    def create():
        command = [sys.executable, "-m", "nuhara", "project", "create", "ܥܒܕܐ.nuhara"]
        environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)

    assert "ܥܒܕܐ" in create().stdout.decode("utf-8")
    assert "ܥܒܕܐ.nuhara exists" in create().stderr.decode("utf-8")


def test_annotate_expands_wildcards_in_order(nuhara, tmp_path):
    assert nuhara("annotate [a]/4??.txt [a]/33*.txt -o out.tsv") == 0
    titles = [each.title for each in read_documents(tmp_path / "out.tsv")]
    assert titles == ["400", "331", "332"]


def test_a_pattern_that_matches_nothing_is_named(nuhara, capsys):
    assert nuhara("annotate [a]/9*.txt -o out.tsv") == 1
    assert "9*.txt" in (message := capsys.readouterr().err)
    assert "Invalid argument" not in message


def test_import_and_merge_expand_wildcards_and_a_search_does_not(nuhara, tmp_path, capsys):
    nuhara("project create all.nuhara")
    for number in (3, 4):
        shutil.copy("all.nuhara", f"copy{number}.nuhara")
        assert nuhara(f"project import copy{number}.nuhara [a]/{number}*.txt --no-analysis") == 0
    assert nuhara("project merge all.nuhara copy*.nuhara") == 0
    assert len(stored_words(tmp_path / "all.nuhara")) == 3
    saved(tmp_path, "ܡܠܟܘܬܐ.txt", "")
    capsys.readouterr()
    assert nuhara("search all.nuhara ܡܠܟ*") == 0
    assert "ܡܠܟܐ" in capsys.readouterr().out


ASKS = """
from nuhara.app.cli.terminal import NuharaError, ask_password
try:
    print(ascii(ask_password("john")))
except NuharaError as error:
    print(error)
"""


@pytest.mark.parametrize(("given", "printed"), [("", "none was typed"), ("sésame\n", r"s\xe9same")])
def test_without_a_terminal_a_password_comes_from_standard_input(given, printed):
    command = [sys.executable, "-c", ASKS]
    done = subprocess.run(
        command, input=given, capture_output=True, encoding="utf-8", start_new_session=True
    )
    assert printed in done.stdout
    assert "Traceback" not in done.stderr
    assert "GetPassWarning" not in done.stderr
