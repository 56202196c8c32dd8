"""Choosing what to export, with a preview, and learning first what the format cannot hold."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, QRect, QSignalBlocker, QSize, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from nuhara.corpus.formats.writers import Writer
from nuhara.corpus.page_options import PageOptions
from nuhara.morph.tradition import Tradition
from nuhara.ui.texts.page_choices import PageChoices, add_choice
from nuhara.ui.texts.page_preview import PagePreview
from nuhara.ui.widgets.controls import scrolling
from nuhara.ui.widgets.dialogs import Dialog

_FILE_TYPES = {
    ".pdf": "PDF",
    ".docx": "Word document",
    ".html": "Web page",
    ".tex": "XeLaTeX source",
    ".xlsx": "Excel table",
    ".csv": "CSV table",
    ".tsv": "TSV table",
}
_SMALL, _WITH_PREVIEW = QSize(600, 420), QSize(1120, 690)
_CHOICES_WIDTH, _LOSSES_HEIGHT = 480, 84


class ExportDialog(Dialog):
    choice_changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        formats: Mapping[str, Writer],
        first_format: str,
        scopes: Sequence[str],
        authors: Sequence[str],
        pages: PageOptions,
        *,
        is_syriac: bool,
    ) -> None:
        super().__init__(
            parent,
            "Export",
            "Each word is exported with one analysis. The file shows whether it is a person's "
            "analysis or a suggestion that nobody has reviewed.",
        )
        self.setMinimumSize(_SMALL)
        self._formats, self._is_syriac = formats, is_syriac
        self._form = QFormLayout(choices := QWidget())
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(6)
        self.scope = self._choice("&Texts", scopes)
        self.format = self._choice("&Format", [each.title for each in formats.values()])
        if first_format in formats:
            self.format.setCurrentIndex(list(formats).index(first_format))
        self.file_type = self._choice("File t&ype", [])
        added = (f"Add {each.capitalize()} vowels" for each in Tradition)
        self.vowels = self._choice("&Vowels", ["As in the source", *added])
        self._authors = [None, *authors]
        whose = [
            "Gold if there is one, otherwise anyone's",
            *(f"Only {name}'s" for name in authors),
        ]
        self.author = self._choice("&Analyses", whose)
        self._form.setRowVisible(self.author, len(authors) > 1)
        self.pages = PageChoices(self._form, pages, is_syriac=is_syriac)
        self._choices = scrolling(choices)
        self._choices.setSizeAdjustPolicy(QScrollArea.SizeAdjustPolicy.AdjustToContents)
        self.losses = self.add_details("", "What the format cannot hold")
        self.preview = PagePreview()
        self._left, row = QVBoxLayout(), QHBoxLayout()
        self._left.addWidget(self._choices)
        self._left.addWidget(self.losses)
        row.setSpacing(18)
        row.addLayout(self._left)
        row.addWidget(self.preview, 1)
        self.body.addLayout(row)
        self.go = self.offer("Export…")
        self._show_format()
        self.format.currentIndexChanged.connect(self._show_format)
        for choice in (self.scope, self.format, self.file_type, self.author, self.vowels):
            choice.currentIndexChanged.connect(self.choice_changed)
        self.pages.changed.connect(self.choice_changed)

    @property
    def format_name(self) -> str:
        return list(self._formats)[self.format.currentIndex()]

    @property
    def extension(self) -> str:
        return str(self.file_type.currentData() or "")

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
        listed = "".join(f"\n• {loss}" for loss in losses)
        self.losses.setPlainText(
            f"The project itself keeps everything.{listed}"
            if losses
            else "This format holds every word of these texts with its analysis."
        )
        self.go.setEnabled(True)

    def open(self) -> None:
        super().open()
        self._fit_to_format()

    def _show_format(self) -> None:
        writer = self._formats[self.format_name]
        self.vowels.setEnabled(writer.takes_vowels and self._is_syriac)
        kinds = [each for each in writer.extensions if each in _FILE_TYPES] or writer.extensions[:1]
        with QSignalBlocker(self.file_type):
            self.file_type.clear()
            for extension in kinds:
                self.file_type.addItem(_FILE_TYPES.get(extension, extension), extension)
        self._form.setRowVisible(self.file_type, len(kinds) > 1)
        self.pages.offer(writer)
        if self.preview.isHidden() == bool(writer.page_options):
            self.preview.setVisible(bool(writer.page_options))
            self._fit_to_format()

    def _fit_to_format(self) -> None:
        """Only pages for readers have a preview, and so many choices that the losses give way."""
        has_preview, free = not self.preview.isHidden(), self.maximumSize()
        self._choices.setMinimumSize(
            _CHOICES_WIDTH, self._form.sizeHint().height() * (not has_preview)
        )
        self._choices.setMaximumWidth(_CHOICES_WIDTH if has_preview else free.width())
        self._left.setStretchFactor(self.losses, not has_preview)
        self.losses.setMaximumSize(QSize(_CHOICES_WIDTH, _LOSSES_HEIGHT) if has_preview else free)
        room = self.screen().availableGeometry()
        size = (_WITH_PREVIEW if has_preview else _SMALL).boundedTo(room.size() * 0.92)
        self.resize(size)
        if self.isVisible():
            place = QRect(QPoint(), size)
            place.moveCenter(room.center())
            self.setGeometry(place)

    def _choice(self, name: str, options: Sequence[str]) -> QComboBox:
        return add_choice(self._form, name, options)
