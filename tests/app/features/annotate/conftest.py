from functools import partial

import pytest

from nuhara.app.features.annotate.hooks import Hooks, hooks_of
from nuhara.app.features.annotate.shell_adapter import build_view
from nuhara.app.shell.current_analyzer import Analyzers
from nuhara.corpus.worksheet import EVERYDAY
from tests.app.features.annotate.user import User
from tests.app.harness import open_shell  # noqa: F401
from tests.corpus.worksheet.fixtures import analyzer, make_project, project  # noqa: F401
from tests.corpus.worksheet.samples import AUTHOR


@pytest.fixture
def open_lens(qtbot, monkeypatch, open_shell, project, analyzer):  # noqa: F811
    """A user of the main window, with every feature and with an analyzer of the test's.
    From then on the project's store and editor are the window's."""

    shells = []

    def open_one(sentence=0, options=EVERYDAY, *, of=project, solver=analyzer, hooks=None):
        def serve(analyzers):
            analyzers.current = solver
            analyzers.changed.emit()

        def adopt(view):
            view.editor.events.clock = of.editor.events.clock
            of.store, of.editor = view.editor.store, view.editor

        monkeypatch.setattr(Analyzers, "_load_first", serve)
        of.editor.bookmark = of.sentences()[sentence].words[0].id
        of.editor.flush()
        of.store.close()
        shells.append(shell := open_shell())
        shell.window.showNormal()
        shell.window.resize(1360, 780)
        qtbot.waitUntil(shell.window.isActiveWindow)
        own, added = hooks_of(shell), hooks or Hooks()
        own.on_built.append(adopt)
        own.actions += added.actions
        own.badges += added.badges
        own.completions += added.completions
        shell.add_view("annotate", partial(build_view, shell, options))
        shell.open_project(of.path, AUTHOR)
        user = User(qtbot, shell.show_view("annotate"))
        user.shell = shell
        return user

    yield open_one
    # Before the project's fixture closes the store, which is the window's.
    for shell in shells:
        shell.window.close()
