import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from nuhara.app.features.study.start_session import seat
from nuhara.corpus.store.backups import back_up
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.study.participants.roster import committed_sentences, enrol
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.preparation.sentence_selection import Phase
from tests.app.features.annotate.user import User
from tests.app.features.study.participant import Participant, open_dialog
from tests.app.harness import choose_file, dialog, keys, press, shown
from tests.corpus.store.builders import stored_words
from tests.safety import troubles
from tests.safety.troubles import contents, full_disk, read_only
from tests.study.builders import at_main, go_until


@pytest.fixture
def start(open_shell, monkeypatch):
    """Errors go to dialogs, as they do for users."""

    def start_on(project):
        monkeypatch.setattr(sys, "excepthook", sys.excepthook)
        monkeypatch.setattr(threading, "excepthook", threading.excepthook)
        shell = open_shell(project)
        shell.reporter.catch_everything()
        return shell

    return start_on


def at_the_lens(qtbot, shell):
    return User(qtbot, shell.show_view("annotate"))


def refusal_of(qtbot, keys):
    """The key goes through the event loop, since `qtbot` would raise the error in the test."""
    chord = QKeySequence(keys)[0]
    event = QKeyEvent(QEvent.KeyPress, chord.key(), chord.keyboardModifiers())
    QApplication.postEvent(QApplication.focusWidget(), event)
    QApplication.processEvents()
    return dismiss(qtbot)


def dismiss(qtbot):
    """Returns the message."""
    message = open_dialog(qtbot)
    words, window = message.words.text(), message.parent().window()
    message.accept()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return words


def decided(project):
    return [bool(word.annotations) for word in stored_words(project)[:3]]


def shown_as_decided(user):
    return [user.sheet.drafts[index].decided for index in range(3)]


def test_on_a_full_disk_a_word_is_not_shown_as_done_until_it_is_saved(qtbot, start, project):
    user = at_the_lens(qtbot, start(project))
    user.press("Ctrl+Return")
    with full_disk():
        assert "disk" in refusal_of(qtbot, "Ctrl+Return")
    assert shown_as_decided(user) == decided(project) == [True, False, False]
    user.press("Ctrl+Return")
    assert shown_as_decided(user) == decided(project) == [True, True, False]


def test_a_window_closes_on_a_full_disk_and_loses_nothing(qtbot, start, project):
    shell = start(project)
    at_the_lens(qtbot, shell).press("Ctrl+Return", "Ctrl+Left")
    with full_disk():
        shell.window.close()
    assert not shell.window.isVisible()
    assert decided(project) == [True, False, False]
    again = start(project)
    assert (shown(again), check_project(again.store)) == ([], [])


def test_on_a_full_disk_a_participant_stays_at_the_sentence(qtbot, start, study):
    person = enrol(study, "Ana")
    number = next(
        t.number for t in study.trials(Phase.MAIN) if study.condition(person.seat, t).level
    )
    trial = go_until(study, person, at_main(number)).step.trial
    shell = start(None)
    sitting = seat(shell, study.store.path, "Ana")
    (person := Participant(qtbot, shell)).click("I am ready")
    user = person.user
    user.press(*["Ctrl+Return"] * len(trial.words))
    with full_disk():
        assert "disk" in refusal_of(qtbot, "Ctrl+Alt+Return")
    assert sitting.step.trial.number == number
    assert trial.head.id not in committed_sentences(study)["Ana"]
    user.press("Ctrl+Alt+Return")
    assert sitting.step.trial.number == number + 1
    assert trial.head.id in committed_sentences(study)["Ana"]
    sitting.end()


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_is_read_only_can_be_looked_at_but_takes_no_work(qtbot, start, project, locked):
    before = contents(project.parent)
    with read_only(project if locked == "file" else project.parent):
        shell = start(project)
        user = at_the_lens(qtbot, shell)
        assert "read-only" in refusal_of(qtbot, "Ctrl+Return")
        assert shown_as_decided(user) == [False, False, False]
        shell.window.close()
        assert not shell.window.isVisible()
    assert contents(project.parent) == before


def test_no_project_is_made_in_a_read_only_folder(qtbot, start, project, tmp_path):
    shell = start(project)
    with read_only(tmp_path):
        keys(qtbot, shell, "Ctrl+N")
        choose_file(qtbot, shell, tmp_path / "New")
        assert "read-only" in dismiss(qtbot)
    assert shell.store.path == project


def test_a_newer_project_is_refused_untouched(qtbot, start, project):
    troubles.save_as_newer(project)
    before = contents(project.parent)
    start(project)
    assert "newer Nuhara" in dismiss(qtbot)
    assert contents(project.parent) == before


@pytest.mark.parametrize("trouble", [troubles.cut_short, troubles.overwrite_words])
def test_a_damaged_project_is_left_alone_and_its_backup_opens(qtbot, start, project, trouble):
    words = stored_words(project)
    with Store.open(project) as store:
        back_up(store)
    trouble(project)
    damaged = project.read_bytes()
    shell = start(project)
    press(dialog(qtbot, shell), "Open the Backup")
    assert stored_words(shell.store.path) == words
    assert at_the_lens(qtbot, shell).view.word.id == words[0].id
    assert project.read_bytes() == damaged


HOLDS_THE_PROJECT = """
import sys
from nuhara.app.shell.open_project import OpenProject

project = OpenProject(sys.argv[1])
print(flush=True)
input()
"""


def test_another_programs_window_keeps_the_project_until_it_is_killed(qtbot, start, project):
    command = [sys.executable, "-c", HOLDS_THE_PROJECT, project]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        shell = start(project)
        assert "open in another Nuhara window" in dismiss(qtbot)
        other.kill()
    shell.window.files_dropped.emit([os.fspath(project)])
    assert (shell.store.path, QApplication.activeModalWidget()) == (project, None)


def test_a_command_beside_an_open_window_loses_neithers_work(qtbot, start, project):
    shell = start(project)
    user = at_the_lens(qtbot, shell)
    user.press("Ctrl+Return")
    importing = ["project", "import", project, SAMPLE, "--annotator", "John", "--no-analysis"]
    subprocess.run([sys.executable, "-m", "nuhara", *importing], check=True)
    user.press("Ctrl+Return")
    authors = [{each.author for each in word.annotations} for word in stored_words(project)[:3]]
    assert authors == [{"John", shell.author}, {"John", shell.author}, {"John"}]
    assert check_project(shell.store) == []
