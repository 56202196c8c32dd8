"""The colours, shapes and dashes of a plot. Any one of them tells its groups apart."""

from dataclasses import dataclass
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from nuhara.ui.theme.colours import Colours

SWATCH_WIDTH = 28
_DASHES = ((), (4, 1.5), (1, 1.5), (5, 1.5, 1, 1.5), (9, 2), (2, 3), (5, 1, 1, 1, 1, 1), (1, 4))
_POLYGONS = (
    (24, 0, 0.5, 0.5),
    (4, 45, 0.62, 0.62),
    (3, 0, 0.7, 0.7),
    (4, 0, 0.66, 0.66),
    (3, 180, 0.7, 0.7),
    (10, 0, 0.75, 0.32),
    (8, 45, 0.8, 0.26),
    (3, 90, 0.7, 0.7),
)
"""Corners, the turn in degrees, and the radii that the corners take by turns."""


@dataclass(frozen=True, slots=True)
class PlotPalette:
    colours: Colours
    pixel: float = 1.0
    """Device pixels to a logical one. pyqtgraph measures its pens in the former."""

    def series(self, index: int) -> QColor:
        return self.colours.series[index % len(self.colours.series)]

    def line(self, index: int, width: float) -> QPen:
        pen = QPen(self.series(index), width)
        if dashes := _DASHES[index % len(_DASHES)]:
            pen.setDashPattern(dashes)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        return pen

    def baseline(self, width: float) -> QPen:
        return QPen(faded(self.colours.text, 0.6), width, Qt.PenStyle.DashLine)

    def paint_swatch(self, painter: QPainter, area: QRectF, key: "Key") -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        middle = area.center()
        if key.has_line:
            painter.setPen(self.baseline(1) if key.style is None else self.line(key.style, 2))
            painter.drawLine(QPointF(area.left(), middle.y()), QPointF(area.right(), middle.y()))
        if key.has_marker and key.style is not None:
            placed = QTransform.fromTranslate(middle.x(), middle.y()).scale(9, 9)
            painter.fillPath(placed.map(marker(key.style)), self.series(key.style))
        painter.restore()


@dataclass(frozen=True, slots=True)
class Key:
    """An entry of the legend."""

    name: str
    style: int | None
    """The number of its colour, shape and dashes. The baseline has none."""
    has_line: bool
    has_marker: bool


def marker(index: int) -> QPainterPath:
    """About one unit wide, around the origin."""
    corners, turn, *radii = _POLYGONS[index % len(_POLYGONS)]
    angles = (2 * pi * (corner / corners + turn / 360) for corner in range(corners))
    points = [QPointF(sin(a), -cos(a)) * radii[at % 2] for at, a in enumerate(angles)]
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
