"""The button that says which texts are chosen, and opens the dialog that chooses them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton

from nuhara.corpus.analysis_text import isolated
from nuhara.corpus.search.subcorpus import CatalogueEntry, Subcorpus
from nuhara.ui.concordance.subcorpus_dialog import SubcorpusDialog
from nuhara.ui.theme.icons import icon
from nuhara.ui.widgets.controls import counted, plain_tip

_WIDEST = 240


class SubcorpusButton(QPushButton):
    changed = Signal()

    def __init__(self, lead: str, whole: str, heading: str) -> None:
        """`lead` begins its text, `whole` ends it while nothing is chosen."""
        super().__init__(icon("texts"), f"{lead} {whole}…")
        self._lead, self._whole, self._heading = lead, whole, heading
        self._catalogue: Sequence[CatalogueEntry] = ()
        self.subcorpus = Subcorpus()
        self.text_ids: frozenset[int] | None = None
        self.description = ""
        """Empty while nothing is chosen."""
        self.setEnabled(False)
        self.clicked.connect(self._ask)

    def set_catalogue(self, catalogue: Sequence[CatalogueEntry]) -> None:
        """A text that is added, or whose header is edited, joins or leaves the subcorpus."""
        self._catalogue = catalogue
        self.setEnabled(True)
        self.choose(self.subcorpus)

    def choose(self, subcorpus: Subcorpus) -> None:
        self.subcorpus, before = subcorpus, self.text_ids
        self.text_ids, self.description, shown = None, "", self._whole
        if not subcorpus.is_whole:
            self.text_ids = frozenset(text.id for text in self._catalogue if subcorpus.has(text))
            self.description = subcorpus.describe(self._catalogue)
            shown = self.fontMetrics().elidedText(
                self.description, Qt.TextElideMode.ElideMiddle, _WIDEST
            )
            shown = f"{isolated(shown)} ({counted(len(self.text_ids), 'text')})"
        self.setText(f"{self._lead} {shown}…".replace("&", "&&"))
        self.setToolTip(plain_tip(self.description or "Choose texts by author, date or title"))
        if self.text_ids != before:
            self.changed.emit()

    def _ask(self) -> None:
        dialog = SubcorpusDialog(self.window(), self._heading, self._catalogue, self.subcorpus)
        dialog.chosen.connect(self.choose)
        dialog.open()
