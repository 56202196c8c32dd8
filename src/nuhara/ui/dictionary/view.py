"""The Dictionary view."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from nuhara.corpus.search.entry_usage import AttestedInflection
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.kwic_table import KwicTable
from nuhara.ui.dictionary.entry_card import EntryCard
from nuhara.ui.dictionary.entry_list import EntryList
from nuhara.ui.widgets.controls import Page, button, label
from nuhara.ui.widgets.table import RIGHT, Cells, Column, TableView

_UNUSED = "No word in the texts refers to this entry."
_NO_ENTRY = (
    "Every headword in your texts gets an entry, with its forms and occurrences.\n"
    "To add one that is in no text, press New Entry."
)


class DictionaryView(Page):
    add_requested = Signal()
    glossary_requested = Signal()
    sources_requested = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__("Dictionary")
        self._attested: Sequence[AttestedInflection] = ()
        self.sources = button("", self.sources_requested.emit)
        self.tools.addWidget(self.sources)
        self.tools.addWidget(button("Import a Glossary…", self.glossary_requested.emit))
        self.tools.addWidget(button("New Entry…", self.add_requested.emit, "primary"))
        self.entries = EntryList(scheme)
        self.entries.table.set_placeholder("Reading the texts…")
        self.entries.chosen.connect(self._show_tally)
        self.card = EntryCard(scheme)
        self.card.hide()
        columns = [
            Column("Attested form", 130, RIGHT),
            Column("Tags"),
            Column("Decided", 80, RIGHT),
            Column("Words", 80, RIGHT),
        ]
        self.forms = TableView("Attested forms", columns, 32)
        self.lines = KwicTable(scheme)
        self.lines.show_briefly()
        self._usage = QSplitter(Qt.Orientation.Vertical)
        self._usage.addWidget(self.forms)
        self._usage.addWidget(self.lines)
        self._usage.setSizes([200, 300])
        self._usage.hide()
        self.instead = label("", "muted", wrap=True)
        self.instead.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.instead.setMargin(40)
        detail = QWidget()
        column = QVBoxLayout(detail)
        column.setContentsMargins(6, 0, 0, 0)
        column.addWidget(self.card)
        column.addWidget(self._usage, 1)
        column.addWidget(self.instead, 1)
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(self.entries)
        split.addWidget(detail)
        split.setStretchFactor(1, 1)
        split.setSizes([430, 720])
        self.credit = label("", "muted", wrap=True)
        self.body.addWidget(split, 1)
        self.body.addWidget(self.credit)
        self.setFocusProxy(self.entries)

    @property
    def attested(self) -> AttestedInflection | None:
        """The form to which the occurrences are narrowed."""
        return self._attested[self.forms.row - 1] if self.forms.row > 0 else None

    def show_sources(self, credit: str, *, is_complete: bool) -> None:
        getting = "Get More Meanings…" if credit else "Get Meanings…"
        self.sources.setText("Sources and Terms" if is_complete else getting)
        self.credit.setText(credit)
        self.credit.setVisible(bool(credit))

    def show_forms(self, attested: Sequence[AttestedInflection], stay: bool) -> None:
        self._attested = attested
        total = ("", "All forms", sum(a.decided for a in attested), sum(a.words for a in attested))

        def cells(row: int) -> Cells:
            each = attested[row - 1]
            return (each.form, each.tags, each.decided, each.words) if row else total

        self._usage.setVisible(bool(attested))
        self.instead.setVisible(not attested)
        self.instead.setText(_UNUSED if self.card.entry else _NO_ENTRY)
        row = max(self.forms.row, 0) if stay else 0
        self.forms.fill(len(attested) + bool(attested), cells, row=row, stay=stay)

    def _show_tally(self) -> None:
        self.subtitle.setText(self.entries.tally)
