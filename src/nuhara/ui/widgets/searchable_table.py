"""A table with a search field above it, sorted by a click on a heading."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import (
    Qt,
    Signal,
)
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from nuhara.ui.widgets.table import Cells, Column, TableView


class SearchableTable(QWidget):
    """Rows are known by a key, and stay selected when the list is filled again."""

    selection_changed = Signal()

    def __init__(self, things: str, columns: Sequence[Column]) -> None:
        super().__init__()
        self._rows: Mapping[Any, Cells] = {}
        self._plain: dict[Any, str] = {}
        self._keys: list[Any] = []
        self.search = QLineEdit(placeholderText=f"Find among the {things}", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Find among the {things}")
        self.search.textChanged.connect(self._arrange)
        self.table = TableView(things.capitalize(), columns)
        self.table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.table.selection_changed.connect(self.selection_changed)
        self.search.returnPressed.connect(self.table.setFocus)
        header = self.table.horizontalHeader()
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

    def fill(self, rows: Mapping[Any, Cells]) -> None:
        self._rows = rows
        self._plain = {
            key: without_marks(" ".join(cell for cell in cells if isinstance(cell, str)))
            for key, cells in rows.items()
        }
        self._arrange()

    def selected(self) -> list[Any]:
        return [self._keys[row] for row in self.table.selected_rows()]

    def _arrange(self) -> None:
        kept = set(self.selected())
        sought = without_marks(self.search.text()).split()
        rows = [row for row in self._rows.items() if all(s in self._plain[row[0]] for s in sought)]
        header = self.table.horizontalHeader()
        if (column := header.sortIndicatorSection()) >= 0:
            backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            rows.sort(key=lambda row: _sort_key(row[1][column]), reverse=backwards)
        self._keys = [key for key, _ in rows]
        chosen = [at for at, key in enumerate(self._keys) if key in kept]
        self.table.show_rows([cells for _, cells in rows], selected=chosen or [0])
        self.selection_changed.emit()


def _sort_key(cell: str | float) -> Any:
    return without_marks(cell) if isinstance(cell, str) else cell


def without_marks(text: str) -> str:
    """Without accents, vowels or case, which nobody wants to type to find a title."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
