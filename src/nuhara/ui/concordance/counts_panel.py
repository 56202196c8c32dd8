"""Counts, collocates or keywords: what to count by, the table, and its chart."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSplitter, QWidget

from nuhara.analysis.count_chart import count_chart
from nuhara.corpus.search.counts import VALUE, Cell, Counts, Kind, Question
from nuhara.corpus.search.groupings import (
    MATCH,
    TEXT,
    TEXT_FIELDS,
    WORD,
    default_field,
    word_fields,
)
from nuhara.corpus.search.query import FORM, Search, numbered
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.count_table import CountTable
from nuhara.ui.concordance.distance_box import DistanceBox
from nuhara.ui.concordance.subcorpus_button import SubcorpusButton
from nuhara.ui.plots import Plot
from nuhara.ui.widgets.controls import label, scrolling

_LABELS = {FORM: "Spelling", WORD: "Word with its marks", MATCH: "Whole match"}
_HAPAXES = -1
_FREQUENCIES = {0: "Any frequency", _HAPAXES: "Hapax legomena"} | {
    least: f"At least {least} times" for least in (2, 5, 10, 100)
}
_NARROWEST = 60


class CountsPanel(QSplitter):
    changed = Signal()
    cell_chosen = Signal(object)

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self._scheme, self._kind = scheme, Kind.COUNTS
        self._offered: list[str] = []
        self._sort, self._is_reversed = "", False
        self._has_chosen_field = False
        self.by, self.and_by, self.frequency = QComboBox(), QComboBox(), QComboBox()
        for least, text in _FREQUENCIES.items():
            self.frequency.addItem(text, least)
        self.by.currentIndexChanged.connect(self._keep_field)
        named = {"Count by": self.by, "And by": self.and_by, "Frequency": self.frequency}
        for name, box in named.items():
            box.setAccessibleName(name)
            box.setMaxVisibleItems(24)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMinimumWidth(_NARROWEST)
            box.currentIndexChanged.connect(self._change)
        self.distance = DistanceBox()
        self.distance.changed.connect(self._change)
        self.reference = SubcorpusButton("Against", "all other texts", "Compare with")
        self.reference.changed.connect(self._change)
        self.controls = QWidget()
        line = QHBoxLayout(self.controls)
        line.setContentsMargins(0, 0, 0, 0)
        for each in (label("by", "muted"), *named.values(), self.distance, self.reference):
            line.addWidget(each)
        self.table = CountTable("Counts")
        self.table.cell_chosen.connect(self.cell_chosen)
        self.table.sort_chosen.connect(self._sort_by)
        self.chart = Plot(titled=False)
        self.chart.export.setText("Export Chart")
        self.chart.row_clicked.connect(self._choose_bar)
        self._chart_area = scrolling(self.chart)
        self.addWidget(self.table)
        self.addWidget(self._chart_area)
        self.setHandleWidth(12)

    def set_kind(self, kind: Kind) -> None:
        if kind is not self._kind:
            self._kind, self._sort, self._is_reversed = kind, "", False
            self.show_nothing("Counting…")
        self.distance.setVisible(kind is Kind.COLLOCATES)
        self.reference.setVisible(kind is Kind.KEYWORDS)
        self.setSizes([6000, 6000] if kind is Kind.COUNTS else [8400, 3600])

    def question(self, search: Search) -> Question:
        self._offer_fields(1 if self._kind is Kind.COLLOCATES else len(search.phrases[0]))
        if not self._has_chosen_field:
            with QSignalBlocker(self.by):
                self.by.setCurrentIndex(self.by.findData(self._usual_field(search)))
        least = self.frequency.currentData()
        return Question(
            search,
            tuple(filter(None, [self.by.currentData(), self.and_by.currentData()])),
            self._kind,
            self.distance.span,
            self.reference.text_ids,
            max(least, 0),
            least == _HAPAXES,
            self._sort,
            self._is_reversed,
        )

    def heading(self, name: str, offset: int = 0) -> str:
        """For a field of that word of a match."""
        own = self._scheme[name].label if name in self._scheme else _LABELS.get(name)
        return (own or name.capitalize()) + f" of word {offset + 1}" * (offset > 0)

    def show_counts(self, counts: Counts, texts: str) -> None:
        stay = self.table.counts is not None and self.table.counts.question == counts.question
        headings = [self.heading(each.name, each.offset) for each in counts.groupings]
        self.table.show_counts(counts, headings, stay=stay)
        self.table.set_placeholder(
            "Nothing to list. Words that are not analysed can be counted by their spelling."
        )
        header, sort = self.table.horizontalHeader(), counts.question.sort
        is_rising = (sort == VALUE) != counts.question.reverse
        header.setSortIndicatorShown(bool(sort))
        header.setSortIndicator(self.table.column_of(sort), Qt.SortOrder(int(not is_rising)))
        self._chart_area.setVisible(len(counts) > 0 and counts.matches.total > 0)
        self.chart.show_figure(count_chart(counts, texts, self.reference.description))

    def show_nothing(self, message: str) -> None:
        self.table.clear(message)
        self._chart_area.hide()

    def _usual_field(self, search: Search) -> str:
        """Counting one headword by headword would give one row."""
        usual = default_field(self._scheme.columns)
        conditions = search.terms[0].conditions
        is_fixed = any(each.name == usual and each.is_one_value for each in conditions)
        return TEXT if is_fixed and self._kind is Kind.COUNTS else usual

    def _keep_field(self) -> None:
        self._has_chosen_field = True

    def _offer_fields(self, length: int) -> None:
        of_words = word_fields(self._scheme.columns)
        others = [MATCH] * (length > 1) + list(TEXT_FIELDS) * (self._kind is Kind.COUNTS)
        fields = [(name, 0) for name in dict.fromkeys(others + of_words)]
        fields += [(name, offset) for offset in range(1, length) for name in of_words]
        offered = {numbered(*each): self.heading(*each) for each in fields}
        if list(offered) == self._offered:
            return
        self._offered = list(offered)
        choices = [
            (self.by, offered, default_field(self._scheme.columns)),
            (self.and_by, {"": "and nothing else"} | offered, ""),
        ]
        for box, items, usual in choices:
            chosen = box.currentData() if box.currentData() in items else usual
            box.blockSignals(True)
            box.clear()
            for name, text in items.items():
                box.addItem(text, name)
            box.setCurrentIndex(box.findData(chosen))
            box.blockSignals(False)

    def _change(self) -> None:
        self.changed.emit()

    def _sort_by(self, name: str) -> None:
        self._sort, self._is_reversed = name, name == self._sort and not self._is_reversed
        self.changed.emit()

    def _choose_bar(self, row: int) -> None:
        if self.table.counts is not None:
            self.table.set_current(row + 1)
            self.cell_chosen.emit(Cell(self.table.counts.values(row)))
