from itertools import pairwise

import pytest
from PySide6.QtCore import Qt

from nuhara.corpus.worksheet.words import LazySequence
from nuhara.ui.annotate.context_pane import ContextPane
from nuhara.ui.annotate.passages import Break, Margin, Passage
from nuhara.ui.annotate.word_cells import Cell, Line, WordState
from nuhara.ui.theme.theme import theme


@pytest.fixture
def show(qtbot):
    def show_pane(passages, current=0, word=0, *, right_to_left=True):
        theme()
        pane = ContextPane(right_to_left=right_to_left)
        qtbot.addWidget(pane)
        pane.resize(800, 400)
        pane.show()
        pane.show_passages(passages, current, word)
        return pane

    return show_pane


@pytest.mark.parametrize("between", [" ", " 12 ", " 12 Add. ", " \U0001f600 "])
def test_words_run_right_to_left_and_the_mark_covers_its_own(qtbot, show, between):
    cells = [Cell("ܐܡܪ", between), Cell("ܡܠܟܐ", between), Cell("ܠܗ")]
    pane = show([Passage("1", cells)], word=1)
    rects = [pane.word_rect(0, word) for word in range(3)]
    assert all(first.left() >= second.right() for first, second in pairwise(rects))
    image = pane.viewport().grab().toImage()
    y = int(rects[1].top() + 5)
    marked = [
        x for x in range(image.width()) if image.pixelColor(x, y) == theme().colours.selection
    ]
    assert rects[1].left() <= min(marked) < max(marked) <= rects[1].right()
    with qtbot.waitSignal(pane.word_clicked) as clicked:
        qtbot.mouseClick(pane.viewport(), Qt.LeftButton, pos=rects[1].center().toPoint())
    assert clicked.args == [0, 1]


def test_english_runs_left_to_right(show):
    pane = show([Passage("", [Cell("The"), Cell("king")])], right_to_left=False)
    assert pane.word_rect(0, 0).right() <= pane.word_rect(0, 1).left()


def test_standings_differ_in_shape_and_not_in_colour_alone(show):
    def ink(state):
        pane = show([Passage("", [Cell("ܐܡܪ"), Cell("ܠܗ", " ", state, (Line("part"),))])])
        image = pane.viewport().grab(pane.word_rect(0, 1).toRect()).toImage()
        points = ((x, y) for x in range(image.width()) for y in range(image.height()))
        return frozenset(point for point in points if image.pixelColor(*point).lightness() < 170)

    inks = [ink(state) for state in WordState]
    assert all(len(a ^ b) > 15 for i, a in enumerate(inks) for b in inks[:i])


def test_a_long_label_keeps_its_verse_number(show):
    first, second = (show([Passage(f"1Thessalonians 5:{n}", [Cell("ܠܗ")])]) for n in (12, 13))
    assert first.viewport().grab().toImage() != second.viewport().grab().toImage()


def test_only_what_is_in_view_is_read(show):
    read = set()

    def passage(number):
        return Passage(
            "", LazySequence(26_000, lambda word: read.add((number, word)) or Cell("ܡܠܟܐ"))
        )

    pane = show(LazySequence(10_000_000, passage), current=250_000, word=13_000)
    assert 13_000 in pane.visible_words()
    pane.set_current(25_999)
    assert 25_999 in pane.visible_words()
    pane.verticalScrollBar().setValue(0)
    pane.viewport().grab()
    assert (0, 0) in read
    assert not pane.visible_words()
    assert len(read) < 1500


class Lines:
    """Of seven words each."""

    def break_after(self, word):
        return Break.LINE if word % 7 == 6 else Break.NONE

    def margin(self, word):
        return Margin()

    def translation(self, word):
        return ""


def test_no_line_of_a_long_poem_is_broken_where_its_blocks_meet(show):
    pane = show([Passage("", [Cell("ܠܗ")] * 700, Lines())])
    for first in range(0, 700, 7):
        pane.set_current(first)
        assert pane.word_rect(0, first).top() == pane.word_rect(0, first + 6).top()
