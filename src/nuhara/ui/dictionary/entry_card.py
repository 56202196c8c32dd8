"""One entry, to read and to change. A field is saved when the cursor leaves it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QHBoxLayout, QLineEdit

from nuhara.corpus.dictionary.entry import CATEGORY, Entry
from nuhara.corpus.dictionary.links import CAL, SEDRA_IV, links_of
from nuhara.corpus.search.entry_usage import UsageCounts
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import for_display
from nuhara.ui.concordance.term_row import text_field
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import button, counted, label

_ORIGINS = {
    "project": "written in this project",
    "sedra": "from SEDRA",
    "etcbc": "from the ETCBC",
    "texts": "from the analyses",
}


class EntryCard(QFrame):
    edited = Signal(object)
    """The entry as it now reads."""
    merge_requested = Signal()
    forget_requested = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        styled(self, "card")
        self.entry: Entry | None = None
        self.title, self.about = label(), label("", "muted", wrap=True)
        self.merge = button("Merge Into…", self.merge_requested.emit, "flat")
        self.forget = button("Remove", self.forget_requested.emit, "flat")
        self.links = {
            name: button(name, partial(self._open, name), "flat") for name in (SEDRA_IV, CAL)
        }
        self.fields = {
            "vocalised": text_field(scheme, "Vocalised form"),
            "root": text_field(scheme, "Root"),
            "glosses": QLineEdit(
                placeholderText="Separate meanings with semicolons: perish; aphel: destroy; lose"
            ),
            "note": QLineEdit(),
        }
        self.category = QComboBox()
        self.category.setAccessibleName("Category")
        for value in ("", *(scheme[CATEGORY].values if CATEGORY in scheme else ())):
            self.category.addItem(value, value)
        self.category.activated.connect(self.save)
        head = QHBoxLayout()
        head.setSpacing(14)
        for widget, stretch in (
            (self.title, 0),
            (self.about, 1),
            *((link, 0) for link in self.links.values()),
            (self.merge, 0),
            (self.forget, 0),
        ):
            head.addWidget(widget, stretch)
        grid = QGridLayout(self)
        grid.setContentsMargins(16, 8, 16, 14)
        grid.addLayout(head, 0, 0, 1, 6)
        for text, field, row, column, span in (
            ("Vocalised", self.fields["vocalised"], 1, 0, 1),
            ("Root", self.fields["root"], 1, 2, 1),
            ("Category", self.category, 1, 4, 1),
            ("Meanings", self.fields["glosses"], 2, 0, 5),
            ("Note", self.fields["note"], 3, 0, 5),
        ):
            field.setAccessibleName(text)
            grid.addWidget(label(text, "muted"), row, column)
            grid.addWidget(field, row, column + 1, 1, span)
        for each in self.fields.values():
            each.editingFinished.connect(self.save)
        self._follow_fonts()
        fonts().changed.connect(self._follow_fonts)

    def show_use(self, use: UsageCounts | None, homographs: int) -> None:
        former, entry = self.entry, use.entry if use else None
        if former and (entry is None or entry.id != former.id):
            self.save()
        self.entry = entry
        self.setVisible(use is not None)
        if use is None or entry is None:
            return
        self.title.setText(for_display(entry.title))
        facts = [f"{counted(use.words, 'word')}, {use.decided:,} decided", _ORIGINS[entry.origin]]
        if entry.is_from_sedra and entry.origin == "project":
            facts[1] = "from SEDRA, changed in this project"
        if entry.source and entry.source not in facts[1]:
            facts.append(f"meanings from {entry.source}")
        if homographs > 1:
            facts.append(f"one of {homographs} homographs")
        self.about.setText(" · ".join(facts))
        addresses = dict(links_of(entry))
        for name, link in self.links.items():
            link.setVisible(name in addresses)
            link.setToolTip(f"Open this word in {name}, in your web browser")
        self.forget.setText("Restore SEDRA’s" if entry.is_from_sedra else "Remove")
        self.forget.setVisible(entry.origin == "project")
        for name, field in self.fields.items():
            # What is being typed outlasts the refresh that follows the last field's save.
            if not (field.isModified() and former and former.id == entry.id):
                field.setText(getattr(entry, name))
                field.setCursorPosition(0)
        if self.category.findData(entry.category) < 0:
            self.category.addItem(entry.category, entry.category)
        self.category.setCurrentIndex(self.category.findData(entry.category))

    def save(self) -> None:
        if self.entry is None:
            return
        typed = {
            name: field.text().strip() for name, field in self.fields.items() if field.isModified()
        }
        for field in self.fields.values():
            field.setModified(False)
        entry = replace(self.entry, **typed, category=self.category.currentData())  # type: ignore[arg-type]
        if entry != self.entry:
            self.entry = entry
            self.edited.emit(entry)

    def _open(self, lexicon: str) -> None:
        if self.entry:
            QDesktopServices.openUrl(dict(links_of(self.entry))[lexicon])

    def _follow_fonts(self) -> None:
        self.title.setFont(fonts().syriac(26))
