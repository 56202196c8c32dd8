"""Choosing what to export, and learning first what the format cannot hold."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from nuhara.morph.tradition import Tradition
from nuhara.ui.widgets.dialogs import Dialog


class ExportDialog(Dialog):
    choice_changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        formats: Mapping[str, str],
        first_format: str,
        scopes: Sequence[str],
        authors: Sequence[str],
    ) -> None:
        super().__init__(
            parent,
            "Export",
            "Each word is exported with one analysis. The file shows whether it is a person's "
            "analysis or a suggestion that nobody has reviewed.",
        )
        self.setMinimumSize(600, 420)
        self._form = QFormLayout()
        self._form.setSpacing(10)
        self.scope = self._choice("&Texts", scopes)
        self.format = self._choice("&Format", list(formats.values()))
        self._format_names = list(formats)
        if first_format in formats:
            self.format.setCurrentIndex(self._format_names.index(first_format))
        added = (f"Add {each.capitalize()} vowels" for each in Tradition)
        self.vowels = self._choice("&Vowels", ["As in the source", *added])
        self._authors = [None, *authors]
        whose = [
            "Gold if there is one, otherwise anyone's",
            *(f"Only {name}'s" for name in authors),
        ]
        self.author = self._choice("&Analyses", whose)
        self._form.setRowVisible(self.author, len(authors) > 1)
        self.body.addLayout(self._form)
        self.losses = self.add_details("", "What the format cannot hold")
        self.go = self.offer("Export…")
        for choice in (self.scope, self.format, self.author, self.vowels):
            choice.currentIndexChanged.connect(self.choice_changed)

    @property
    def format_name(self) -> str:
        return self._format_names[self.format.currentIndex()]

    @property
    def tradition(self) -> Tradition | None:
        return [None, *Tradition][self.vowels.currentIndex() * self.vowels.isEnabled()]

    @property
    def annotator(self) -> str | None:
        return self._authors[self.author.currentIndex()]

    def show_obstacle(self, words: str) -> None:
        self.losses.setPlainText(words)
        self.go.setEnabled(False)

    def show_losses(self, losses: Sequence[str]) -> None:
        listed = "".join(f"\n\n• {loss}" for loss in losses)
        self.losses.setPlainText(
            f"The project itself keeps everything.{listed}"
            if losses
            else "This format holds every word of these texts with its analysis."
        )
        self.go.setEnabled(True)

    def _choice(self, name: str, options: Sequence[str]) -> QComboBox:
        choice = QComboBox()
        choice.setAccessibleName(name.replace("&", ""))
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        choice.setMaxVisibleItems(16)
        choice.addItems(options)
        self._form.addRow(name, choice)
        return choice
