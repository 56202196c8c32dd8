"""The window's table. It can ask only for the rows on show, so a million are as quick as ten."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from nuhara.morph.script import for_display, has_syriac
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.controls import plain_tip

if TYPE_CHECKING:
    from nuhara.analysis.tables import Table

ModelIndex: TypeAlias = QModelIndex | QPersistentModelIndex
Cells: TypeAlias = Sequence[str | int | float]
Role = Qt.ItemDataRole
Align = Qt.AlignmentFlag
LEFT = Align.AlignLeft | Align.AlignAbsolute | Align.AlignVCenter
RIGHT = Align.AlignRight | Align.AlignAbsolute | Align.AlignVCenter
VALUE_ROLE = Role.UserRole
"""Gives a cell as it was before it was formatted."""
_ROOT = QModelIndex()
_SYRIAC_POINTS = 14
_PADDING = 6
"""As in the style sheet."""


class Width(Enum):
    STRETCH = auto()
    """Such columns share the room that is left."""
    FIT = auto()
    """As wide as its widest cell. It reads every row, so only `show_rows` applies it."""


class Column(NamedTuple):
    heading: str
    width: int | Width = Width.STRETCH
    align: Qt.AlignmentFlag = LEFT
    format: Callable[[float], str] = "{:,}".format
    """For its numbers."""


class Emphasis(Enum):
    NORMAL = auto()
    STRONG = auto()
    MUTED = auto()


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.count = 0
        self.cells: Callable[[int], Cells] = lambda row: ()
        self.row_heading: Callable[[int], str] = lambda row: ""
        self.emphasis: Callable[[int], Emphasis] = lambda row: Emphasis.NORMAL

    def text(self, row: int, column: int) -> str:
        cell = self.cells(row)[column]
        return for_display(cell) if isinstance(cell, str) else self.columns[column].format(cell)

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return (
                self.row_heading(section)
                if role == Role.DisplayRole and section < self.count
                else None
            )
        if section >= len(self.columns):
            return None
        if role == Role.TextAlignmentRole:
            return self.columns[section].align
        return self.columns[section].heading if role == Role.DisplayRole else None

    def data(self, index: ModelIndex, role: int = 0) -> Any:
        row, column = index.row(), index.column()
        match role:
            case Role.DisplayRole:
                return self.text(row, column)
            case Role.ToolTipRole:
                return plain_tip(self.text(row, column))
            case Role.TextAlignmentRole:
                return self.columns[column].align
            case Role.FontRole:
                return _font(self.text(row, column), self.emphasis(row))
            case Role.ForegroundRole if self.emphasis(row) is Emphasis.MUTED:
                return theme().colours.muted
        return self.cells(row)[column] if role == VALUE_ROLE else None


class TableView(QTableView):
    row_changed = Signal(int)
    row_entered = Signal(int)
    """Enter was pressed on it."""
    selection_changed = Signal()

    def __init__(self, name: str, columns: Sequence[Column] = (), row_height: int = 30) -> None:
        super().__init__()
        self.placeholder = ""
        self._row_height = row_height
        self._is_lazy = True
        self.rows = TableModel(self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.set_columns(columns)
        self.selectionModel().currentRowChanged.connect(self._announce)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        self._follow_fonts()
        fonts().changed.connect(self._follow_fonts)

    @property
    def row(self) -> int:
        """The current one, or -1."""
        return self.currentIndex().row()

    def selected_rows(self) -> list[int]:
        ranges = self.selectionModel().selection()
        spans = (ranges.at(number) for number in range(ranges.count()))
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def texts(self) -> list[list[str]]:
        columns = range(len(self.rows.columns))
        return [[self.rows.text(row, at) for at in columns] for row in range(self.rows.count)]

    def set_columns(self, columns: Sequence[Column]) -> None:
        """New columns empty the table."""
        if columns == self.rows.columns:
            return
        self.rows.beginResetModel()
        self.rows.columns, self.rows.count = columns, 0
        self.rows.endResetModel()
        modes = QHeaderView.ResizeMode
        for at, column in enumerate(columns):
            mode = modes.Stretch if column.width is Width.STRETCH else modes.Interactive
            self.horizontalHeader().setSectionResizeMode(at, mode)
            if isinstance(column.width, int):
                self.setColumnWidth(at, column.width)

    def fill(
        self, count: int, cells: Callable[[int], Cells], *, row: int = -1, stay: bool = False
    ) -> None:
        """The callback `cells` is asked for a row when it comes into view.

        `row` becomes the current one, without a signal. With `stay`, the table does not scroll.
        """
        scrolled = self.verticalScrollBar().value() if stay else 0
        self._is_lazy = True
        self.rows.beginResetModel()
        self.rows.count, self.rows.cells = count, cells
        self.rows.endResetModel()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        if row >= 0 and count:
            self.blockSignals(True)
            self.set_current(min(row, count - 1))
            self.blockSignals(False)
        if stay:
            self.verticalScrollBar().setValue(scrolled)

    def show_rows(
        self,
        rows: Sequence[Cells],
        columns: Sequence[Column] | None = None,
        *,
        selected: Sequence[int] = (),
    ) -> None:
        """For rows that are all in memory. The scroll position stays.

        So does the current row, unless others are `selected`. No signal is sent.
        """
        current, *others = selected or [max(self.row, 0)]
        if columns is not None:
            self.set_columns(columns)
        self.fill(len(rows), rows.__getitem__, row=current, stay=True)
        flag = QItemSelectionModel.SelectionFlag
        with QSignalBlocker(self.selectionModel()):
            for row in others:
                self.selectionModel().select(self.rows.index(row, 0), flag.Select | flag.Rows)
        self._is_lazy = False
        self._fit_columns()

    def show_table(self, table: "Table") -> None:
        """A report, from its top and with nothing selected."""
        numeric = table.numeric_columns()
        columns = [
            Column(heading, Width.FIT, RIGHT if at in numeric else LEFT)
            for at, heading in enumerate(table.headings)
        ]
        self.show_rows(table.texts(), columns)
        self.clearSelection()
        self.scrollToTop()

    def fit_height(self, most_rows: int) -> None:
        """For a table on a page that scrolls."""
        rows = min(self.rows.count, most_rows) * self.rowHeight(0)
        bars = self.horizontalHeader().sizeHint() + self.horizontalScrollBar().sizeHint()
        self.setFixedHeight(rows + bars.height() + 4)

    def set_current(self, row: int, column: int = 0) -> None:
        """Select it alone, whatever keys are held down."""
        flag = QItemSelectionModel.SelectionFlag
        whole = flag.Rows if self._selects_rows() else flag.Columns
        index = self.rows.index(row, column)
        self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | whole)

    def set_placeholder(self, placeholder: str) -> None:
        """What to show while there are no rows."""
        self.placeholder = placeholder
        self.setAccessibleDescription(placeholder)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.row >= 0:
            self.row_entered.emit(self.row)
        super().keyPressEvent(event)

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Home and End go to the first and the last row, as in a list."""
        if self._selects_rows() and action in (action.MoveHome, action.MoveEnd):
            row = 0 if action == action.MoveHome else self.rows.count - 1
            return self.rows.index(row, max(self.currentIndex().column(), 0))
        return super().moveCursor(action, modifiers)

    def keyboardSearch(self, search: str) -> None:
        if not self._is_lazy:  # Qt reads every row
            super().keyboardSearch(search)

    def sizeHintForColumn(self, column: int) -> int:
        if self._is_lazy:
            return self.columnWidth(column)
        rows = self.rows
        cells = {(rows.text(row, column), rows.emphasis(row)) for row in range(rows.count)}
        widths = (
            QFontMetrics(_font(text, emphasis) or self.font()).horizontalAdvance(text)
            for text, emphasis in cells
        )
        return max(widths, default=0) + 4 * _PADDING

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.count:
            painter = QPainter(self.viewport())
            painter.setPen(theme().colours.muted)
            room = self.viewport().rect().adjusted(40, 0, -40, 0)
            painter.drawText(room, Align.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)

    def _selects_rows(self) -> bool:
        return self.selectionBehavior() == QTableView.SelectionBehavior.SelectRows

    def _announce(self, current: QModelIndex) -> None:
        self.row_changed.emit(current.row())

    def _fit_columns(self) -> None:
        for at, column in enumerate(self.rows.columns):
            if column.width is Width.FIT:
                self.resizeColumnToContents(at)

    def _follow_fonts(self) -> None:
        self.verticalHeader().setDefaultSectionSize(round(self._row_height * fonts().zoom))
        self._fit_columns()
        self.viewport().update()


def _is_syriac(text: str) -> bool:
    return has_syriac(text) and not any(each.isalpha() and each.isascii() for each in text)


def _font(text: str, emphasis: Emphasis) -> QFont | None:
    if _is_syriac(text):
        return fonts().syriac(_SYRIAC_POINTS)
    if emphasis is not Emphasis.STRONG or has_syriac(text):  # the script has no bold
        return None
    bold = QFont()
    bold.setBold(True)
    return bold
