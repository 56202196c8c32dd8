"""Says in the lens that meanings are not loaded, and offers to get them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from nuhara.corpus.sources.catalogue import MEANINGS, SEDRA, Corpus
from nuhara.ui.widgets.controls import button, label, plain_tip


class MissingMeaningsNotice(QWidget):
    download_requested = Signal()
    terms_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = label("", "muted", wrap=True)
        self.download = button("Get Meanings", self.download_requested.emit)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.linkActivated.connect(self.terms_requested)
        line = QHBoxLayout(self)
        line.setContentsMargins(10, 2, 4, 2)
        line.addWidget(self.text, 1)
        line.addWidget(self.download)
        for each in (self.text, self.download):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_missing(self, missing: Sequence[Corpus]) -> None:
        which = "Meanings" if len(missing) == len(MEANINGS) else "Some meanings"
        has_terms = any(corpus.name == SEDRA for corpus in missing)
        terms = "For personal and academic use" if has_terms else "Terms"
        self.text.setText(f'{which} are not loaded.<br><a href="#">{terms}</a>')
        size = sum(corpus.size for corpus in missing) / 1e6
        about = (f"{corpus.title}. {corpus.terms}" for corpus in missing)
        tip = "\n\n".join([f"Download {size:.0f} MB from GitHub, on these terms.", *about])
        self.download.setToolTip(plain_tip(tip))
        self.setVisible(bool(missing))
