"""A table of counts, in which every count opens its lines."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent

from nuhara.corpus.search.counts import (
    COUNT,
    LOG_LIKELIHOOD,
    RATE,
    REFERENCE,
    UNREVIEWED,
    VALUE,
    Cell,
    Counts,
)
from nuhara.corpus.search.summaries import NO_VALUE
from nuhara.ui.widgets.table import RIGHT, Cells, Column, Emphasis, TableView

_RATE = Column("Per 10,000", 92, RIGHT, "{:,.2f}".format)
_UNREVIEWED = Column("Unreviewed", 96, RIGHT)
_FIGURES = {
    COUNT: Column("Count", 84, RIGHT),
    UNREVIEWED: _UNREVIEWED,
    RATE: _RATE,
    REFERENCE + COUNT: Column("Elsewhere", 88, RIGHT),
    REFERENCE + UNREVIEWED: _UNREVIEWED,
    REFERENCE + RATE: _RATE,
    LOG_LIKELIHOOD: Column("Log-likelihood", 116, RIGHT, "{:z,.1f}".format),
}
_ROW_HEIGHT = 30
_MARGIN = 11


class CountTable(TableView):
    """Its first row is the total of the others."""

    cell_chosen = Signal(object)
    """By a click or Enter."""
    sort_chosen = Signal(str)

    def __init__(self, name: str, total: str = "All", *, brief: bool = False) -> None:
        super().__init__(name, row_height=_ROW_HEIGHT)
        self.counts: Counts | None = None
        self._total, self._is_brief = total, brief
        self._names: list[str] = []
        self.rows.emphasis = lambda row: Emphasis.NORMAL if row else Emphasis.STRONG
        self.setWordWrap(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._choose)
        self.row_entered.connect(lambda row: self._choose(self.currentIndex()))
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)

    @property
    def cell(self) -> Cell:
        """The current one. A value, a rate or a score stands for the count beside it."""
        index = self.currentIndex()
        if self.counts is None or not index.isValid():
            return Cell()
        name = self._names[index.column()]
        column = REFERENCE * name.startswith(REFERENCE)
        column += UNREVIEWED if name.endswith(UNREVIEWED) else COUNT
        return Cell(self.counts.values(index.row() - 1) if index.row() else None, column)

    def column_of(self, name: str) -> int:
        return self._names.index(name) if name in self._names else -1

    def show_counts(
        self,
        counts: Counts,
        headings: Sequence[str],
        figures: Sequence[str] = tuple(_FIGURES),
        *,
        stay: bool = False,
    ) -> None:
        """With `stay`, the current cell is kept if its row is still there."""
        cell, self.counts = self.cell if stay else Cell(), counts
        shown = [name for name in figures if name in counts.columns]
        self._names = [*[VALUE] * len(headings), *shown]
        self.set_columns([*map(Column, headings), *(_FIGURES[name] for name in shown)])

        def cells(row: int) -> Cells:
            if not row:
                labels = [self._total, *[""] * (len(headings) - 1)]
                return [*labels, *(counts.totals.get(name, "") for name in shown)]
            labels = counts.labels(counts.values(row - 1), brief=self._is_brief)
            return [
                *(each or NO_VALUE for each in labels),
                *(counts.columns[name][row - 1].item() for name in shown),
            ]

        self.fill(len(counts) and len(counts) + 1, cells, stay=stay)
        self._fit_figures(len(headings))
        row = counts.row_of(cell.values) if cell.values else None
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.set_current(0 if row is None else row + 1, max(self.column_of(cell.column), 0))
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scrolled)
        self._fit_rows()

    def clear(self, placeholder: str = "") -> None:
        self.counts = None
        self.set_placeholder(placeholder)
        self.fill(0, lambda row: ())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_figures(self, first: int) -> None:
        """No count is longer than its total."""
        (bold := self.font()).setBold(True)
        for column in range(first, len(self._names)):
            total = QFontMetrics(bold).horizontalAdvance(self.rows.text(0, column))
            heading = self.horizontalHeader().sectionSizeHint(column)
            self.setColumnWidth(column, max(total + 2 * _MARGIN, heading))

    def _fit_rows(self) -> None:
        """A long title wraps. Only the rows in view are measured."""
        first = max(self.rowAt(0), 0)
        least = self.verticalHeader().defaultSectionSize()
        for row in range(first, min(first + self.height() // least + 1, self.rows.count)):
            wanted = max(self._height(row, at) for at in range(self._names.count(VALUE)))
            self.setRowHeight(row, max(least, wanted))

    def _height(self, row: int, column: int) -> int:
        text = self.rows.text(row, column)
        room = self.columnWidth(column) - 2 * _MARGIN
        wrapped = self.fontMetrics().boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text)
        return wrapped.height() + _MARGIN if " " in text else 0

    def _choose(self, index: QModelIndex) -> None:
        self.setCurrentIndex(index)
        self.cell_chosen.emit(self.cell)

    def _sort(self, column: int) -> None:
        self.sort_chosen.emit(self._names[column])
