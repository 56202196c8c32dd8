"""The first page: three ways to a text."""

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import is_syriac
from nuhara.ui.keyboard.physical import is_command
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.icons import icon
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import button, label

_NAME = "ܢܘܼܗܵܪܵܐ"
_WIDTH = 900


class WelcomePage(QWidget):
    sample_requested = Signal()
    import_requested = Signal()
    corpora_requested = Signal()
    paste_requested = Signal()
    open_requested = Signal()
    manual_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Welcome")
        self._emblem = label(_NAME)
        self.pitch = label("", "muted", wrap=True)
        self.name = QLineEdit()
        self.name.setAccessibleName("Your name")
        self.name.setFixedWidth(240)
        self.place = label("", "muted", wrap=True)
        content = QWidget()
        content.setMaximumWidth(_WIDTH)
        column = QVBoxLayout(content)
        column.setSpacing(10)
        column.addStretch(2)
        column.addLayout(self._greeting())
        column.addSpacing(14)
        column.addLayout(self._name_row())
        column.addSpacing(10)
        column.addLayout(self._cards())
        column.addLayout(self._links())
        column.addStretch(3)
        column.addWidget(self.place)
        centred = QHBoxLayout(self)
        centred.addStretch()
        centred.addWidget(content, 100)
        centred.addStretch()
        self._follow_fonts()
        fonts().changed.connect(self._follow_fonts)

    def show_task(self, scheme: Scheme) -> None:
        """The sample and the corpora are Syriac, so of no use to a task in another script."""
        self.pitch.setText(
            "Nuhara analyses every word of a Syriac text. You review and correct the analyses."
            if is_syriac(scheme)
            else f"{scheme.title}: bring a text and annotate it. Suggestions learn from your work."
        )
        for way in (self.sample, self._corpora):
            if card := way.parentWidget():
                card.setVisible(scheme.right_to_left)
        self.setFocusProxy(self.sample if scheme.right_to_left else self._own)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A newcomer begins by typing a name, whose first space would else press a button."""
        if event.text().isalpha() and not is_command(event) and self.name.isEnabled():
            self.name.setFocus()
            self.name.selectAll()
            self.name.insert(event.text())
        else:
            super().keyPressEvent(event)

    def _greeting(self) -> QHBoxLayout:
        words = QVBoxLayout()
        words.addStretch()
        words.addWidget(label("Welcome to Nuhara", "title"))
        words.addWidget(self.pitch)
        words.addStretch()
        row = QHBoxLayout()
        row.setSpacing(16)
        row.addWidget(_picture("nuhara", 60))
        row.addLayout(words, 1)
        row.addWidget(self._emblem)
        return row

    def _name_row(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(10)
        row.addWidget(label("Your name"))
        row.addWidget(self.name)
        row.addWidget(label("Your analyses are saved under this name.", "muted"), 1)
        return row

    def _cards(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(14)
        self.sample = _card(
            row,
            ("annotate", "Try the sample", "Open the Sample"),
            "Sixty short sentences to practise on. A language model composed them, and no scholar "
            "has reviewed them.",
            self.sample_requested,
        )
        styled(self.sample, "primary")
        self._own = _card(
            row,
            ("texts", "Bring your own text", "Import a Text…"),
            "Plain text, Word, TEI or a word table, with or without vowels. You can also drop a "
            "file on this window.",
            self.import_requested,
        )
        self._corpora = _card(
            row,
            ("download", "Use the public corpora", "Get the Corpora…"),
            "Hundreds of texts of the Digital Syriac Corpus, the analysed New Testament, and "
            "SEDRA's English meanings.",
            self.corpora_requested,
        )
        return row

    def _links(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addStretch()
        row.addWidget(button("Paste a Text…", self.paste_requested.emit, "flat"))
        row.addWidget(button("Open a Project…", self.open_requested.emit, "flat"))
        row.addWidget(button("Read the Manual", self.manual_requested.emit, "flat"))
        row.addStretch()
        return row

    def _follow_fonts(self) -> None:
        self._emblem.setFont(fonts().syriac(40 / fonts().zoom))


def _card(
    row: QHBoxLayout, names: tuple[str, str, str], words: str, signal: SignalInstance
) -> QPushButton:
    picture, heading, action = names
    card = styled(QFrame(), "card")
    column = QVBoxLayout(card)
    column.setContentsMargins(20, 20, 20, 20)
    column.setSpacing(10)
    column.addWidget(_picture(picture, 30))
    column.addWidget(label(heading, "heading"))
    column.addWidget(label(words, "muted", wrap=True), 1, Qt.AlignmentFlag.AlignTop)
    choice = button(action, signal.emit)
    choice.setAutoDefault(True)
    column.addWidget(choice)
    row.addWidget(card, 1)
    return choice


def _picture(name: str, size: int) -> QLabel:
    picture = QLabel()
    picture.setPixmap(icon(name).pixmap(size))
    return picture
