"""Figures as PNG, SVG and PDF, on white whatever the theme."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from nuhara.analysis.figures import Figure
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.ui.plots.legend import groups_of, natural_height
from nuhara.ui.plots.palette import PlotPalette
from nuhara.ui.theme.colours import LIGHT

_WIDTH = 760
_MARGIN = 12
_LINE = 24
_PNG_SCALE = 3


def save_figure(figure: Figure, path: Path, title: str = "", hidden: Collection[str] = ()) -> None:
    formats = {".png": _Sheet.png, ".svg": _Sheet.svg, ".pdf": _Sheet.pdf}
    if path.suffix.lower() not in formats:
        raise NuharaError(
            f"{path.name}: a figure cannot be saved in that format. "
            "End the name in .png, .svg or .pdf."
        )
    content = formats[path.suffix.lower()](_Sheet(figure, title, hidden))
    with replacing(path) as draft:
        draft.write_bytes(content)


def figure_svg(figure: Figure) -> bytes:
    return _Sheet(figure).svg()


def figure_image(figure: Figure, title: str = "", hidden: Collection[str] = ()) -> QImage:
    return _Sheet(figure, title, hidden).image()


class _Sheet:
    """A title, a legend and a plot. It paints itself, as pyqtgraph's SVG exporter crashes."""

    def __init__(self, figure: Figure, title: str = "", hidden: Collection[str] = ()) -> None:
        if QApplication.instance() is None:
            # Windows always has a display, and its offscreen platform has no fonts.
            QApplication(["nuhara"] if os.name == "nt" else ["nuhara", "-platform", "offscreen"])
        self._figure, self._title, self._hidden = figure, title, hidden
        self._font = QFont(QApplication.font())
        self._font.setPixelSize(13)
        self._legend: list[tuple[int, str, QPointF]] = []
        self._top = _MARGIN + (_LINE if title else 0)
        self._place_legend()
        self._size = QSize(_WIDTH, self._top + natural_height(figure, self._font))

    def image(self) -> QImage:
        image = QImage(self._size * _PNG_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PNG_SCALE)
        self._paint(image)
        return image

    def png(self) -> bytes:
        buffer = QBuffer()
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(self._size)
        generator.setResolution(96)
        generator.setViewBox(QRect(0, 0, self._size.width(), self._size.height()))
        self._paint(generator)
        # Whoever opens the file may lack this machine's font, and would get a serif one.
        return re.sub(rb'(font-family="[^"]*)', rb"\1, Arial, sans-serif", buffer.data().data())

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(96)
        writer.setPageSize(QPageSize(QSizeF(self._size) * 72 / 96, QPageSize.Unit.Point))
        writer.setPageMargins(QMarginsF())
        self._paint(writer)
        return bytes(buffer.data().data())

    def _place_legend(self) -> None:
        groups = groups_of(self._figure)
        if len(groups) < 2:
            return
        x = _MARGIN
        for name, index in groups.items():
            if name and name not in self._hidden:
                width = QFontMetrics(self._font).horizontalAdvance(name) + 34
                if x + width > _WIDTH:
                    x, self._top = _MARGIN, self._top + _LINE
                self._legend.append((index, name, QPointF(x, self._top + _LINE / 2)))
                x += width
        self._top += _LINE

    def _paint(self, device: QPaintDevice) -> None:
        from nuhara.ui.plots.canvas import Canvas

        area = QRectF(0, self._top, _WIDTH, self._size.height() - self._top)
        canvas = Canvas()
        canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        canvas.setFont(self._font)
        canvas.resize(area.size().toSize())
        canvas.show()
        canvas.draw(self._figure, PlotPalette(LIGHT, device.devicePixelRatioF()), self._hidden)
        canvas.grab()  # Axes take their room only once they have been painted.
        canvas.plotItem.layout.activate()
        canvas.scene().prepareForPaint()
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRect(0, 0, _WIDTH, self._size.height()), LIGHT.surface)
            self._paint_heading(painter)
            canvas.scene().render(painter, area, QRectF(0, 0, area.width(), area.height()))
        canvas.close()
        canvas.deleteLater()

    def _paint_heading(self, painter: QPainter) -> None:
        bold = QFont(self._font)
        bold.setBold(True)
        painter.setFont(bold)
        painter.setPen(LIGHT.text)
        painter.drawText(QPointF(_MARGIN, _MARGIN + 13), self._title)
        painter.setFont(self._font)
        for index, name, at in self._legend:
            painter.fillRect(QRectF(at.x(), at.y() - 5, 10, 10), PlotPalette(LIGHT).series(index))
            painter.drawText(at + QPointF(16, 5), name)
