"""Seeded runs of whatever keys and clicks come."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication

from nuhara.corpus.worksheet import EVERYDAY, THESIS
from nuhara.ui.annotate.key_bindings import Command
from tests.corpus.worksheet.samples import ENTITIES, SENTIMENT, TEXT, Agreeing

KEYS = [
    *(command.keys.split("; ")[0] for command in Command if command is not Command.MENU),
    *("Tab", "Down", "Down", "Left", "Right", "Shift+Left", "Shift+Right", "Del", "Backspace"),
    *("1", "2", "Alt+2", "N", "P", "A", "V"),
]
STEPS = 80


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        (None, EVERYDAY),
        (None, replace(THESIS, permanent_commits=False)),
        (ENTITIES, EVERYDAY),
        (SENTIMENT, EVERYDAY),
    ],
    ids=["everyday", "thesis", "spans", "sentences"],
)
def test_the_screen_shows_the_state_and_the_store_holds_it(
    make_project, open_lens, scheme, options
):
    analyzer = None if scheme else Agreeing()
    project = make_project([*TEXT, " ".join(TEXT * 4), *TEXT], analyzer=analyzer, scheme=scheme)
    user, chance = open_lens(2, options, of=project, solver=analyzer), random.Random(1)
    view, lens = user.view, user.lens
    for _ in range(STEPS):
        roll = chance.random()
        if view.is_paused:
            user.press("Ctrl+P")
        elif roll < 0.07:
            project.editor.undo()
        elif roll < 0.3:
            widget = chance.choice([lens.context.viewport(), *lens.form.shown_rows])
            point = QPoint(chance.randrange(widget.width()), chance.randrange(widget.height()))
            user.click(widget, point, Qt.LeftButton)
        else:
            user.press(chance.choice(KEYS))
        user.wait()
        if not view.is_paused:
            assert lens.form.current.name == user.sheet.row
            assert lens.form.current.hasFocus()
            assert_painted_afresh(view)
    stored = project.sentences()[project.heads.index(user.sheet.head)].words
    for index in range(len(user.sheet.drafts)):
        own = stored[index].annotation_by(project.editor.author)
        assert user.sheet.drafts[index].decided == bool(own and own.status.is_decided)


def assert_painted_afresh(view):
    """What the partial repaints have left on screen is what a whole one gives."""
    pane, window = view.lens.context.viewport(), view.window()

    def on_screen():
        corner = pane.mapTo(window, QPoint(0, 0))
        area = corner.x(), corner.y(), pane.width(), pane.height()
        return view.screen().grabWindow(window.winId(), *area).toImage()

    QApplication.sendPostedEvents(window, QEvent.UpdateRequest)
    patched = on_screen()
    pane.repaint()
    assert not patched.isNull()
    assert patched == on_screen()
