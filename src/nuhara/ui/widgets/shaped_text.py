"""Text that is shaped once and then painted whole or in parts, so that letters stay joined."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple, cast

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGlyphRun, QPainter, QPen, QTextLayout
from PySide6.QtGui import QTextOption as Option

from nuhara.morph.editorial_signs import BRACKETS, CLOSING, OPENING, Sign, has_signs, sign_ranges
from nuhara.morph.script import consonants, for_display, has_syriac, without_cancelled
from nuhara.ui.theme.fonts import fonts

ABBREVIATION_MARK = "\u070f"
_ABBREVIATED = regex.compile(rf"{ABBREVIATION_MARK}[^\s.:\u0700-\u070d]*")
# Few fonts have the rarer brackets, or the strokes around what a scribe has inserted.
_USUAL_SIGNS = str.maketrans(
    {
        rare: usual
        for first, *others in BRACKETS.values()
        for pair in others
        if not pair.isascii()
        for rare, usual in zip(pair, first, strict=True)
    }
)
_INSERTION_STROKES = str.maketrans(BRACKETS[Sign.INSERTED][0], "/\\")
_BRACKET = f"[{regex.escape(''.join([*OPENING, *CLOSING]))}]"
_SIGNS_AT_A_JOIN = regex.compile(rf"(\p{{Joining_Type=D}}\p{{M}}*)({_BRACKET}+)(?=\p{{Syriac}})")
"""A bracket inside a word would give the letter before it its final shape."""
_NOT_ATTESTED = (Sign.RESTORED, Sign.EMENDED, Sign.EXPANDED, Sign.LOST)


class Face(NamedTuple):
    points: float
    right_to_left: bool = False
    italic: bool = False
    bold: bool = False


class _Ink(NamedTuple):
    part: int
    """Prefix, stem or suffix."""
    is_supplied: bool
    is_added: bool = False


class Shaped:
    """One line of text. Positions are measured from its left end."""

    def __init__(self, text: str, font: QFont, *, right_to_left: bool) -> None:
        # In Estrangela, Qt takes the stretched mark's width off the word's, so it is drawn apart.
        self._abbreviated = [
            tuple(_units(text[:at].replace(ABBREVIATION_MARK, "")) for at in found.span())
            for found in _ABBREVIATED.finditer(text)
        ]
        self.text = text = text.replace(ABBREVIATION_MARK, "")
        if right_to_left:
            text = text.translate(_USUAL_SIGNS).translate(_INSERTION_STROKES)
        self._right_to_left = right_to_left
        option = Option(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(Option.WrapMode.NoWrap)
        option.setTextDirection(
            Qt.LayoutDirection.RightToLeft if right_to_left else Qt.LayoutDirection.LeftToRight
        )
        self._layout = QTextLayout(text, font)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self._line = self._layout.createLine()
        self._layout.endLayout()
        self.width = self._line.horizontalAdvance()
        self._ascent = self._line.ascent()
        self._parts: dict[tuple[int, int], list[QGlyphRun]] = {}
        self._inked: dict[tuple[tuple[int, int], str], list[tuple[_Ink, QGlyphRun]]] = {}

    @cached_property
    def _boundaries(self) -> list[int]:
        """Where each letter begins, and where the text ends, in Qt's UTF-16 units."""
        is_syriac = has_syriac(self.text)
        starts, units = [], 0
        for character, kept in zip(self.text, without_cancelled(self.text), strict=True):
            starts += [units] * (len(consonants(kept)) if is_syriac else 1)
            units += _units(character)
        return [0, *starts[1:], units]

    @cached_property
    def cuts(self) -> list[float]:
        """The position before each letter, and after the last."""
        return [self._x_of(units) for units in self._boundaries]

    def nearest_cut(self, x: float) -> int:
        return min(range(len(self.cuts)), key=lambda cut: abs(self.cuts[cut] - x))

    def glyphs(self, start: int, end: int) -> list[QGlyphRun]:
        """The glyphs of those letters with their marks, as they stand in the whole word."""
        if (start, end) not in self._parts:
            first, last = self._boundaries[start], self._boundaries[end]
            runs = self._line.glyphRuns(first, last - first) if first < last else []
            self._parts[start, end] = runs
        return self._parts[start, end]

    def paint(self, painter: QPainter, x: float, baseline: float, colour: QColor) -> None:
        painter.setPen(colour)
        self._layout.draw(painter, QPointF(x, baseline - self._ascent))
        self._paint_overlines(painter, x, baseline, colour)

    def paint_parts(
        self,
        painter: QPainter,
        x: float,
        baseline: float,
        stem: tuple[int, int] | None,
        colours: Sequence[QColor],
        added: "tuple[Shaped, QColor] | None" = None,
    ) -> None:
        """Prefix, stem and suffix, each in its colour, with an editor's letters pale.

        `added` is the word as the source has it, and the colour of the marks that it lacks.
        """
        letters = len(self._boundaries) - 1
        start, end = (min(each, letters) for each in stem or (0, letters))
        source = added[0] if added else None
        key = (start, end), source.text if source else ""
        if key not in self._inked:
            self._inked[key] = list(self._ink(start, end, source))
        origin = QPointF(x, baseline - self._ascent)
        for ink, run in self._inked[key]:
            colour = added[1] if added and ink.is_added else colours[ink.part]
            painter.setPen(supplied(colour) if ink.is_supplied else colour)
            painter.drawGlyphRun(origin, run)
        self._paint_overlines(painter, x, baseline, colours[1])

    def _ink(
        self, start: int, end: int, source: "Shaped | None"
    ) -> Iterator[tuple[_Ink, QGlyphRun]]:
        edges = [0, self._boundaries[start], self._boundaries[end], _units(self.text)]
        pale = {
            unit
            for first, last, sign in sign_ranges(self.text)
            if sign in _NOT_ATTESTED
            for unit in range(_units(self.text[:first]), _units(self.text[:last]))
        }
        added = self._marks_beyond(source) if source else set()
        # The stem goes last, so that it keeps a ligature that it shares with a neighbour.
        for part in (0, 2, 1):
            for is_pale, group in groupby(range(edges[part], edges[part + 1]), pale.__contains__):
                units = list(group)
                for run in self._line.glyphRuns(units[0], len(units)):
                    for is_added, some in _parted(run, added):
                        yield _Ink(part, is_pale, is_added), some

    def _marks_beyond(self, source: "Shaped") -> set[tuple[int, int]]:
        """The glyphs of the marks that each letter has here and lacks in the source."""
        found = set()
        for letter in range(min(len(self._boundaries), len(source._boundaries)) - 1):
            had = {each for run in source.glyphs(letter, letter + 1) for each in run.glyphIndexes()}
            for run in self.glyphs(letter, letter + 1):
                glyphs = run.glyphIndexes()
                advances = run.rawFont().advancesForGlyphIndexes(glyphs)
                for glyph, advance, at in zip(glyphs, advances, run.positions(), strict=True):
                    if not advance.x() and glyph not in had:
                        found.add((glyph, round(at.x())))
        return found

    def _paint_overlines(
        self, painter: QPainter, x: float, baseline: float, colour: QColor
    ) -> None:
        """From each abbreviation mark to the end of its word, with a dot at either end."""
        for span in self._abbreviated:
            size = QFontMetricsF(self._layout.font()).height()
            left, right = sorted(x + self._x_of(units) for units in span)
            y, dot = baseline - self._layout.font().pointSizeF() * 1.25, size / 40
            painter.setPen(QPen(colour, max(size / 45, 1)))
            painter.drawLine(QPointF(left + dot, y), QPointF(right - dot, y))
            painter.setBrush(colour)
            for end in (left + dot, right - dot):
                painter.drawEllipse(QPointF(end, y), dot, dot)
            painter.setBrush(Qt.BrushStyle.NoBrush)

    def _x_of(self, units: int) -> float:
        return cast(tuple[float, int], self._line.cursorToX(units))[0]


