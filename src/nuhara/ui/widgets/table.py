"""Tables that ask only for the rows on show, and so are as quick with a million as with ten."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from nuhara.morph.script import for_display
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.controls import plain_tip

ModelIndex: TypeAlias = QModelIndex | QPersistentModelIndex
Cells: TypeAlias = Sequence[str | int]
Role = Qt.ItemDataRole
Align = Qt.AlignmentFlag

LEFT = Align.AlignLeft | Align.AlignAbsolute | Align.AlignVCenter
RIGHT = Align.AlignRight | Align.AlignAbsolute | Align.AlignVCenter
_ROOT = QModelIndex()


class RowsModel(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QTableView) -> None:
        super().__init__(parent)
        self.headings = headings
        self.alignments: dict[int, Qt.AlignmentFlag] = {}
        self.syriac: Sequence[int] = ()
        self.count = 0
        self.cells: Callable[[int], Cells] = lambda row: ()

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Role.TextAlignmentRole:
            return self.alignments.get(section, LEFT)
        return self.headings[section] if role == Role.DisplayRole else None

    def data(self, index: ModelIndex, role: int = 0) -> Any:
        if role in (Role.DisplayRole, Role.ToolTipRole):
            cell = self.cells(index.row())[index.column()]
            text = f"{cell:,}" if isinstance(cell, int) else for_display(cell)
            return text if role == Role.DisplayRole else plain_tip(text)
        if role == Role.FontRole and index.column() in self.syriac:
            return fonts().syriac(14)
        return self.alignments.get(index.column(), LEFT) if role == Role.TextAlignmentRole else None


class TableView(QTableView):
    row_changed = Signal(int)
    row_entered = Signal(int)
    """Enter was pressed on it."""

    def __init__(self, name: str, headings: Sequence[str], row_height: int = 30) -> None:
        super().__init__()
        self.placeholder = ""
        self._row_height = row_height
        self.rows = RowsModel(headings, self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView::item { padding: 0 6px }")
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.selectionModel().currentRowChanged.connect(self._announce)
        self._follow_fonts()
        fonts().changed.connect(self._follow_fonts)

    @property
    def row(self) -> int:
        """The current one, or -1."""
        return self.currentIndex().row()

    def size_columns(self, *widths: int) -> None:
        """Those with a width of 0 share what is left."""
        for column, width in enumerate(widths):
            if width:
                self.setColumnWidth(column, width)
            else:
                self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    def fill(
        self, count: int, cells: Callable[[int], Cells], *, row: int = -1, stay: bool = False
    ) -> None:
        """Make `row` the current one, without a signal. With `stay`, do not scroll."""
        scrolled = self.verticalScrollBar().value() if stay else 0
        self.rows.beginResetModel()
        self.rows.count, self.rows.cells = count, cells
        self.rows.endResetModel()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        if row >= 0 and count:
            self.blockSignals(True)
            self.setCurrentIndex(self.rows.index(min(row, count - 1), 0))
            self.blockSignals(False)
        if stay:
            self.verticalScrollBar().setValue(scrolled)

    def set_placeholder(self, placeholder: str) -> None:
        """What to show while there are no rows."""
        self.placeholder = placeholder
        self.setAccessibleDescription(placeholder)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.row >= 0:
            self.row_entered.emit(self.row)
        super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every row."""

    def sizeHintForColumn(self, column: int) -> int:
        return self.columnWidth(column)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.count:
            painter = QPainter(self.viewport())
            painter.setPen(theme().colours.muted)
            room = self.viewport().rect().adjusted(40, 0, -40, 0)
            painter.drawText(room, Align.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)

    def _announce(self, current: QModelIndex) -> None:
        self.row_changed.emit(current.row())

    def _follow_fonts(self) -> None:
        self.verticalHeader().setDefaultSectionSize(round(self._row_height * fonts().zoom))
        self.viewport().update()
