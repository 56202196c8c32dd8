import sys
import threading

import pytest
import shiboken6
from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from nuhara.app.features.window.help import show_manual
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.error_reporting import log_file
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.resources import manual_folder
from nuhara.ui.window.manual import Manual
from nuhara.ui.window.task_bar import TaskBar
from tests.app.harness import (
    PATIENCE,
    action,
    add_text,
    dialog,
    keys,
    press,
    settle,
    shown,
    titles,
    unnamed,
)
from tests.app.jobs import sample_jobs


def test_every_view_is_in_the_sidebar_on_a_small_laptop(qtbot, shell):
    shell.window.showNormal()
    shell.window.resize(1366, 680)
    sidebar = shell.window.sidebar
    qtbot.waitUntil(lambda: shell.window.height() == 680)
    assert all(each.isVisible() for each in sidebar.buttons.values())
    assert sidebar.sizeHint().height() <= sidebar.height()


def test_a_view_is_built_when_shown_and_anew_for_each_project(qtbot, shell, tmp_path):
    built = []
    shell.add_view("planning", lambda: built.append(QWidget()) or built[-1])
    assert built == []
    keys(qtbot, shell, "Ctrl+6", "Ctrl+2", "Ctrl+6")
    assert [view.isVisible() for view in built] == [True]

    Store.create(tmp_path / "other.nuhara").close()
    shell.open_project(tmp_path / "other.nuhara")
    assert not shiboken6.isValid(built[0])
    assert shell.show_view("planning") is built[1]


def test_undo_and_redo_by_key_under_either_layout(qtbot, shell):
    assert shell.current_view == "welcome"
    add_text(shell, "ܐܡܪ ܡܠܟܐ")
    assert shell.current_view == "annotate"
    keys(qtbot, shell, "Ctrl+Z")
    assert (titles(shell.store), shell.current_view) == ([], "welcome")
    keys(qtbot, shell, "Ctrl+Y")
    assert titles(shell.store) == ["ܐܡܪ ܡܠܟܐ"]

    shell.window.menuBar().hide()  # as on a Mac, where the menus are the system's
    z = {"win32": 44}.get(sys.platform, 52)
    zain = QKeyEvent(QEvent.Type.KeyPress, 0x719, Qt.KeyboardModifier.ControlModifier, z, 6, 4)
    QApplication.sendEvent(QApplication.focusWidget(), zain)
    assert titles(shell.store) == []


def test_providers_replace_the_analyzer_and_a_broken_one_gives_way(qtbot, shell):
    offered = [sample_jobs.empty_analyzer]
    shell.analyzers.add_provider(lambda project: offered[0])
    shell.analyzers.add_provider(lambda project: None)
    qtbot.waitUntil(lambda: shell.analyzers.current is not None, timeout=PATIENCE)
    shipped = shell.analyzers.current
    with qtbot.waitSignal(shell.analyzers.changed, timeout=PATIENCE):
        shell.analyzers.reload()
        assert shell.analyzers.current is shipped
    assert shell.analyzers.current.name == sample_jobs.empty_analyzer().name != shipped.name

    offered[0] = sample_jobs.broken_analyzer
    with qtbot.waitSignal(shell.analyzers.changed, timeout=PATIENCE):
        shell.analyzers.reload()
    assert shell.analyzers.current.name == shipped.name
    assert dialog(qtbot, shell).words.text() == "That model is unreadable."


