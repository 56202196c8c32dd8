import shutil
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from nuhara.app.features.projects.controller import default_project
from nuhara.app.features.projects.idle_backup import IdleBackup
from nuhara.corpus.editor import default_author
from nuhara.corpus.store.backups import back_up, backups_of
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.history import format_version
from nuhara.errors import NuharaError
from tests.app.harness import (
    PATIENCE,
    action,
    add_text,
    choose_file,
    dialog,
    drop,
    keys,
    press,
    settle,
    titles,
)

TEXT = "ܐܡܪ ܡܠܟܐ"


def titles_in(path):
    with Store.open(path) as store:
        return titles(store)


def test_a_newcomer_has_a_project_and_gives_a_name(qtbot, shell):
    assert shell.store.path == default_project()
    page = shell.show_view("annotate")
    page.name.selectAll()
    qtbot.keyClicks(page.name, "Mara  bar Serapion\r")
    assert shell.author == default_author() == "Mara bar Serapion"
    assert page.sample.hasFocus()

    action(shell, "Your Name…").trigger()
    asked = dialog(qtbot, shell)
    asked.findChild(QLineEdit).setText("Shirin")
    asked.accept()
    assert shell.author == "Shirin"


def test_a_new_project_is_reopened_next_time_and_can_be_copied(qtbot, open_shell, tmp_path):
    shell = open_shell()
    keys(qtbot, shell, "Ctrl+N")
    choose_file(qtbot, shell, tmp_path / "Letters")
    assert shell.store.path == tmp_path / "Letters.nuhara"
    add_text(shell, TEXT)
    shell.window.close()
    assert [path.name for path in tmp_path.iterdir()] == ["Letters.nuhara"]

    shell = open_shell()
    assert shell.window.windowTitle() == "Letters – Nuhara"
    action(shell, "Save a Copy…").trigger()
    choose_file(qtbot, shell, tmp_path / "Copy")
    settle(qtbot, shell)
    assert titles_in(tmp_path / "Copy.nuhara") == [TEXT]

    recent = action(shell, "Open Recent").menu()
    recent.popup(shell.window.pos())
    second = recent.actionGeometry(recent.actions()[1]).center()
    qtbot.mouseClick(recent, Qt.MouseButton.LeftButton, pos=second)
    assert shell.store.path == default_project()


def test_when_idle_the_file_alone_is_whole_and_is_backed_up(qtbot, shell, tmp_path):
    add_text(shell, TEXT)
    shell.findChild(IdleBackup).timer.start(10)
    qtbot.waitUntil(lambda: len(backups_of(shell.store.path)) == 1, timeout=PATIENCE)
    assert titles_in(shutil.copy(shell.store.path, tmp_path)) == [TEXT]


def test_a_second_window_is_refused_until_the_first_has_closed(qtbot, open_shell):
    first, second = open_shell(), open_shell()
    assert "open in another Nuhara window" in QApplication.activeModalWidget().words.text()
    assert (second.has_project, second.current_view) == (False, "welcome")
    assert not action(second, "Export…").isEnabled()
    first.window.close()
    second.open_project(default_project())
    assert action(second, "Export…").isEnabled()


@pytest.mark.parametrize("kept", [0, 0.5], ids=["emptied", "cut short"])
def test_a_damaged_file_is_left_alone_and_its_backup_offered(qtbot, open_shell, kept):
    shell = open_shell()
    add_text(shell, TEXT)
    back_up(shell.store)
    shell.window.close()
    content = default_project().read_bytes()
    damaged = content[: int(len(content) * kept)]
    default_project().write_bytes(damaged)

    shell = open_shell()
    press(dialog(qtbot, shell), "Open the Backup")
    assert titles(shell.store) == [TEXT]
    assert default_project().read_bytes() == damaged


def test_files_that_cannot_be_opened_leave_the_present_project_open(qtbot, shell, tmp_path):
    newer, other = tmp_path / "newer.nuhara", tmp_path / "other.nuhara"
    Store.create(newer).close()
    with closing(sqlite3.connect(newer)) as db, db:
        db.execute(f"UPDATE {format_version.name} SET version_num = '999'")
    other.write_text(TEXT * 100, encoding="utf-8")
    for path, cause in [(newer, "newer Nuhara"), (other, "not a Nuhara project")]:
        before = path.read_bytes()
        drop(shell, path)
        refusal = dialog(qtbot, shell)
        assert cause in refusal.words.text()
        refusal.accept()
        assert path.read_bytes() == before
        assert shell.store.path == default_project()


def test_another_kind_of_file_goes_to_its_opener(shell, tmp_path):
    opened = []
    shell.add_opener(".kind", opened.append)
    drop(shell, tmp_path / "a.kind")
    assert opened == [tmp_path / "a.kind"]


def test_a_full_disk_refuses_the_change_and_work_goes_on_when_there_is_room(qtbot, shell):
    resource = pytest.importorskip("resource")
    add_text(shell, TEXT)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        with pytest.raises(NuharaError, match=r"disk.*Earlier work is safe"):
            shell.undo()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert titles_in(shell.store.path) == [TEXT]
    shell.undo()
    assert titles_in(shell.store.path) == []