class Paragraph:
    """Text that is wrapped to a width, in the direction of its own script."""

    def __init__(self, text: str, font: QFont, width: float) -> None:
        self._layout = QTextLayout(text, font)
        option = Option(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(Option.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self.width = self.height = 0.0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height))
            self.width = max(self.width, line.naturalTextWidth())
            self.height += line.height()
        self._layout.endLayout()

    def paint(self, painter: QPainter, rect: QRectF, colour: QColor) -> None:
        painter.setPen(colour)
        self._layout.draw(painter, rect.topLeft())


def supplied(colour: QColor) -> QColor:
    """Paler, for letters that an editor has supplied."""
    return QColor(colour.red(), colour.green(), colour.blue(), 115)


def font_of(face: Face) -> QFont:
    font = (fonts().syriac if face.right_to_left else fonts().latin)(face.points)
    font.setItalic(face.italic)
    font.setBold(face.bold)
    return font


def shape_paragraph(text: str, face: Face, width: float) -> Paragraph:
    return _shape_paragraph(text, face, int(width), (fonts().script, fonts().zoom))


@lru_cache(maxsize=128)
def _shape_paragraph(text: str, face: Face, width: int, _look: object) -> Paragraph:
    return Paragraph(for_display(text), font_of(face), width)


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _parted(run: QGlyphRun, marks: set[tuple[int, int]]) -> Iterator[tuple[bool, QGlyphRun]]:
    """The run without those marks, and those marks."""
    if not marks:
        yield False, run
        return
    placed = list(zip(run.glyphIndexes(), run.positions(), strict=True))
    for is_mark in (False, True):
        if own := [(g, at) for g, at in placed if ((g, round(at.x())) in marks) == is_mark]:
            some = QGlyphRun(run)
            some.setGlyphIndexes([glyph for glyph, _ in own])
            some.setPositions([at for _, at in own])
            yield is_mark, some


def shape(text: str, face: Face, width: float | None = None) -> Shaped:
    """The text in the script and zoom of the moment, shortened if it is wider than `width`."""
    look = fonts().script, fonts().zoom
    whole = _shape(text, face, None, look)
    if width is None or whole.width <= width:
        return whole
    return _shape(text, face, int(width), look)


@lru_cache(maxsize=1536)
def _shape(text: str, face: Face, width: int | None, _look: object) -> Shaped:
    font, text = font_of(face), for_display(text)
    if has_signs(text):
        text = _SIGNS_AT_A_JOIN.sub("\\1\u200d\\2\u200d", text)
    if width is not None:
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width)
    return Shaped(text, font, right_to_left=face.right_to_left)
