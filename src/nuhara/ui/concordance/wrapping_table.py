"""A table whose cells wrap, and whose rows grow to fit them as they come into view."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from nuhara.ui.annotate.paint_helpers import zoomed
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, shape, shape_paragraph
from nuhara.ui.widgets.table import Column, TableView

_ROW_HEIGHT = 42
_ROWS_AHEAD = 2
_MOST_UNEVEN_ROWS = 300_000
"""Rows of different heights cost Qt time for every row, so in a longer list all grow together."""
_FACES = Face(10), Face(8.5)
_LEFT_TO_RIGHT = "\u200e"


class WrappingTable(TableView):
    def __init__(self, name: str, columns: list[Column], row_height: int = _ROW_HEIGHT) -> None:
        super().__init__(name, columns, row_height)
        self._is_fitting = False
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalScrollBar().valueChanged.connect(self.fit_rows)
        self.horizontalHeader().sectionResized.connect(self.fit_rows)
        fonts().changed.connect(self.fit)

    def height_of(self, row: int) -> float:
        raise NotImplementedError

    def fit_columns(self) -> None:
        raise NotImplementedError

    def fit(self) -> None:
        """After the rows have been replaced, or the table's size has changed."""
        if self.isVisible() and not self._is_fitting:
            self._is_fitting = True
            try:
                self.verticalHeader().setDefaultSectionSize(round(zoomed(self._row_height)))
                self.fit_columns()
            finally:
                self._is_fitting = False
            self.fit_rows()

    def fit_rows(self) -> None:
        if self._is_fitting or not self.isVisible():
            return
        bar, header = self.verticalScrollBar(), self.verticalHeader()
        is_at_end = 0 < bar.value() == bar.maximum()
        least = round(zoomed(self._row_height))
        room = self.viewport().height() + _ROWS_AHEAD * least
        self._is_fitting = True
        try:
            for row in range(max(self.rowAt(0), 0), self.rows.count):
                height = max(round(self.height_of(row)) + 6, least)
                if self.rows.count <= _MOST_UNEVEN_ROWS:
                    header.resizeSection(row, height)
                elif height > header.defaultSectionSize():
                    header.setDefaultSectionSize(height)
                if (room := room - height) < 0 and not is_at_end:
                    break
            if is_at_end:
                self.updateGeometries()
                bar.setValue(bar.maximum())
        finally:
            self._is_fitting = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.fit()


class Caption:
    """Two texts, the second smaller and beneath the first. Neither is ever cut short."""

    def __init__(self, texts: tuple[str, str], width: float) -> None:
        self._parts = [
            (shape_paragraph(_LEFT_TO_RIGHT + text, face, max(width, 40)), is_first)
            for text, face, is_first in zip(texts, _FACES, (True, False), strict=True)
            if text
        ]
        self.height = sum(part.height for part, _ in self._parts)

    @staticmethod
    def unwrapped_width(texts: tuple[str, str]) -> float:
        return max(shape(text, face).width for text, face in zip(texts, _FACES, strict=True)) + 2

    def paint(self, painter: QPainter, cell: QRectF) -> None:
        colours, top = theme().colours, cell.center().y() - self.height / 2
        for part, is_first in self._parts:
            ink = colours.text if is_first else colours.muted
            part.paint(painter, QRectF(cell.left(), top, cell.width(), part.height), ink)
            top += part.height


def paint_background(painter: QPainter, option: QStyleOptionViewItem) -> QRectF:
    """Returns the cell, to which painting is now clipped."""
    colours, cell = theme().colours, QRectF(option.rect)
    painter.setClipRect(cell)
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(cell, colours.selection)
    painter.fillRect(QRectF(cell.left(), cell.bottom() - 1, cell.width(), 1), colours.raised)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return cell
