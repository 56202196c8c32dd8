"""The Concordance view: searching on one tab, and the consistency report on the other."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSplitter, QTabWidget, QVBoxLayout, QWidget

from nuhara.corpus.search.hits import Order
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.kwic_table import KwicTable
from nuhara.ui.concordance.search_form import SearchForm
from nuhara.ui.widgets.controls import Page, button, label
from nuhara.ui.widgets.table import RIGHT, Column, TableView

_ORDERS = {
    Order.TEXT: "In the order of the texts",
    Order.WORD: "By the match",
    Order.BEFORE: "By the words before",
    Order.AFTER: "By the words after",
}
INVITATION = (
    "Type a word, a headword or a root, or choose tags.\n"
    "* stands for any letters and ? for one. Click a line to open its word."
)


class SearchPane(QWidget):
    export_requested = Signal()
    change_requested = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self.form = SearchForm(scheme)
        self.order = QComboBox()
        self.order.setAccessibleName("Order")
        for value, text in _ORDERS.items():
            self.order.addItem(text, value.value)
        self.summary = label("", "muted")
        self.change = button("Correct These…", self.change_requested.emit)
        self.export = button("Export…", self.export_requested.emit)
        self.form.tools.insertWidget(1, self.summary)
        for each in (self.order, self.change, self.export):
            self.form.tools.addWidget(each)
        self.lines = KwicTable(scheme)
        self.lines.order_chosen.connect(self._choose_order)
        self.texts = TableView(
            "Matches in each text", [Column("Text"), Column("Matches", 76, RIGHT)]
        )
        self._text_ids: list[int | None] = []
        split = QSplitter(childrenCollapsible=True)
        split.addWidget(self.lines)
        split.addWidget(self.texts)
        split.setStretchFactor(0, 1)
        split.setSizes([1000, 190])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addWidget(self.form)
        column.addWidget(split, 1)
        self.setFocusProxy(self.form)
        self.show_nothing(INVITATION)

    @property
    def text_id(self) -> int | None:
        """The text to which the lines are narrowed."""
        return self._text_ids[self.texts.row] if self.texts.row >= 0 else None

    def show_counts(self, counts: Mapping[int, int], titles: Mapping[int, str], stay: bool) -> None:
        chosen = self.text_id if stay and self.text_id in counts else None
        ids = self._text_ids = [None, *sorted(counts, key=counts.__getitem__, reverse=True)]
        total = sum(counts.values())

        def cells(row: int) -> tuple[str, int]:
            key = ids[row]
            return ("All texts", total) if key is None else (titles.get(key, ""), counts[key])

        self.texts.fill(len(ids) * bool(counts), cells, row=ids.index(chosen), stay=stay)
        for each in (self.change, self.export):
            each.setEnabled(bool(counts))

    def show_nothing(self, message: str) -> None:
        self.show_counts({}, {}, stay=False)
        self.summary.clear()
        self.lines.clear(message)

    def _choose_order(self, order: Order) -> None:
        self.order.setCurrentIndex(self.order.findData(order.value))


class ConsistencyPane(QWidget):
    check_requested = Signal()
    take_requested = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self.whose = QComboBox()
        self.whose.setAccessibleName("Whose analyses to check")
        self.whose.addItems(["Everyone’s analyses", "My analyses"])
        self.check = button("Check", self.check_requested.emit, "primary")
        self.take = button("Take the Other Analysis", self.take_requested.emit)
        self.take.setEnabled(False)
        self.summary = label("", "muted")
        self.detail = label(wrap=True)
        self.lines = KwicTable(scheme, "What may be wrong")
        self.lines.setColumnWidth(self.lines.rows.columnCount() - 1, 400)
        self.lines.clear(
            "Press Check to find possible mistakes. It lists words whose analysis differs from "
            "that of the same word in a similar context, or from a confident suggestion.\nThe "
            "most likely mistakes come first."
        )
        tools = QHBoxLayout()
        tools.addWidget(self.whose)
        tools.addWidget(self.check)
        tools.addWidget(self.summary, 1)
        tools.addWidget(self.take)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addLayout(tools)
        column.addWidget(self.lines, 1)
        column.addWidget(self.detail)


class ConcordanceView(Page):
    def __init__(self, scheme: Scheme) -> None:
        super().__init__("Concordance")
        self.subtitle.hide()
        self.search = SearchPane(scheme)
        self.consistency = ConsistencyPane(scheme)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.search, "Search")
        self.tabs.addTab(self.consistency, "Consistency")
        self.body.addWidget(self.tabs, 1)
        self.setFocusProxy(self.search)
