"""One word in the context pane: what is shown of it, how much room that takes, and its look."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from nuhara.ui.annotate.label_colours import label_colour, label_fill
from nuhara.ui.annotate.paint_helpers import (
    DASHED,
    MEANING,
    SOLID,
    TAGS,
    TRANSLITERATION,
    box,
    segment_colours,
    tick,
    zoomed,
)
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape, supplied

_WIDEST_WORD = 420
_WIDEST_LINE = 260
_BETWEEN_PARTS = 7


class Look(Enum):
    """Each has the points of Syriac and of other text, and the pixels beside a word."""

    CURRENT = 20, 15, 16
    NEARBY = 17, 12, 9
    READING = 22, 14, 11


class WordState(Enum):
    PLAIN = auto()
    """Text alone, with no line beneath it."""
    SUGGESTED = auto()
    DOUBTFUL = auto()
    DRAFT = auto()
    ACCEPTED = auto()


class Line(NamedTuple):
    """One line of what stands beneath a word."""

    tags: str = ""
    headword: str = ""
    """In the text's own script. It stands before any tags."""
    meaning: str = ""
    transliteration: str = ""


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
    opening: str = ""
    """Brackets before it."""
    restored: bool = False
    """It lies wholly inside an editor's brackets."""
    pointed: str = ""
    """Drawn in place of `form`, with the marks that the source lacks in a colour of their own."""
    own_vowels: bool = False
    """A person has pointed it, and not the vocaliser."""
    label: int | None = None
    """The number of its label's colour, or of that of the span which it continues."""


class _Part(NamedTuple):
    text: Shaped
    x: float
    """From the cell's middle."""
    baseline: float
    is_meaning: bool


