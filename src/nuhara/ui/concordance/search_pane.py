"""The Search tab: the form, and what it finds as lines or as a table of counts."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from nuhara.corpus.search.counts import COUNT, UNREVIEWED, Cell, Counts, Kind
from nuhara.corpus.search.hits import Order
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.count_table import CountTable
from nuhara.ui.concordance.counts_panel import CountsPanel
from nuhara.ui.concordance.kwic_table import KwicTable
from nuhara.ui.concordance.search_form import SearchForm
from nuhara.ui.widgets.controls import OneLine, button

_ORDERS = {
    Order.TEXT: "In the order of the texts",
    Order.WORD: "By the match",
    Order.BEFORE: "By the words before",
    Order.AFTER: "By the words after",
}
_VIEWS = {
    None: ("Lines", "Each match in its context"),
    Kind.COUNTS: ("Counts", "The matches counted by any field. With no search, a frequency list"),
    Kind.COLLOCATES: ("Collocates", "The words that are unusually frequent near the matches"),
    Kind.KEYWORDS: ("Keywords", "What is more frequent in the chosen texts than in others"),
}
_SHARES = [910, 300]
_ROOM_FOR_TEXTS = 1600
"""On a narrower screen, the list of texts would leave only three words of context."""
INVITATION = (
    "Type a word, a headword or a root, or choose tags.\n"
    "* stands for any letters and ? for one. Click a line to open its word.\n"
    "For a frequency list, press Counts."
)


class SearchPane(QWidget):
    view_chosen = Signal()
    export_requested = Signal()
    change_requested = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self.kind: Kind | None = None
        """Of the table on show, or None for the lines."""
        self._opened_from: Kind | None = None
        self.form = SearchForm(scheme)
        # Not a button group, of which the Tab key would reach only one.
        self._views: dict[Kind | None, QPushButton] = {}
        for kind, (text, tip) in _VIEWS.items():
            view = self._views[kind] = button(text, partial(self._choose_view, kind))
            view.setCheckable(True)
            view.setToolTip(tip)
        self.order = QComboBox()
        self.order.setAccessibleName("Order")
        for value, text in _ORDERS.items():
            self.order.addItem(text, value.value)
        self.summary = OneLine()
        self.back = button("", lambda: self._choose_view(self._opened_from), "flat")
        self.change = button("Correct These…", self.change_requested.emit)
        self.export = button("Export…", self.export_requested.emit)
        self.lines = KwicTable(scheme)
        self.lines.order_chosen.connect(self._choose_order)
        self.texts = CountTable("Matches in each text", "All texts", brief=True)
        self.lists_texts = QCheckBox("List the texts")
        self.lists_texts.setChecked(self.screen().size().width() >= _ROOM_FOR_TEXTS)
        self.lists_texts.toggled.connect(self._list_texts)
        self.counts = CountsPanel(scheme)
        self._pages, self._split = QStackedWidget(), QSplitter(childrenCollapsible=False)
        self._lay_out()
        self.texts.setVisible(self.lists_texts.isChecked())
        self.setFocusProxy(self.form)
        self.show_view(None)
        self.show_nothing(INVITATION)

    def _lay_out(self) -> None:
        split = self._split
        split.addWidget(self.lines)
        split.addWidget(self.texts)
        split.setStretchFactor(0, 1)
        split.setSizes(_SHARES)
        self._pages.addWidget(split)
        self._pages.addWidget(self.counts)
        tools, found = QHBoxLayout(), QHBoxLayout()
        for view in self._views.values():
            tools.addWidget(view)
        tools.addWidget(self.counts.controls)
        tools.addStretch()
        for each in (self.order, self.change, self.export):
            tools.addWidget(each)
        found.addWidget(self.back)
        found.addWidget(self.summary, 1)
        found.addWidget(self.lists_texts)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addWidget(self.form)
        column.addLayout(tools)
        column.addLayout(found)
        column.addWidget(self._pages, 1)

    def show_view(self, kind: Kind | None, opened_from: Kind | None = None) -> None:
        """Lines that were opened from a table have a way back to it."""
        self.kind, self._opened_from = kind, opened_from
        for own, view in self._views.items():
            view.setChecked(own is kind)
        self._pages.setCurrentIndex(kind is not None)
        self.counts.controls.setVisible(kind is not None)
        for each in (self.order, self.change, self.lists_texts):
            each.setVisible(kind is None)
        self.back.setVisible(opened_from is not None)
        self.back.setText(f"Back to the {_VIEWS[opened_from][0]}")
        self.back.setShortcut(QKeySequence(Qt.Key.Key_Escape))
        self.form.set_counts_nearby(kind is Kind.COLLOCATES or opened_from is Kind.COLLOCATES)
        if kind is not None:
            self.counts.set_kind(kind)

    def show_texts(self, counts: Counts, stay: bool) -> None:
        self.lines.short_title = counts.groupings[0].brief
        figures = [COUNT, UNREVIEWED] if counts.matches.unreviewed is not None else [COUNT]
        self.texts.show_counts(counts, ["Text"], figures, stay=stay)

    def allow_actions(self, allowed: bool) -> None:
        for each in (self.change, self.export):
            each.setEnabled(allowed)

    def show_nothing(self, message: str) -> None:
        self.summary.clear()
        self.allow_actions(False)
        if self.kind is None:
            self.texts.clear()
            self.lines.clear(message)
        else:
            self.counts.show_nothing(message)

    def _choose_view(self, kind: Kind | None) -> None:
        is_return = kind is not None and kind is self._opened_from
        self.show_view(kind)
        if is_return:
            self.counts.table.setFocus()
        self.view_chosen.emit()

    def _list_texts(self, is_listed: bool) -> None:
        """Lines are never narrowed by a list that is out of sight."""
        self.texts.setVisible(is_listed)
        if self.texts.counts is not None and self.texts.cell != Cell():
            self.texts.set_current(0, 0)
            self.texts.cell_chosen.emit(self.texts.cell)

    def _choose_order(self, order: Order) -> None:
        self.order.setCurrentIndex(self.order.findData(order.value))
