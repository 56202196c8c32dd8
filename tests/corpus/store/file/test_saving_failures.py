"""Failures of the working copy and its disk, which must not spread to any file."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from nuhara.corpus.store.backups import delete_backups
from nuhara.corpus.store.errors import NotSavedError
from nuhara.corpus.store.file import project_file, write_ahead_log
from nuhara.corpus.store.file.state import SyncState
from nuhara.corpus.store.file.working_copy import WorkingCopy
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.places import data_folder
from tests.corpus.store.file.test_saving import accept, crash, path  # noqa: F401
from tests.safety.troubles import authors_in_file, contents, full_disk, overwrite_words

# ruff: noqa: F811 - the fixtures are imported


def working_folders():
    return [each for each in (data_folder() / "working").iterdir() if each.is_dir()]


def wait_for_autosave(store):
    for _ in range(1000):
        if store.file.autosave.is_idle:
            return
        time.sleep(0.01)
    raise AssertionError("The autosave never ends.")


def test_a_damaged_state_blocks_no_project_and_its_work_is_kept(path, crash, tmp_path, caplog):
    crash()
    [folder] = working_folders()
    (folder / "state.json").write_bytes(b"\0" * 99)
    with Store.open(path) as store:
        [kept] = (data_folder() / "working").glob("damaged-*/project.sqlite")
        assert str(kept) in caplog.text
        with Store.open(kept) as rescued:
            rescued.save_copy(tmp_path / "rescued.nuhara")
        assert authors_in_file(tmp_path / "rescued.nuhara") == {"Mary": 5}
        delete_backups(store)  # as an erasure does
        assert not kept.exists()


@pytest.mark.parametrize(
    "damage", [overwrite_words, lambda file: file.write_text("x" * 999), os.unlink]
)
def test_a_damaged_working_copy_leaves_its_file_sound_and_open_to_work(path, crash, accept, damage):
    crash()
    [folder] = working_folders()
    with WorkingCopy(folder).connect() as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    damage(folder / "project.sqlite")
    with Store.open(path) as store:
        accept(store, "John", 9)
        assert check_project(store) == []
    assert authors_in_file(path) == {"Mary": 3, "John": 1}


def test_an_old_damaged_working_copy_does_not_keep_others_from_closing(path, crash, tmp_path):
    crash()
    [folder] = working_folders()
    (folder / "project.sqlite-wal").unlink()
    (folder / "project.sqlite").write_text("x" * 999)
    os.utime(folder / "project.sqlite", (0, 0))
    Store.create(tmp_path / "other.nuhara").close()
    assert folder.exists()


def test_autosave_tells_of_a_failure_and_goes_on_after_it(path, accept):
    with Store.open(path) as store:
        state = store.file.database.with_name("state.json")
        sound = state.read_bytes()
        state.write_text("{")
        accept(store, "Mary", 0)
        wait_for_autosave(store)
        assert "cannot be read" in str(store.file.autosave.failure)
        state.write_bytes(sound)
        accept(store, "Mary", 1)
        wait_for_autosave(store)
        assert (authors_in_file(path), store.file.autosave.failure) == ({"Mary": 2}, None)


def test_a_change_that_fills_the_data_disk_stands(path, accept, monkeypatch):
    write = SyncState.write

    def write_on_full_disk(state, folder):
        with full_disk():
            write(state, folder)

    with Store.open(path) as store, monkeypatch.context() as patch:
        store.file.autosave.stop()
        patch.setattr(write_ahead_log, "LONGEST_LOG_BYTES", 0)
        patch.setattr(SyncState, "write", write_on_full_disk)
        accept(store, "Mary", 0)
        with pytest.raises(NotSavedError, match="kept on this computer"):
            store.save()
    assert authors_in_file(path) == {"Mary": 1}


def test_pages_are_not_written_into_a_file_that_has_just_taken_the_name(path, tmp_path):
    expected, before = project_file.fingerprint(path), path.read_bytes()
    os.replace(shutil.copy(path, tmp_path), path)  # noqa: PTH105
    with pytest.raises(project_file.FileChangedError):
        project_file.write_pages(path, {4096: b"page"}, 0, expected)
    assert path.read_bytes() == before


def test_another_programs_database_keeps_its_log(tmp_path):
    (folder := tmp_path / "theirs").mkdir()
    with closing(sqlite3.connect(folder / "library.sqlite")) as db:
        db.executescript("PRAGMA journal_mode=WAL; CREATE TABLE books (title)")
        before = contents(folder)
        with pytest.raises(NuharaError, match="not a Nuhara project"):
            Store.open(folder / "library.sqlite")
        assert contents(folder) == before


@pytest.mark.skipif(os.name == "nt", reason="there test_files_in_use has a real share")
def test_a_windows_network_path_reaches_sqlite_unchanged(path, monkeypatch):
    """Here its backslashes are only part of a file's name."""
    share = PureWindowsPath(r"\\server\share\ܥܒܕܐ 100%25 #1.nuhara")
    monkeypatch.chdir(path.parent)
    path.rename(str(share))
    assert project_file.find_damage(share) == []