class ShapedCell:
    """A cell that is ready to paint."""

    def __init__(self, cell: Cell, look: Look, *, right_to_left: bool) -> None:
        self.cell, self._look, self._right_to_left = cell, look, right_to_left
        syriac_points, other_points, spacing = look.value
        points = syriac_points if right_to_left else other_points
        face, widest = Face(points, right_to_left), zoomed(_WIDEST_WORD)
        self._word = shape(cell.pointed or cell.form, face, widest)
        self._source = shape(cell.form, face, widest) if cell.pointed else None
        self._opening, self._after = (
            shape(signs, face, widest) if (signs := " ".join(each.split())) else None
            for each in (cell.opening, cell.after)
        )
        self._lead = self._opening.width + 1 if self._opening else 0
        self._tail = 0.0
        if self._after:
            self._tail = self._after.width + zoomed(6 if cell.after[0].isspace() else 2)
        self._rule = zoomed(points * (2.2 if look is Look.READING else 2.1))
        self.baseline = zoomed(points * 1.5)
        self._parts: list[_Part] = []
        y, self._written = self._rule + zoomed(1), self._lead + self._word.width + self._tail
        widest = max(self._written, zoomed(26 * (cell.state is not WordState.PLAIN)))
        for line in cell.lines:
            y, width = self._add_line(line, y)
            widest = max(widest, width)
        self.width = widest + zoomed(spacing)
        self.height = y + zoomed(2 if cell.lines or look is Look.CURRENT else 0)

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        colours, middle = theme().colours, rect.center().x()
        self._paint_word(painter, middle - self._written / 2, rect.top() + self.baseline)
        if (label := self.cell.label) is not None:
            self._paint_label(painter, rect, label)
        for text, x, baseline, is_meaning in self._parts:
            ink = colours.text if is_meaning else colours.muted
            ink = colours.faint if self._look is Look.NEARBY else ink
            ink = ink if label is None else colours.text
            text.paint(painter, middle + x, rect.top() + baseline, ink)
        if self.cell.state is not WordState.PLAIN:
            self._paint_rule(painter, rect, self._right_to_left)
        if self.cell.badge:
            badge = shape(self.cell.badge, Face(9, bold=True))
            left = rect.left() + 3 if self._right_to_left else rect.right() - badge.width - 3
            badge.paint(painter, left, rect.top() + zoomed(12), colours.error)

    def _paint_label(self, painter: QPainter, rect: QRectF, label: int) -> None:
        """A tint behind its tags."""
        for text, x, baseline, _ in self._parts:
            tags = QRectF(rect.center().x() + x, rect.top() + baseline, text.width, 0)
            box(painter, tags.adjusted(-4, zoomed(-10), 4, zoomed(3.5)), label_fill(label))

    def _add_line(self, line: Line, top: float) -> tuple[float, float]:
        """Returns its bottom and its width."""
        is_syriac = bool(line.headword) and self._right_to_left
        faces = (
            (line.headword, Face(12.5, True) if is_syriac else Face(9)),
            (line.tags, TAGS),
            (line.meaning, MEANING),
            (line.transliteration, TRANSLITERATION),
        )
        texts = [shape(text, face, zoomed(_WIDEST_LINE)) for text, face in faces if text]
        height, descent = (20, 6) if is_syriac else (17, 4) if line.meaning else (14, 3)
        between = zoomed(_BETWEEN_PARTS)
        width = sum(text.width + between for text in texts) - between
        x = -width / 2
        for text in reversed(texts) if self._right_to_left else texts:
            self._parts.append(_Part(text, x, top + zoomed(height - descent), bool(line.meaning)))
            x += text.width + between
        return top + zoomed(height), width

    def _paint_word(self, painter: QPainter, left: float, baseline: float) -> None:
        cell, colours, word = self.cell, theme().colours, self._word
        ink = colours.muted if self._look is Look.NEARBY else colours.text
        x = left + (self._tail if self._right_to_left else self._lead)
        first, last = (
            (self._after, self._opening) if self._right_to_left else (self._opening, self._after)
        )
        if first:
            first.paint(painter, left, baseline, ink)
        if last:
            last.paint(painter, left + self._written - last.width, baseline, ink)
        stem = cell.stem if self._look is Look.CURRENT else None
        inks = segment_colours() if stem else (ink, ink, ink)
        if cell.restored:
            inks = (supplied(inks[0]), supplied(inks[1]), supplied(inks[2]))
        vowels = colours.accepted if cell.own_vowels else colours.added_vowel
        added = (self._source, vowels) if self._source else None
        word.paint_parts(painter, x, baseline, stem, inks, added)
        if stem:
            _paint_cuts(painter, word, x, baseline, stem)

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
                text, points, lift = ("?", 9, 2) if state is WordState.DOUBTFUL else ("…", 11, 2)
                sign = shape(text, Face(points, bold=True))
                sign.paint(painter, centre.x() - sign.width / 2, y + zoomed(lift), colour)
        pen = QPen(colour, 1, SOLID if state is WordState.ACCEPTED else DASHED)
        if (label := self.cell.label) is not None:
            pen = QPen(label_colour(label), zoomed(3), pen.style(), Qt.PenCapStyle.FlatCap)
            y -= zoomed(1)
        painter.setPen(pen)
        painter.drawLine(QPointF(start, y), QPointF(far - inward * zoomed(6), y))


def shape_cell(cell: Cell, look: Look, *, right_to_left: bool, wide: bool = False) -> ShapedCell:
    """A wide cell has its headword and all its tags on one line."""
    return _shape_cell(cell, look, right_to_left, wide, (fonts().script, fonts().zoom))


@lru_cache(maxsize=768)
def _shape_cell(
    cell: Cell, look: Look, right_to_left: bool, wide: bool, _font: object
) -> ShapedCell:
    if wide and (others := [each for each in cell.lines if each.tags or each.headword]):
        one = Line(" ".join(each.tags for each in others if each.tags), others[0].headword)
        cell = replace(cell, lines=(*(each for each in cell.lines if each not in others), one))
    return ShapedCell(cell, look, right_to_left=right_to_left)


def paint_segmented(
    painter: QPainter, word: Shaped, x: float, baseline: float, stem: tuple[int, int]
) -> None:
    """The word in its segments' colours, with a stroke under each cut."""
    word.paint_parts(painter, x, baseline, stem, segment_colours())
    _paint_cuts(painter, word, x, baseline, stem)


def _paint_cuts(
    painter: QPainter, word: Shaped, x: float, baseline: float, stem: tuple[int, int]
) -> None:
    painter.setPen(QPen(theme().colours.muted, 1))
    for cut in stem:
        if 0 < cut < len(word.cuts) - 1:
            at = round(x + word.cuts[cut]) + 0.5
            painter.drawLine(QPointF(at, baseline + zoomed(2)), QPointF(at, baseline + zoomed(10)))
