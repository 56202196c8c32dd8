"""The one file, while other programs copy, replace, rename and delete it."""

import logging
import os
import random
import shutil
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from nuhara.app.features.team.jobs import merge_copies
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.errors import NotSavedError
from nuhara.corpus.store.file import project_file, working_copy
from nuhara.corpus.store.file.project_file import recovered_files
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.places import data_folder
from nuhara.progress import silent
from tests.corpus.store.builders import decided, document, stored_words
from tests.safety.troubles import KILLED, authors_in_file, read_only


@pytest.fixture(params=["small", "large"])
def path(request, tmp_path, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(working_copy, "LARGE_BYTES", 0)
    path = tmp_path / "shared" / "ܥܒܕܐ [1].nuhara"
    path.parent.mkdir()
    with Store.create(path) as store:
        import_documents(Editor(store, "Mary"), [document(["ܐܡܪ ܡܠܟܐ ܠܗ"] * 20)])
    return path


@pytest.fixture
def accept(path):
    ids = [word.id for word in stored_words(path)]

    def run(store, author, *numbers):
        for number in numbers:
            Editor(store, author).annotate("Accept", {ids[number]: decided("ܐܡܪ")})

    return run


@pytest.fixture
def elsewhere(tmp_path):
    @contextmanager
    def on_another_computer():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NUHARA_HOME", str(tmp_path / "elsewhere"))
            yield

    return on_another_computer


def names(path):
    return sorted(each.name for each in path.parent.iterdir())


def test_the_file_gets_each_change_without_being_asked(path, accept):
    with Store.open(path) as store:
        accept(store, "Mary", 0, 1)
        while not store.file.autosave.is_idle:
            time.sleep(0.01)
        assert authors_in_file(path) == {"Mary": 2}
        assert names(path) == [path.name]


def test_reading_leaves_the_file_untouched(path):
    before = project_file.fingerprint(path)
    with Store.open(path) as store, store.write() as db:
        get_setting(db, "id")
    assert project_file.fingerprint(path) == before


def test_saved_page_by_page_the_file_equals_the_working_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(working_copy, "LARGE_BYTES", 0)
    path, chance = tmp_path / "large.nuhara", random.Random(0)
    Store.create(path).close()
    inodes = []
    for _ in range(4):
        with Store.open(path) as store, store.read() as reader:
            for number in range(25):
                with store.write() as db:
                    set_setting(db, str(chance.randrange(9)), "ܐ" * chance.randrange(9000))
                if number == 8:  # A long reader keeps old pages in the log.
                    reader.exec_driver_sql("BEGIN")
                    get_setting(reader, "id")
                if number == 16:
                    reader.rollback()
                if number % 3 == 0:
                    store.save()
                    working = closing(sqlite3.connect(store.file.database))
                    with project_file.open_for_reading(path) as saved, working as own:
                        assert list(saved.iterdump()) == list(own.iterdump())
                    inodes.append(path.stat().st_ino)
        assert project_file.find_damage(path) == []
    assert len(set(inodes)) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and no links for most users")
def test_a_save_keeps_permissions_and_links(path, accept, tmp_path):
    path.chmod(0o660)
    (link := tmp_path / "link.nuhara").symlink_to(path)
    with Store.open(link) as store:
        accept(store, "Mary", 0)
    assert link.is_symlink()
    assert (stat.S_IMODE(path.stat().st_mode), authors_in_file(path)) == (0o660, {"Mary": 1})


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
def test_an_older_copy_in_the_open_files_place_loses_nothing(path, accept, put, tmp_path, caplog):
    older = shutil.copy(path, tmp_path)
    with Store.open(path) as store:
        accept(store, "Mary", 0, 1)
        store.save()
        put(older, path)
    assert authors_in_file(path) == {"Mary": 2}
    assert "older copy" in caplog.text


def test_a_colleagues_copy_in_the_open_files_place_is_not_overwritten(
    path, accept, elsewhere, caplog
):
    with Store.open(path) as store:
        with elsewhere(), Store.open(path) as theirs:
            accept(theirs, "John", 0, 1)
        accept(store, "Mary", 2)
    [recovered] = recovered_files(path)
    assert (authors_in_file(path), authors_in_file(recovered)) == ({"John": 2}, {"Mary": 1})
    assert str(recovered) in caplog.text


def test_a_store_that_only_reads_does_not_hide_a_newer_file(path, accept, elsewhere):
    with Store.open(path):
        with elsewhere(), Store.open(path) as theirs:
            accept(theirs, "John", 0)
        assert stored_words(path)[0].annotations
    assert names(path) == [path.name]


@pytest.mark.parametrize("content", [None, b"", b"half a file" * 999])
def test_a_file_that_is_deleted_or_ruined_while_open_is_saved_again(path, accept, content):
    with Store.open(path) as store:
        accept(store, "Mary", 0)
        store.save()
        path.unlink() if content is None else path.write_bytes(content)
    assert authors_in_file(path) == {"Mary": 1}
    others = [each.read_bytes() for each in path.parent.iterdir() if each != path]
    assert others == ([] if content is None else [content])


def test_a_rename_is_followed_and_the_old_name_is_free(path, accept):
    with Store.open(path) as store:
        accept(store, "Mary", 0)
        store.save()
        renamed = path.rename(path.with_stem("Letters"))
        with Store.create(path) as new:
            assert (stored_words(path), check_project(new)) == ([], [])
        accept(store, "Mary", 1)
        store.save()
        assert store.path == renamed
    assert (authors_in_file(renamed), authors_in_file(path)) == ({"Mary": 2}, {})
    assert len(names(path)) == 2


def test_work_that_cannot_reach_the_file_waits_for_it(path, accept, tmp_path):
    store = Store.open(path)
    unplugged = path.parent.rename(tmp_path / "moved")
    accept(store, "Mary", 0)
    with pytest.raises(NotSavedError, match="kept on this computer"):
        store.close()
    Store.open(unplugged / path.name).close()
    assert authors_in_file(unplugged / path.name) == {"Mary": 1}


def test_a_file_that_becomes_read_only_is_not_replaced(path, accept):
    with Store.open(path) as store:
        accept(store, "Mary", 0)
        store.save()
        store.file.autosave.stop()  # Only this thread can lay down root's privileges.
        with read_only(path):
            accept(store, "Mary", 1)
            with pytest.raises(NotSavedError, match="read-only"):
                store.save()
            assert authors_in_file(path) == {"Mary": 1}
    assert authors_in_file(path) == {"Mary": 2}


ACCEPTS_AND_DIES = """
import os, sys
from nuhara.corpus.editor import Editor
from nuhara.corpus.store.store import Store
from tests.corpus.store.builders import decided, stored_words
from tests.safety.troubles import KILL

store = Store.open(sys.argv[1])
store.file.autosave.stop()
for number, word in enumerate(stored_words(sys.argv[1])[:5]):
    Editor(store, "Mary").annotate("Accept", {word.id: decided("ܐܡܪ")})
    if number == 2:
        store.save()
os.kill(os.getpid(), KILL)
"""


@pytest.fixture
def crash(path, pytestconfig):
    def run():
        command = [sys.executable, "-c", ACCEPTS_AND_DIES, path]
        assert subprocess.run(command, cwd=pytestconfig.rootpath).returncode == KILLED
        assert authors_in_file(path) == {"Mary": 3}

    return run


def test_after_a_kill_the_last_changes_follow_the_file_wherever_it_is_moved(path, crash, tmp_path):
    crash()
    moved = path.rename(tmp_path / "moved.nuhara")
    Store.open(moved).close()
    assert authors_in_file(moved) == {"Mary": 5}


@pytest.mark.parametrize("whose", ["older", "colleague's"])
def test_after_a_kill_a_copy_in_the_files_place_opens_whole(
    path, crash, accept, tmp_path, whose, caplog
):
    good, expected = shutil.copy(path, tmp_path), {}
    if whose == "colleague's":
        with Store.open(good) as store:
            accept(store, "John", *range(20))
        expected = {"John": 20}
    crash()
    shutil.copyfile(good, path)
    with caplog.at_level(logging.WARNING), Store.open(path) as store:
        assert check_project(store) == []
    [recovered] = recovered_files(path)
    assert (authors_in_file(path), authors_in_file(recovered)) == (expected, {"Mary": 5})
    assert str(recovered) in caplog.text
    with Store.open(path) as merged:
        merge_copies(Editor(merged, "Mary"), [str(recovered)], silent)
    assert authors_in_file(path) == {**expected, "Mary": 5}


def test_an_older_copy_put_back_after_closing_is_simply_the_project(path, accept, tmp_path):
    older = shutil.copy(path, tmp_path)
    with Store.open(path) as store:
        accept(store, "Mary", 0)
    shutil.copyfile(older, path)
    assert not any(word.annotations for word in stored_words(path))
    assert names(path) == [path.name]


def test_working_copies_do_not_pile_up(path):
    for number in range(4):
        Store.open(shutil.copy(path, path.with_stem(str(number)))).close()
    kept = [each for each in (data_folder() / "working").iterdir() if each.is_dir()]
    assert len(kept) == (0 if working_copy.LARGE_BYTES else 2)


def test_a_reader_that_outlasts_the_closing_finishes_and_leaves_one_whole_file(path):
    store = Store.open(path)
    with store.write() as db:
        set_setting(db, "ours", 1)
    with store.read() as db:
        store.close()
        assert get_setting(db, "ours") == 1
    with store.read() as db:  # as a thread does that was slow to start
        assert get_setting(db, "ours") == 1
    assert names(path) == [path.name]
