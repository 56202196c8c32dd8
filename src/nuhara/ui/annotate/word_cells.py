"""One word in the context pane: what is shown of it, how much room that takes, and its look."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from nuhara.ui.annotate.paint_helpers import DASHED, SOLID, segment_colours, tick, zoomed
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

_WIDEST_WORD = 420
_WIDEST_LINE = 230


class WordState(Enum):
    PLAIN = auto()
    """Text alone, with no line beneath it."""
    SUGGESTED = auto()
    DOUBTFUL = auto()
    DRAFT = auto()
    ACCEPTED = auto()


class Line(NamedTuple):
    """One line of what stands beneath a word."""

    text: str
    in_script: bool = False
    """In the text's own script and direction, as a headword is."""


@dataclass(frozen=True, slots=True)
class Cell:
    form: str
    after: str = " "
    state: WordState = WordState.PLAIN
    lines: tuple[Line, ...] = ()
    stem: tuple[int, int] | None = None
    """Its first letter and the letter after its last, where there is a prefix or a suffix."""
    badge: str = ""
    """A sign or two, shown above the end of the word."""
    tip: str = ""
    joined: bool = False
    """It continues the span of the word before it."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence. Only the cells that come into view are read, so they may be made on demand."""

    label: str
    cells: Sequence[Cell]


class ShapedCell:
    """A cell that is ready to paint, large in the current sentence and small and grey outside."""

    def __init__(self, cell: Cell, *, is_current: bool, right_to_left: bool) -> None:
        self.cell = cell
        self._is_current = is_current
        points = (21 if is_current else 16) if right_to_left else (15 if is_current else 12)
        face = Face(points, right_to_left)
        self._word = shape(cell.form, face, zoomed(_WIDEST_WORD))
        between = " ".join(cell.after.split())
        self.after = shape(between, face, zoomed(_WIDEST_WORD)) if between else None
        italic = cell.state in (WordState.SUGGESTED, WordState.DOUBTFUL)
        self._lines: list[tuple[Shaped, float]] = []
        self._rule = zoomed(points * (2.35 if right_to_left else 2.1))
        self.baseline = zoomed(points * (1.62 if right_to_left else 1.5))
        y = self._rule + zoomed(2)
        for line in cell.lines:
            is_syriac = line.in_script and right_to_left
            line_face = (
                Face(13, True) if is_syriac else Face(8.5 if is_current else 8, italic=italic)
            )
            y += zoomed(23 if is_syriac else 15)
            shaped = shape(line.text, line_face, zoomed(_WIDEST_LINE))
            self._lines.append((shaped, y - zoomed(7 if is_syriac else 4)))
        widest = max([self._word.width, *(line.width for line, _ in self._lines)])
        has_rule = cell.state is not WordState.PLAIN
        self.width = max(widest, zoomed(26 if has_rule else 0)) + zoomed(16 if is_current else 9)
        self.height = y + zoomed(4 if cell.lines or is_current else 0)

    def paint(self, painter: QPainter, rect: QRectF, *, right_to_left: bool) -> None:
        colours = theme().colours
        middle = rect.center().x()
        x, baseline = middle - self._word.width / 2, rect.top() + self.baseline
        if self._is_current and self.cell.stem:
            paint_segmented(painter, self._word, x, baseline, self.cell.stem)
        else:
            self._word.paint(painter, x, baseline, self.text_colour)
        decided = self.cell.state is WordState.ACCEPTED
        colour = colours.text if decided else colours.suggested
        for line, y in self._lines:
            ink = colour if self._is_current else colours.faint
            line.paint(painter, middle - line.width / 2, rect.top() + y, ink)
        if self.cell.state is not WordState.PLAIN:
            self._paint_rule(painter, rect, right_to_left)
        if self.cell.badge:
            badge = shape(self.cell.badge, Face(9, bold=True))
            left = rect.left() + 3 if right_to_left else rect.right() - badge.width - 3
            badge.paint(painter, left, rect.top() + zoomed(12), colours.error)

    @property
    def text_colour(self) -> QColor:
        return theme().colours.text if self._is_current else theme().colours.faint

    def _paint_rule(self, painter: QPainter, rect: QRectF, right_to_left: bool) -> None:
        """Solid with a tick once accepted, else dashed, with ? for doubt and … for a draft."""
        colours, state = theme().colours, self.cell.state
        colour = {
            WordState.ACCEPTED: colours.accepted,
            WordState.DOUBTFUL: colours.doubt,
            WordState.DRAFT: colours.corrected,
        }.get(state, colours.faint)
        y = round(rect.top() + self._rule) + 0.5
        inward = -1 if right_to_left else 1
        near, far = (rect.right(), rect.left()) if right_to_left else (rect.left(), rect.right())
        start = near + inward * zoomed(-10 if self.cell.joined else 6)
        if state is not WordState.SUGGESTED and not self.cell.joined:
            centre = QPointF(start + inward * zoomed(4), y)
            start += inward * zoomed(12)
            if state is WordState.ACCEPTED:
                tick(painter, centre, colour)
            else:
                sign = shape("?" if state is WordState.DOUBTFUL else "…", Face(9, bold=True))
                lift = 4 if state is WordState.DOUBTFUL else 1
                sign.paint(painter, centre.x() - sign.width / 2, y + zoomed(lift), colour)
        painter.setPen(QPen(colour, 1, SOLID if state is WordState.ACCEPTED else DASHED))
        painter.drawLine(QPointF(start, y), QPointF(far - inward * zoomed(6), y))


def shape_cell(cell: Cell, *, is_current: bool, right_to_left: bool) -> ShapedCell:
    return _shape_cell(cell, is_current, right_to_left, (fonts().script, fonts().zoom))


@lru_cache(maxsize=768)
def _shape_cell(cell: Cell, is_current: bool, right_to_left: bool, _look: object) -> ShapedCell:
    return ShapedCell(cell, is_current=is_current, right_to_left=right_to_left)


def paint_segmented(
    painter: QPainter, word: Shaped, x: float, baseline: float, stem: tuple[int, int]
) -> None:
    """The word in its segments' colours, with a stroke under each cut."""
    word.paint_parts(painter, x, baseline, stem, segment_colours())
    painter.setPen(QPen(theme().colours.muted, 1))
    for cut in stem:
        if 0 < cut < len(word.cuts) - 1:
            at = round(x + word.cuts[cut]) + 0.5
            painter.drawLine(QPointF(at, baseline + zoomed(2)), QPointF(at, baseline + zoomed(10)))
