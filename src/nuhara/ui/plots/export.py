"""Figures as PNG, SVG and PDF, on white whatever the theme."""

import os
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from nuhara.analysis.figures import Figure
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.ui.plots.legend import legend_of, natural_height
from nuhara.ui.plots.palette import SWATCH_WIDTH, Key, PlotPalette
from nuhara.ui.theme.colours import LIGHT
from nuhara.ui.theme.fonts import fonts

_WIDTH = 760
_MARGIN = 12
_LINE = 24
_PNG_SCALE = 3
_WRAPPED = Qt.TextFlag.TextWordWrap


def save_figure(figure: Figure, path: Path, hidden: Collection[str] = ()) -> None:
    formats = {".png": _Sheet.png, ".svg": _Sheet.svg, ".pdf": _Sheet.pdf}
    if path.suffix.lower() not in formats:
        raise NuharaError(
            f"{path.name}: a figure cannot be saved in that format. "
            "End the name in .png, .svg or .pdf."
        )
    content = formats[path.suffix.lower()](_Sheet(figure, hidden))
    with replacing(path) as draft:
        draft.write_bytes(content)


def figure_svg(figure: Figure) -> bytes:
    """For a page, which sets the title and the caption as text."""
    return _Sheet(replace(figure, title="", caption="", finding="")).svg()


def figure_image(figure: Figure, hidden: Collection[str] = ()) -> QImage:
    return _Sheet(figure, hidden).image()


class _Sheet:
    """Title, legend, plot and caption. It paints itself, as pyqtgraph's SVG exporter crashes."""

    def __init__(self, figure: Figure, hidden: Collection[str] = ()) -> None:
        if QApplication.instance() is None:
            # Windows always has a display, and its offscreen platform has no fonts.
            QApplication(["nuhara"] if os.name == "nt" else ["nuhara", "-platform", "offscreen"])
            fonts()  # few systems have one for Syriac
        self._figure, self._hidden = figure, hidden
        self._font = QFont(QApplication.font())
        self._font.setPixelSize(13)
        self._bold = QFont(self._font)
        self._bold.setBold(True)
        self._title = _room_for(figure.title, self._bold, _MARGIN)
        self._legend: list[tuple[Key, QRectF]] = []
        self._top = self._title.bottom() + 4
        self._place_legend()
        self._bottom = self._top + natural_height(figure, self._font)
        self._caption = _room_for(figure.whole_caption, self._font, self._bottom + 4)
        self._size = QSize(_WIDTH, self._caption.bottom() + _MARGIN)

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
        x = _WIDTH
        for key in legend_of(self._figure):
            if key.style is None or key.name not in self._hidden:
                width = QFontMetrics(self._font).horizontalAdvance(key.name) + SWATCH_WIDTH + 24
                if x + width > _WIDTH:
                    x, self._top = _MARGIN, self._top + _LINE
                self._legend.append((key, QRectF(x, self._top - _LINE, SWATCH_WIDTH, _LINE)))
                x += width

    def _paint(self, device: QPaintDevice) -> None:
        from nuhara.ui.plots.canvas import Canvas

        area = QRectF(0, self._top, _WIDTH, self._bottom - self._top)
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
            self._paint_words(painter)
            canvas.scene().render(painter, area, QRectF(0, 0, area.width(), area.height()))
        canvas.close()
        canvas.deleteLater()

    def _paint_words(self, painter: QPainter) -> None:
        painter.setPen(LIGHT.text)
        painter.setFont(self._bold)
        painter.drawText(self._title, _WRAPPED | Qt.TextFlag.TextDontClip, self._figure.title)
        painter.setFont(self._font)
        caption = self._figure.whole_caption
        painter.drawText(self._caption, _WRAPPED | Qt.TextFlag.TextDontClip, caption)
        for key, area in self._legend:
            PlotPalette(LIGHT).paint_swatch(painter, area, key)
            painter.drawText(QPointF(area.right() + 6, area.center().y() + 5), key.name)


def _room_for(text: str, font: QFont, top: int) -> QRect:
    room = QRect(_MARGIN, top, _WIDTH - 2 * _MARGIN, 0)
    if text:
        room.setHeight(QFontMetrics(font).boundingRect(room, _WRAPPED, text).height())
    return room
