"""Text that is shaped once and then painted whole or in parts, so that letters stay joined."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGlyphRun, QPainter, QTextLayout
from PySide6.QtGui import QTextOption as Option

from nuhara.morph.script import consonants, for_display, has_syriac, without_cancelled
from nuhara.ui.theme.fonts import fonts


class Face(NamedTuple):
    points: float
    right_to_left: bool = False
    italic: bool = False
    bold: bool = False


class Shaped:
    """One line of text. Positions are measured from its left end."""

    def __init__(self, text: str, font: QFont, *, right_to_left: bool) -> None:
        self.text = text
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

    @cached_property
    def _boundaries(self) -> list[int]:
        """Where each letter begins, and where the text ends, in Qt's UTF-16 units."""
        is_syriac = has_syriac(self.text)
        starts, units = [], 0
        for character, kept in zip(self.text, without_cancelled(self.text), strict=True):
            starts += [units] * (len(consonants(kept)) if is_syriac else 1)
            units += 2 if ord(character) > 0xFFFF else 1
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

    def paint_parts(
        self,
        painter: QPainter,
        x: float,
        baseline: float,
        stem: tuple[int, int],
        colours: Sequence[QColor],
    ) -> None:
        """Prefix, stem and suffix, each in its colour."""
        letters = len(self._boundaries) - 1
        start, end = min(stem[0], letters), min(stem[1], letters)
        origin = QPointF(x, baseline - self._ascent)
        # The stem goes last, so that it keeps a ligature that it shares with a neighbour.
        for part, first, last in ((0, 0, start), (2, end, letters), (1, start, end)):
            for run in self.glyphs(first, last):
                painter.setPen(colours[part])
                painter.drawGlyphRun(origin, run)

    def _x_of(self, units: int) -> float:
        return cast(tuple[float, int], self._line.cursorToX(units))[0]


def shape(text: str, face: Face, width: float | None = None) -> Shaped:
    """The text in the script and zoom of the moment, shortened if it is wider than `width`."""
    look = fonts().script, fonts().zoom
    whole = _shape(text, face, None, look)
    if width is None or whole.width <= width:
        return whole
    return _shape(text, face, int(width), look)


@lru_cache(maxsize=1536)
def _shape(text: str, face: Face, width: int | None, _look: object) -> Shaped:
    font = (fonts().syriac if face.right_to_left else fonts().latin)(face.points)
    font.setItalic(face.italic)
    font.setBold(face.bold)
    text = for_display(text)
    if width is not None:
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width)
    return Shaped(text, font, right_to_left=face.right_to_left)
