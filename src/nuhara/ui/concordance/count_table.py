"""A table of counts, in which every count opens its lines."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics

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
from nuhara.ui.concordance.wrapping_table import WrappingTable
from nuhara.ui.widgets.table import RIGHT, Cells, Column, Emphasis

_TWO_PLACES = "{:,.2f}".format
_FIGURES = {
    COUNT: Column("Count", 84, RIGHT),
    UNREVIEWED: Column("Unreviewed", 96, RIGHT),
    RATE: Column("Per 10,000", 92, RIGHT, _TWO_PLACES),
    REFERENCE + COUNT: Column("Elsewhere", 88, RIGHT),
    REFERENCE + UNREVIEWED: Column("Unreviewed\nelsewhere", 96, RIGHT),
    REFERENCE + RATE: Column("Per 10,000\nelsewhere", 92, RIGHT, _TWO_PLACES),
    LOG_LIKELIHOOD: Column("Log-likelihood", 116, RIGHT, "{:z,.1f}".format),
}
_ROW_HEIGHT = 30
_MARGIN = 11


class CountTable(WrappingTable):
    """Its first row is the total of the others."""

    cell_chosen = Signal(object)
    """By a click or Enter."""
    sort_chosen = Signal(str)

    def __init__(self, name: str, total: str = "All listed", *, brief: bool = False) -> None:
        super().__init__(name, [], _ROW_HEIGHT)
        self.counts: Counts | None = None
        self._total, self._is_brief = total, brief
        self._names: list[str] = []
        self.rows.emphasis = lambda row: Emphasis.NORMAL if row else Emphasis.STRONG
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.clicked.connect(self._choose)
        self.row_entered.connect(lambda row: self._choose(self.currentIndex()))
        self.horizontalHeader().sectionClicked.connect(self._sort)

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
        scrolled = self.verticalScrollBar().value() * stay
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

        self.fill(len(counts) and len(counts) + 1, cells)
        row = counts.row_of(cell.values) if cell.values else None
        self.blockSignals(True)
        self.set_current(0 if row is None else row + 1, max(self.column_of(cell.column), 0))
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scrolled)
        self.fit()

    def clear(self, placeholder: str = "") -> None:
        self.counts = None
        self.set_placeholder(placeholder)
        self.fill(0, lambda row: ())
        self._names = []
        self.set_columns([])

    def fit_columns(self) -> None:
        """No count is longer than its total."""
        (bold := self.font()).setBold(True)
        for column in range(self._names.count(VALUE), len(self._names) * bool(self.rows.count)):
            total = QFontMetrics(bold).horizontalAdvance(self.rows.text(0, column))
            heading = self.horizontalHeader().sectionSizeHint(column)
            self.setColumnWidth(column, max(total + 2 * _MARGIN, heading))

    def height_of(self, row: int) -> float:
        heights = [0]
        for column in range(self._names.count(VALUE)):
            if " " in (text := self.rows.text(row, column)):
                room = QRect(0, 0, self.columnWidth(column) - 2 * _MARGIN, 0)
                wrapped = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text)
                heights.append(wrapped.height() + _MARGIN // 2)
        return max(heights)

    def _choose(self, index: QModelIndex) -> None:
        self.setCurrentIndex(index)
        self.cell_chosen.emit(self.cell)

    def _sort(self, column: int) -> None:
        self.sort_chosen.emit(self._names[column])
