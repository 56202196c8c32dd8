"""A list of texts that can be sorted and narrowed by typing."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QTreeView, QVBoxLayout, QWidget

from nuhara.morph.script import for_display
from nuhara.ui.widgets.controls import plain_tip

Cell: TypeAlias = str | int | float
"""Words, a count or a share."""
_Index: TypeAlias = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class SearchableTable(QWidget):
    """Rows are known by a key, and stay selected when the list is filled again."""

    VALUE = _Role.UserRole
    selection_changed = Signal()

    def __init__(self, things: str, headings: Sequence[str]) -> None:
        super().__init__()
        self._rows: Mapping[Any, Sequence[Cell]] = {}
        self._plain: dict[Any, str] = {}
        self._model = _Model(headings, self)
        self.search = QLineEdit(placeholderText=f"Find among the {things}", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Find among the {things}")
        self.search.textChanged.connect(self._arrange)
        self.table = QTreeView(rootIsDecorated=False, uniformRowHeights=True)
        self.table.setAccessibleName(things.capitalize())
        self.table.setModel(self._model)
        self.table.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)
        self.search.returnPressed.connect(self.table.setFocus)
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._arrange)
        self.tools = QHBoxLayout()
        self.tools.setSpacing(8)
        self.tools.addWidget(self.search, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addLayout(self.tools)
        column.addWidget(self.table)

    def align_right(self, *columns: int) -> None:
        self._model.on_the_right = columns

    def fill(self, rows: Mapping[Any, Sequence[Cell]]) -> None:
        self._rows = rows
        self._plain = {
            key: _plain(" ".join(cell for cell in cells if isinstance(cell, str)))
            for key, cells in rows.items()
        }
        self._arrange()

    def selected(self) -> list[Any]:
        ranges = self.table.selectionModel().selection()
        spans = (ranges.at(number) for number in range(ranges.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self._model.rows[row][0] for row in sorted(rows)]

    def _arrange(self) -> None:
        kept, scrolled = set(self.selected()), self.table.verticalScrollBar().value()
        sought = _plain(self.search.text()).split()
        rows = [row for row in self._rows.items() if all(s in self._plain[row[0]] for s in sought)]
        header = self.table.header()
        if (column := header.sortIndicatorSection()) >= 0:
            backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            rows.sort(key=lambda row: _sort_key(row[1][column]), reverse=backwards)
        self._model.replace(rows)
        chosen = [at for at, (key, _) in enumerate(rows) if key in kept] or range(len(rows))[:1]
        flag, selection = QItemSelectionModel.SelectionFlag, self.table.selectionModel()
        for at in chosen[:1]:
            selection.setCurrentIndex(self._model.index(at, 0), flag.NoUpdate)
        selection.blockSignals(True)
        for at in chosen:
            selection.select(self._model.index(at, 0), flag.Select | flag.Rows)
        selection.blockSignals(False)
        self.table.doItemsLayout()
        self.table.verticalScrollBar().setValue(scrolled)
        self.selection_changed.emit()


class _Model(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self._headings = headings
        self.on_the_right: Sequence[int] = ()
        self.rows: list[tuple[Any, Sequence[Cell]]] = []

    def replace(self, rows: list[tuple[Any, Sequence[Cell]]]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return self._headings[section] if role == _Role.DisplayRole else self._place(section, role)

    def data(self, index: _Index, role: int = 0) -> Any:
        cell = self.rows[index.row()][1][index.column()]
        if role == _Role.DisplayRole:
            return _shown(cell)
        if role == _Role.ToolTipRole and isinstance(cell, str):
            return plain_tip(for_display(cell))
        return cell if role == SearchableTable.VALUE else self._place(index.column(), role)

    def _place(self, column: int, role: int) -> Qt.AlignmentFlag | None:
        if role == _Role.TextAlignmentRole and column in self.on_the_right:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None


def _shown(cell: Cell) -> str:
    if isinstance(cell, str):
        return for_display(cell)
    # Rounded down, so that only a finished text reads 100%.
    return f"{cell:,}" if isinstance(cell, int) else f"{math.floor(cell * 100 + 1e-9)}%"


def _sort_key(cell: Cell) -> Any:
    return _plain(cell) if isinstance(cell, str) else cell


def _plain(text: str) -> str:
    """Without accents, vowels or case, which nobody wants to type to find a title."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
