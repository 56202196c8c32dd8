"""Windows refuses to replace a file that any program has open, and has network shares."""

import errno
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from nuhara.corpus.editor import Editor
from nuhara.corpus.store.errors import NotSavedError, ReadOnlyError
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.files import explained, replacing
from nuhara.study.preparation.demo import SAMPLE
from tests.corpus.store.builders import decided, stored_words
from tests.safety.test_commands_in_trouble import is_decided, nuhara, refusal  # noqa: F401
from tests.safety.troubles import authors_in_file, contents, read_only

# ruff: noqa: F811 - the fixtures are imported

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this")
SHARE_NOTHING, SHARE_READING = 0, 1


@contextmanager
def held_open(path, sharing=SHARE_READING):
    """As Excel holds a workbook."""
    import _winapi

    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(path), access, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def accept_a_word(store):
    Editor(store, "Mary").annotate("Accept", {stored_words(store.path)[0].id: decided("ܐܡܪ")})


@on_windows
@pytest.mark.parametrize("sharing", [SHARE_READING, SHARE_NOTHING])
def test_an_export_over_an_open_workbook_says_to_close_it(project, refusal, tmp_path, sharing):
    export = ("project", "export", project, "-o", output := tmp_path / "out.xlsx")
    output.write_bytes(b"earlier")
    with held_open(output, sharing):
        assert f"{output} is open in another program" in refusal(*export)
    assert (output.read_bytes(), list(tmp_path.glob(".*"))) == (b"earlier", [])
    assert nuhara(*export) == 0


@on_windows
def test_the_open_file_that_keeps_a_folder_from_being_replaced_is_named(tmp_path):
    (held := tmp_path / "otype.tf").touch()
    is_named = pytest.raises(NuharaError, match=r"otype\.tf is open in another program")
    with held_open(held), is_named, explained(tmp_path):
        raise PermissionError  # Windows refuses to rename such a folder, which Wine allows.


@on_windows
def test_a_file_that_is_opened_during_the_work_is_left_as_it_was(tmp_path):
    (output := tmp_path / "out.csv").write_bytes(b"earlier")
    writing = replacing(output)
    writing.__enter__().write_bytes(b"later")
    with held_open(output), pytest.raises(NuharaError, match="Close it there"):
        writing.__exit__(None, None, None)
    assert contents(tmp_path) == {"out.csv": b"earlier"}


def read_for_a_moment(path):
    threading.Timer(0.1, path.open("rb").close).start()


def test_a_virus_scanner_that_reads_a_new_file_fails_no_output(tmp_path):
    with replacing(tmp_path / "out.csv") as draft:
        read_for_a_moment(draft)
    assert [each.name for each in tmp_path.iterdir()] == ["out.csv"]


def test_a_sync_client_that_reads_a_project_fails_no_save(project):
    with Store.open(project) as store:
        store.file.autosave.stop()
        accept_a_word(store)
        read_for_a_moment(project)
        store.save()
        assert authors_in_file(project) == {"Mary": 1}


@on_windows
def test_work_waits_for_a_project_that_another_program_keeps_open(project):
    with Store.open(project) as store:
        store.file.autosave.stop()
        accept_a_word(store)
        with project.open("rb"), pytest.raises(NotSavedError, match="another program has it open"):
            store.save()
        assert list(project.parent.iterdir()) == [project]
    assert authors_in_file(project) == {"Mary": 1}


@on_windows
def test_a_project_on_a_network_share_is_read_and_if_allowed_written(project, refusal, tmp_path):
    shared = Path(rf"\\localhost\{project.drive[0]}$", *project.parts[1:])
    if not shared.exists():
        pytest.skip("this drive is not shared")
    with read_only(shared):
        assert nuhara("project", "export", shared, "-o", tmp_path / "out.tsv") == 0
        assert "read-only" in refusal("project", "import", shared, SAMPLE, "--no-analysis")
    assert nuhara("project", "import", shared, SAMPLE, "--no-analysis") == 0
    assert is_decided(project)


def test_a_folder_that_only_seems_writable_takes_no_work(project, monkeypatch):
    """As a read-only share does on Windows."""
    touch = Path.touch

    def refuse_there(path, **options):
        if path.parent == project.parent:
            raise PermissionError(errno.EACCES, "Access is denied")
        touch(path, **options)

    monkeypatch.setattr(Path, "touch", refuse_there)
    with Store.open(project) as store, pytest.raises(ReadOnlyError):
        accept_a_word(store)
