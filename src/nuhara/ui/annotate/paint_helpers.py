"""The strokes that the lens's widgets share. Each state has a shape as well as a colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face

DASHED = Qt.PenStyle.DashLine
SOLID = Qt.PenStyle.SolidLine
TAGS = Face(8.5)
TRANSLITERATION = Face(9, italic=True)
MEANING = Face(10.5)
"""Larger than tags, and drawn darker, so that none is read as a tag."""


def zoomed(pixels: float) -> float:
    return pixels * fonts().zoom


def smooth_painter(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def box(
    painter: QPainter,
    rect: QRectF,
    fill: QColor | None,
    border: QColor | None = None,
    style: Qt.PenStyle = SOLID,
    width: float = 1,
) -> None:
    painter.setPen(Qt.PenStyle.NoPen if border is None else QPen(border, width, style))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    inset = width / 2
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), 6, 6)


def tick(painter: QPainter, centre: QPointF, colour: QColor) -> None:
    size = zoomed(4)
    painter.setPen(QPen(colour, zoomed(1.6), SOLID, Qt.PenCapStyle.RoundCap))
    corners = ((-1, 0.1), (-0.3, 0.8), (1, -0.8))
    painter.drawPolyline([centre + QPointF(x * size, y * size) for x, y in corners])


def state_mark(painter: QPainter, centre: QPointF, *, accepted: bool) -> None:
    """A tick for what a person has accepted, and a ring for what still waits."""
    if accepted:
        tick(painter, centre, theme().colours.accepted)
    else:
        painter.setPen(QPen(theme().colours.faint, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, zoomed(3), zoomed(3))


def segment_colours() -> tuple[QColor, QColor, QColor]:
    colours = theme().colours
    return colours.prefix, colours.stem, colours.suffix
