import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory

from nuhara.app.cli import main
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store import backups, versions
from nuhara.corpus.store.errors import DamagedProjectError
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from tests.corpus.store.builders import decided, document, stored_words


@pytest.fixture
def path(tmp_path):
    """A closed project with one decided word."""
    path = tmp_path / f"ܥܒܕܐ 100% #1{'' if os.name == 'nt' else '?'}.nuhara"
    with Store.create(path) as store:
        editor = Editor(store, "Mary")
        import_documents(editor, [document()])
        editor.annotate("Accept", {stored_words(path)[0].id: decided("ܐܡܪ")})
    return path


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_a_closed_project_is_one_file(path):
    assert list(path.parent.iterdir()) == [path]


def test_writes_are_logged_ahead_and_synced(path):
    with Store.open(path) as store, store.read() as db:
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert db.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
        assert db.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
        assert list(path.parent.iterdir()) == [path]


def test_a_plain_copy_after_a_save_is_whole(path, tmp_path):
    with Store.open(path) as store:
        Editor(store, "John").annotate("Accept", {stored_words(path)[1].id: decided("ܡܠܟܐ")})
        store.save()
        shutil.copyfile(path, tmp_path / "mailed.nuhara")
        store.save_copy(tmp_path / "saved.nuhara")
        with pytest.raises(NuharaError, match="open project"):
            store.save_copy(path)
    assert stored_words(tmp_path / "mailed.nuhara") == stored_words(path)
    assert stored_words(tmp_path / "saved.nuhara") == stored_words(path)


def test_creating_never_replaces_a_file(path):
    before = path.read_bytes()
    with pytest.raises(NuharaError, match="exists"):
        Store.create(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", "ܐܡܪ ܡܠܟܐ\n".encode() * 40])
def test_a_file_that_is_no_project_is_refused_untouched(tmp_path, content):
    other = tmp_path / "notes.txt"
    other.write_bytes(content)
    with pytest.raises(NuharaError, match=r"notes\.txt is not a Nuhara project"):
        Store.open(other)
    assert (other.read_bytes(), list(tmp_path.iterdir())) == (content, [other])


def test_a_missing_project_is_not_created(tmp_path):
    with pytest.raises(NuharaError, match="no project at"):
        Store.open(tmp_path / "typo.nuhara")
    assert list(tmp_path.iterdir()) == []


def test_a_newer_format_is_refused_untouched(path):
    tamper(path, "UPDATE alembic_version SET version_num = '99'")
    before = path.read_bytes()
    with pytest.raises(NuharaError, match="newer Nuhara"):
        Store.open(path)
    assert path.read_bytes() == before


def test_the_stated_format_is_the_newest_migration():
    assert ScriptDirectory.from_config(versions.alembic_config()).get_heads() == [versions.CURRENT]


def test_a_full_disk_is_explained_and_loses_nothing(path):
    before = stored_words(path)
    with Store.open(path) as store:
        with store.read() as db:
            db.exec_driver_sql("PRAGMA max_page_count=1")
        with pytest.raises(NuharaError, match="disk is full"):
            import_documents(Editor(store, "Mary"), [document(["ܫܠܡܐ ܠܟ"] * 3000)])
    assert stored_words(path) == before


def test_backups_rotate_and_restore_a_damaged_file(path):
    before = stored_words(path)
    assert backups.backup_is_due(path)
    with Store.open(path) as store:
        made = [backups.back_up(store) for _ in range(backups.KEPT + 2)]
    assert backups.backups_of(path) == made[::-1][: backups.KEPT]
    assert not backups.backup_is_due(path)
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(DamagedProjectError):
        Store.open(path)
    assert stored_words(backups.restore(made[-1], path)) == before


def test_backups_go_on_when_the_clock_is_set_back(path, monkeypatch):
    with Store.open(path) as store:
        made = [backups.back_up(store) for _ in range(backups.KEPT)]
        last_year = time.time() - 365 * 24 * 3600
        monkeypatch.setattr(time, "time", lambda: last_year)
        monkeypatch.setattr(time, "time_ns", lambda: int(last_year * 1e9))
        assert backups.backup_is_due(path)
        made.append(backups.back_up(store))
    assert backups.backups_of(path) == made[:0:-1]


def test_a_new_project_does_not_push_out_the_backups_of_one_with_its_name(path):
    with Store.open(path) as store:
        old = backups.back_up(store)
    path.unlink()
    with Store.create(path) as store:
        for _ in range(backups.KEPT + 1):
            backups.back_up(store)
    assert old.exists()


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("DELETE FROM annotations", "differ from their history"),
        ("DELETE FROM analyses", "analysis is missing"),
        ("UPDATE analyses SET content = '{}'", "checksums"),
        ("DELETE FROM words WHERE position > 0", "words missing"),
        ("DELETE FROM sentences WHERE position = 0", "outside any sentence"),
    ],
)
def test_check_finds_what_is_wrong(path, capsys, statement, fault):
    assert main(["project", "check", str(path)]) == 0
    tamper(path, statement)
    assert main(["project", "check", str(path)]) == 1
    assert fault in capsys.readouterr().err
