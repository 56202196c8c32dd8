"""The Concordance view: a tab each for searching, the consistency report and parallels."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.kwic_table import KwicTable
from nuhara.ui.concordance.parallels_pane import ParallelsPane
from nuhara.ui.concordance.search_pane import SearchPane
from nuhara.ui.concordance.subcorpus_button import SubcorpusButton
from nuhara.ui.widgets.controls import Page, button, label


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
    def __init__(self, scheme: Scheme, search: SearchPane) -> None:
        super().__init__("Concordance")
        self.subtitle.hide()
        self.subcorpus = SubcorpusButton("In", "all texts", "Search in")
        self.tools.addWidget(self.subcorpus)
        self.search = search
        self.consistency = ConsistencyPane(scheme)
        self.parallels = ParallelsPane(scheme)
        self.subcorpus.changed.connect(self._follow_subcorpus)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.search, "Search")
        self.tabs.addTab(self.consistency, "Consistency")
        self.tabs.addTab(self.parallels, "Parallels")
        self.tabs.currentChanged.connect(self._offer_subcorpus)
        self.body.addWidget(self.tabs, 1)
        self.setFocusProxy(self.search)

    def _offer_subcorpus(self) -> None:
        """Consistency is checked across all texts."""
        self.subcorpus.setVisible(self.tabs.currentWidget() is not self.consistency)

    def _follow_subcorpus(self) -> None:
        self.parallels.set_text_ids(self.subcorpus.text_ids)
