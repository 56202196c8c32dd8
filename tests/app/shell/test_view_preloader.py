import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from nuhara.app.features.concordance.index_service import IndexService
from nuhara.app.shell.view_preloader import ViewPreloader
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.ui.window.views import HOME, VIEWS
from tests.app.harness import add_text


class NewWindows(QObject):
    def __init__(self):
        super().__init__()
        self.shown = []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and watched.isWindow():
            self.shown.append(type(watched).__name__)
        return False


def preload(qtbot, shell):
    preloader = ViewPreloader(shell)
    qtbot.waitUntil(lambda: not preloader.isActive())
    assert not any(map(shell.prepare_view, VIEWS))


def test_views_are_built_unseen_and_start_no_work(qtbot, qapp, shell, monkeypatch):
    add_text(shell, "ܐܡܪ ܡܠܟܐ ܠܥܒܕܗ.")
    lens = shell.show_view(HOME)
    shell.window.activateWindow()
    qtbot.waitUntil(lambda: lens.is_settled and shell.window.isActiveWindow())
    focus, stacked = QApplication.focusWidget(), shell.window.views.count()
    started, run = set(), shell.run
    monkeypatch.setattr(shell, "run", lambda t, *a, **k: started.add(t) or run(t, *a, **k))
    qapp.installEventFilter(windows := NewWindows())
    preload(qtbot, shell)
    qapp.removeEventFilter(windows)
    assert windows.shown == []
    assert started <= {"Backing up", "Ranking"}  # as any idle window does
    assert (shell.current_view, QApplication.focusWidget()) == (HOME, focus)
    assert shell.window.views.count() == stacked
    assert shell.findChild(IndexService) is None
    assert shell.show_view("texts").isVisible()


def test_a_lens_that_was_built_before_there_was_a_text_opens_the_first(qtbot, shell):
    while shell.prepare_view(HOME):
        pass
    add_text(shell, "ܐܡܪ ܡܠܟܐ ܠܥܒܕܗ.")
    assert shell.current_view == HOME
    assert shell.show_view(HOME).word.form == "ܐܡܪ"


def test_a_half_built_view_is_finished_on_request_or_dropped_with_its_project(shell, tmp_path):
    steps = []

    def build():
        steps.append(shell.project.title)
        yield
        if not steps[1:]:
            raise NuharaError("The server is away.")
        return QWidget()

    shell.add_view("planning", build)
    assert shell.prepare_view("planning")
    with pytest.raises(NuharaError):
        shell.show_view("planning")
    assert shell.prepare_view("planning")
    Store.create(tmp_path / "other.nuhara").close()
    shell.open_project(tmp_path / "other.nuhara")
    assert shell.prepare_view("planning")
    assert shell.show_view("planning").isVisible()
    assert steps[2:] == ["other"]


def test_nothing_is_built_while_the_window_is_hidden_as_it_is_for_a_participant(qtbot, shell):
    steps = []
    shell.add_view("planning", lambda: steps.append("built") or QWidget())
    shell.window.hide()
    preloader = ViewPreloader(shell)
    for _ in range(20 * len(VIEWS)):
        preloader.timeout.emit()
    assert steps == []
    shell.window.show()
    qtbot.waitUntil(lambda: steps == ["built"])