@pytest.mark.qt_no_exception_capture
def test_errors_that_escape_become_dialogs(qtbot, shell, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    shell.reporter.catch_everything()

    def refuse():
        raise NuharaError("<b>row 3</b> is wrong")

    shell.add_action("tools", "Refuse", refuse).trigger()
    message = dialog(qtbot, shell)
    assert message.words.text() == "<b>row 3</b> is wrong"
    assert message.words.textFormat() == Qt.TextFormat.PlainText
    press(message, "OK")

    class Refusing(QWidget):
        def showEvent(self, event):
            refuse()

    shell.add_action("tools", "Show", lambda: Refusing(shell.window).show()).trigger()
    message = dialog(qtbot, shell)
    assert message.words.text() == "<b>row 3</b> is wrong"
    press(message, "OK")

    fault = shell.add_action("tools", "Fault", lambda: 1 / 0)
    fault.trigger()
    fault.trigger()
    details = dialog(qtbot, shell)
    assert len(shown(shell)) == 1
    press(details, "Copy Details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert "ZeroDivisionError" in caplog.text
    assert str(log_file()) in details.words.text()


def test_quitting_asks_about_a_running_task_which_a_key_cancels(qtbot, shell, tmp_path):
    task = shell.run(
        "Waiting",
        Job(sample_jobs.write_slowly, tmp_path / "out", report_progress),
        done=pytest.fail,
    )
    with qtbot.waitSignal(task.progressed, timeout=PATIENCE):
        pass
    assert [bar.stage.text() for bar in shown(shell, TaskBar)] == ["Writing…"]
    keys(qtbot, shell, "Ctrl+Q")
    press(dialog(qtbot, shell), "Cancel")
    assert shell.window.isVisible()
    keys(qtbot, shell, "Ctrl+.")
    settle(qtbot, shell)
    assert shown(shell, TaskBar) == shown(shell) == []
    keys(qtbot, shell, "Ctrl+Q")
    assert not shell.window.isVisible()


def test_no_two_menu_entries_share_a_key(shell):
    taken = [
        sequence.toString()
        for menu in shell.window.menus.values()
        for each in menu.actions()
        for sequence in each.shortcuts()
    ]
    assert "Ctrl+I" in taken
    assert sorted(taken) == sorted(set(taken))


def test_a_newcomer_begins_by_typing_a_name(qtbot, shell):
    for letter in "Mary Payne":
        qtbot.keyClicks(QApplication.focusWidget(), letter)
    keys(qtbot, shell, "Return")
    assert shell.author == "Mary Payne"
    assert QApplication.focusWidget().text() == "Open the Sample"


def test_the_welcome_page_and_the_dialogs_have_accessible_names(qtbot, shell):
    assert unnamed(shell.window) == []
    add_text(shell, "ܐܡܪ ܡܠܟܐ")
    for entry in [
        "Export…",
        "Your Name…",
        "Paste as a New Text…",
        "Import from the Public Corpora…",
        "Keyboard Shortcuts",
        "About Nuhara",
    ]:
        action(shell, entry).trigger()
        opened = dialog(qtbot, shell)
        assert unnamed(opened) == []
        assert opened.height() < 700
        opened.reject()
    QPlainTextEdit(shell.window).show()
    assert len(unnamed(shell.window)) == 1


def test_the_manual_opens_and_can_be_searched(qtbot, shell):
    keys(qtbot, shell, "F1")
    manual = dialog(qtbot, shell, Manual)
    manual.search.setText("Show the Log")
    assert manual.browser.textCursor().selectedText() == "Show the Log"
    for row in range(manual.pages.count()):
        manual.pages.setCurrentRow(row)
        assert manual.browser.toPlainText().strip()


def test_the_manual_shows_an_example_program_line_by_line(shell):
    show_manual(shell, "providers.md")
    browser = shell.window.findChild(Manual).browser
    browser.setSource(QUrl("example_provider.py"))
    program = (manual_folder() / "example_provider.py").read_text(encoding="utf-8")
    assert browser.toPlainText().splitlines() == program.splitlines()


def test_no_two_entries_of_a_menu_share_a_letter(shell):
    for name, menu in shell.window.menus.items():
        letters = [QKeySequence.mnemonic(each.text()).toString() for each in menu.actions()]
        assert not {each for each in letters if each and letters.count(each) > 1}, name


def test_an_error_gets_its_dialog_even_if_a_remedy_fails(qtbot, shell):
    shell.reporter.error_handlers.append(lambda error: 1 / 0)
    shell.report(NuharaError("That will not do."))
    assert dialog(qtbot, shell).words.text() == "That will not do."
