"""Getting the public corpora, and choosing texts among them."""

from collections.abc import Collection, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from nuhara.corpus.sources.catalogue import Corpus
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.searchable_table import SearchableTable
from nuhara.ui.widgets.table import Column


class CorporaDialog(Dialog):
    folder_requested = Signal()

    def __init__(
        self, parent: QWidget, corpora: Sequence[Corpus], present: Collection[str]
    ) -> None:
        super().__init__(
            parent,
            "Get the public corpora",
            "Nuhara downloads them from their publishers on GitHub, and checks each file. When "
            "you get a corpus, you accept its terms.",
        )
        self.setMinimumWidth(640)
        self.boxes: dict[str, QCheckBox] = {}
        self.body.setSpacing(3)
        for corpus in corpora:
            size = "already here" if corpus.name in present else f"{corpus.size / 1e6:.0f} MB"
            box = self.boxes[corpus.name] = QCheckBox(f"{corpus.title} ({size})")
            box.setChecked(corpus.name not in present or len(present) >= len(corpora))
            box.setAccessibleDescription(corpus.terms)
            box.toggled.connect(self._enable)
            terms = label(corpus.terms, "muted", wrap=True)
            terms.setContentsMargins(23, 0, 0, 12)
            self.body.addWidget(box)
            self.body.addWidget(terms)
        self._folder = self.add_button("Take from a Folder…")
        self._folder.clicked.connect(self.folder_requested)
        self._download = self.offer("Download")

    def chosen(self) -> list[str]:
        return [name for name, box in self.boxes.items() if box.isChecked()]

    def _enable(self) -> None:
        self._folder.setEnabled(bool(self.chosen()))
        self._download.setEnabled(bool(self.chosen()))


class CatalogueDialog(Dialog):
    def __init__(self, parent: QWidget, entries: Sequence[tuple[str, str, Path]]) -> None:
        super().__init__(parent, "Import from the public corpora", "Choose one text or several.")
        self.setMinimumSize(860, 580)
        self.listing = SearchableTable("public texts", [Column("Title"), Column("Author", 220)])
        self.listing.table.doubleClicked.connect(self.accept)
        self.body.addWidget(self.listing)
        self.more = self.add_button("Get the Corpora…")
        self._import = self.offer("Import")
        self.listing.selection_changed.connect(self._enable)
        self.listing.fill({path: (title, author) for title, author, path in entries})
        self.listing.search.setFocus()

    def _enable(self) -> None:
        self._import.setEnabled(bool(self.listing.selected()))
