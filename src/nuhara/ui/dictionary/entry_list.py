"""Entries in alphabetical order, narrowed by what is typed."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from nuhara.corpus.dictionary.entry import EntryId
from nuhara.corpus.search.entry_usage import UsageCounts, narrow
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.term_row import text_field
from nuhara.ui.widgets.controls import counted
from nuhara.ui.widgets.table import RIGHT, Cells, Column, TableView

_SHOWN = ("All entries", "In the texts", "With decided words", "Without a meaning")
_COLUMNS = (
    Column("Headword", 120, RIGHT),
    Column("Category", 80),
    Column("Meaning"),
    Column("Words", 64, RIGHT),
)
_WORDS = 3


class EntryList(QWidget):
    chosen = Signal()
    """Another entry, or none, is the current one."""

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self._all: Sequence[UsageCounts] = ()
        self._listed: Sequence[UsageCounts] = ()
        self.headword = text_field(scheme, "Find a headword or root")
        self.headword.setPlaceholderText("Headword or root")
        self.meaning = QLineEdit(placeholderText="Meaning", clearButtonEnabled=True)
        self.meaning.setAccessibleName("Find a meaning")
        self.meaning.setMinimumHeight(self.headword.sizeHint().height())
        self.shown = QComboBox()
        self.shown.setAccessibleName("Which entries")
        self.shown.addItems(_SHOWN)
        self.order = QComboBox()
        self.order.setAccessibleName("Order")
        self.order.addItems(["Alphabetical", "Commonest first"])
        self.table = TableView("Entries", _COLUMNS, 36)
        self.table.row_changed.connect(self.chosen)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        for signal in (self.headword.textChanged, self.meaning.textChanged):
            signal.connect(self._narrow)
        for choice in (self.shown, self.order):
            choice.currentIndexChanged.connect(self._narrow)
        for field in (self.headword, self.meaning):
            field.returnPressed.connect(self.table.setFocus)
        finding = QHBoxLayout()
        finding.addWidget(self.headword, 1)
        finding.addWidget(self.meaning, 1)
        choosing = QHBoxLayout()
        choosing.addWidget(self.shown, 1)
        choosing.addWidget(self.order, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(finding)
        column.addWidget(self.table, 1)
        column.addLayout(choosing)
        self.setFocusProxy(self.headword)

    @property
    def current(self) -> UsageCounts | None:
        return self._listed[self.table.row] if self.table.row >= 0 else None

    @property
    def tally(self) -> str:
        """How many entries are listed, and of how many."""
        whole = counted(len(self._all), "entry", "entries")
        return whole if len(self._listed) == len(self._all) else f"{len(self._listed):,} of {whole}"

    def fill(self, uses: Sequence[UsageCounts], wanted: EntryId | None = None) -> None:
        """The current entry stays, unless another is wanted."""
        self._all = uses
        if wanted:
            for field in (self.headword, self.meaning):
                field.clear()
            self.shown.setCurrentIndex(0)
        self._arrange(wanted or (self.current.entry.id if self.current else None), stay=not wanted)

    def _narrow(self) -> None:
        self._arrange(None, stay=False)

    def _sort(self, column: int) -> None:
        self.order.setCurrentIndex(column == _WORDS)

    def _arrange(self, wanted: EntryId | None, stay: bool) -> None:
        which = self.shown.currentIndex()
        listed = [
            use
            for use in narrow(self._all, self.headword.text(), self.meaning.text())
            if not which or (use.words, use.decided, not use.entry.glosses)[which - 1]
        ]
        if self.order.currentIndex():
            listed.sort(key=lambda use: -use.words)
        self._listed = listed
        at = next((n for n, use in enumerate(listed) if use.entry.id == wanted), 0) if wanted else 0
        self.table.set_placeholder("No entry matches." if self._all else "No entries yet.")
        self.table.fill(len(listed), self._cells, row=at, stay=stay)
        self.table.scrollTo(self.table.currentIndex())
        self.chosen.emit()

    def _cells(self, row: int) -> Cells:
        use = self._listed[row]
        return use.entry.title, use.entry.category, use.entry.glosses, use.words or ""
