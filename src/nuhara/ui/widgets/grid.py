"""A read-only table of plain text."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from nuhara.morph.script import for_display, has_syriac
from nuhara.ui.theme.fonts import fonts

_SYRIAC_POINTS = 14
_ALONE = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter


class Grid(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setStyleSheet("QTableView::item { padding: 0 7px; }")
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setHighlightSections(False)
        header.setDefaultAlignment(_LEFT)

    def fill(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        kept = self.currentRow()
        self.clear()
        self.setColumnCount(len(headings))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(list(headings))
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                item = QTableWidgetItem(for_display(text))
                item.setTextAlignment(_LEFT)
                if has_syriac(text) and not any(each.isalpha() and each.isascii() for each in text):
                    item.setFont(fonts().syriac(_SYRIAC_POINTS))
                self.setItem(row, column, item)
        self.setCurrentCell(min(max(kept, 0), len(rows) - 1), 0, _ALONE)

    def texts(self) -> list[list[str]]:
        columns = range(self.columnCount())
        rows = ((self.item(row, column) for column in columns) for row in range(self.rowCount()))
        return [[item.text() if item else "" for item in items] for items in rows]


def percent(share: float | None) -> str:
    """Rounded down, so that only a whole reads 100%."""
    return "–" if share is None else f"{int(share * 1000 + 1e-9) / 10:.1f}%"
