import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from nuhara.corpus.providers import project_link
from nuhara.corpus.store.store import Store
from nuhara.morph.scheme_file import find_scheme
from tests.app.harness import PATIENCE, action, dialog, press, settle, shown
from tests.corpus.providers.fake_provider import served

Key, Modifier = Qt.Key, Qt.KeyboardModifier


@pytest.fixture
def remote():
    with served() as remote:
        yield remote


@pytest.fixture
def project(tmp_path):
    with Store.create(tmp_path / "tags.nuhara", find_scheme("english-pos")) as store:
        yield store


def lens_on(qtbot, shell, first_words):
    def is_there():
        view = shell.show_view("annotate")
        sheet = getattr(view, "sheet", None)
        forms = [word.form for word in sheet.drafts.words] if sheet else []
        return " ".join(forms).startswith(first_words) and view.is_settled

    qtbot.waitUntil(is_there, timeout=PATIENCE)
    return shell.show_view("annotate")


def tags(view):
    return [view.sheet.drafts[at].values["pos"] for at in range(len(view.sheet.drafts))]


def key(qtbot, view, *what):
    qtbot.keyClick(view.focusWidget(), *what)
    qtbot.waitUntil(lambda: view.is_settled, timeout=PATIENCE)


def commit(qtbot, view):
    while not view.sheet.can_commit:
        key(qtbot, view, Key.Key_Return, Modifier.ControlModifier)
    both = Modifier.ControlModifier | Modifier.AltModifier
    qtbot.keyClick(view.focusWidget(), Key.Key_Return, both)


def connect(qtbot, shell, remote):
    action(shell, "Remote Provider…").trigger()
    asking = dialog(qtbot, shell)
    asking.findChild(QLineEdit).setText(remote.address)
    press(asking, "Use This Address")
    view = lens_on(qtbot, shell, "The scribes")
    qtbot.waitUntil(lambda: tags(view) == ["DT", "NNS", "VBD", "DT", "NN"], timeout=PATIENCE)
    return view


def test_items_come_and_finished_work_goes_back(qtbot, open_shell, project, remote):
    shell = open_shell(project.location)
    view = connect(qtbot, shell, remote)
    for each in (Key.Key_P, Key.Key_D, Key.Key_Tab):
        key(qtbot, view, each)
    commit(qtbot, view)
    lens_on(qtbot, shell, "The king")
    ((_, annotator, item, words, analyses),) = [c for c in remote.calls if c[0] == "finish"]
    assert (annotator, item, words[0], analyses[0]) == (shell.author, "1", "The", {"pos": "PDT"})


def test_a_broken_provider_leaves_the_lens_usable_and_gets_the_work_later(
    qtbot, open_shell, project, remote
):
    shell = open_shell(project.location)
    view = connect(qtbot, shell, remote)
    remote.instead = {"analyse": lambda *_: "nonsense", "finish": lambda *_: 1 / 0}
    with qtbot.waitSignal(view.analyzer_failed, timeout=PATIENCE):
        key(qtbot, view, Key.Key_Return, Modifier.ControlModifier)
    line = view.lens.status
    line.setFixedWidth(200)
    line.repaint()
    assert "answered analyse wrongly" in line.toolTip()
    commit(qtbot, view)
    status = shell.window.statusBar()
    qtbot.waitUntil(lambda: "refused finish" in status.currentMessage(), timeout=PATIENCE)
    assert (shown(shell), remote.finished) == ([], set())
    remote.instead = {}
    shell.open_project(project.location)
    qtbot.waitUntil(lambda: remote.finished == {(shell.author, "1")}, timeout=PATIENCE)


def test_a_mistyped_address_stays_there_to_be_corrected(qtbot, open_shell, project, remote):
    shell = open_shell(project.location)
    action(shell, "Remote Provider…").trigger()
    first, typed = dialog(qtbot, shell), remote.address.removeprefix("http://")
    first.findChild(QLineEdit).setText(typed)
    press(first, "Use This Address")
    again = dialog(qtbot, shell)
    assert "looks like http://" in again.words.text()
    assert again.findChild(QLineEdit).text() == typed
    again.findChild(QLineEdit).setText(remote.address)
    press(again, "Use This Address")
    lens_on(qtbot, shell, "The scribes")


@pytest.fixture
def threads(monkeypatch):
    """Those that the window starts, which is how it makes every contact."""
    started = []

    def make(**details):
        started.append(threading.Thread(**details))
        return started[-1]

    recording = SimpleNamespace(**{**vars(threading), "Thread": make})
    monkeypatch.setattr("nuhara.app.jobs.threads.threading", recording)
    return started


def test_a_project_that_names_a_provider_asks_before_any_contact(
    qtbot, open_shell, project, remote, threads
):
    project_link.name_address(project, remote.address)
    shell = open_shell(project.location)
    asking = dialog(qtbot, shell)
    assert remote.address in asking.words.text()
    qtbot.keyClick(asking, Key.Key_Return)
    settle(qtbot, shell)
    qtbot.waitUntil(lambda: not any(each.is_alive() for each in threads))
    assert (remote.calls, shown(shell)) == ([], [])

    shell.open_project(project.location)
    threads.clear()
    press(dialog(qtbot, shell), "Connect")
    assert threads
    lens_on(qtbot, shell, "The scribes")
    project_link.name_address(project, f"{remote.address}other")
    assert project_link.agreed_provider(project) is None
