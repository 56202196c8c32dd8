"""Correcting a word's vowels, a letter at a time. Its letters cannot be changed here."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from nuhara.morph import letter_marks
from nuhara.morph.letter_marks import OTHER_MARKS
from nuhara.morph.script import consonants
from nuhara.ui.annotate.key_bindings import typed_letter
from nuhara.ui.annotate.paint_helpers import box, smooth_painter, zoomed
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

_STEPS = {Qt.Key.Key_Left: 1, Qt.Key.Key_Space: 1, Qt.Key.Key_Right: -1}
_KEYS = {"ā": "A", "ē": "E", "seyame": ":", "hard": "h", "soft": "s", "silent": "-"}
"""Any other mark's key is its name."""
_CARRIERS = {"\u073c": {"i": "ܝ", "u": "ܘ"}, "\u073f": {"o": "ܘ"}}
"""These stand on a vowel letter."""
_HELP = (
    "Choose a letter with a click or the arrow keys. Then click its vowel, or press the key "
    "beneath it. Del clears the letter. The analysis will follow your vowels."
)


class PointedWord(QWidget):
    """A large word with one letter selected."""

    changed = Signal()

    def __init__(self, word: str, by_key: Mapping[str, str]) -> None:
        super().__init__()
        self.word, self.letter, self._by_key = word, 0, by_key
        self.setAccessibleName("The word's letters")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(round(zoomed(150)))

    def toggle(self, mark: str) -> None:
        self._show(letter_marks.toggle_mark(self.word, self.letter, mark), self.letter)

    def letter_rect(self, letter: int) -> QRectF:
        shaped, start = self._shaped(), letter_marks.letter_starts(self.word)[letter]
        cut = min(len(consonants(self.word[:start])), len(shaped.cuts) - 2)
        left, right = sorted(shaped.cuts[cut : cut + 2])
        return QRectF((self.width() - shaped.width) / 2 + left, 4, right - left, self.height() - 8)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text = Qt.Key(event.key()), event.text()
        if key in _STEPS:
            self._show(self.word, (self.letter + _STEPS[key]) % len(self._letters()))
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._show(letter_marks.with_marks(self.word, self.letter, ""), self.letter)
        elif letter_marks.is_mark(text):
            self.toggle(text)
        elif mark := self._by_key.get(typed_letter(event)):
            self.toggle(mark)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        def distance(letter: int) -> float:
            rect = self.letter_rect(letter)
            return abs(rect.center().x() - event.position().x()) - rect.width() / 2

        self._show(self.word, min(self._letters(), key=distance))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, shaped = theme().colours, self._shaped()
        with smooth_painter(self) as painter:
            box(painter, QRectF(self.rect()), colours.surface, colours.border)
            box(painter, self.letter_rect(self.letter), colours.selection, colours.accent)
            shaped.paint(painter, (self.width() - shaped.width) / 2, zoomed(96), colours.text)

    def _letters(self) -> range:
        return range(len(letter_marks.letter_starts(self.word)))

    def _shaped(self) -> Shaped:
        whole = shape(self.word, Face(48, True))
        return shape(self.word, Face(int(48 * min(1, (self.width() - 20) / whole.width)), True))

    def _show(self, word: str, letter: int) -> None:
        self.word, self.letter = word, letter
        self.setAccessibleDescription(f"{word}, letter {letter + 1}")
        self.update()
        self.changed.emit()


class VowelsDialog(Dialog):
    saved = Signal(str)
    """The pointed word, or nothing to go back to the suggested vowels."""

    def __init__(
        self, parent: QWidget, word: str, vowels: Mapping[str, str], *, is_own: bool
    ) -> None:
        super().__init__(parent, "Correct the vowels", _HELP)
        self.setMinimumWidth(round(zoomed(660)))
        marks = {**vowels, **OTHER_MARKS}
        self.pointed = PointedWord(word, {_KEYS.get(name, name): m for name, m in marks.items()})
        self.body.addWidget(self.pointed)
        self.marks: dict[str, QPushButton] = {}
        self._marks = marks
        row = QHBoxLayout()
        row.setSpacing(4)
        for name, mark in marks.items():
            row.addWidget(self._key(name, mark))
        self.body.addLayout(row)
        if is_own:
            self.add_button("Remove My Vowels").clicked.connect(self._remove)
        self.offer("Save")
        self.accepted.connect(lambda: self.saved.emit(self.pointed.word))
        self.pointed.changed.connect(self._tick)
        self.pointed.setFocus()
        self._tick()

    def _key(self, name: str, mark: str) -> QWidget:
        button = self.marks[name] = QPushButton(_CARRIERS.get(mark, {}).get(name, "ܒ") + mark)
        button.setFont(fonts().syriac(22))
        button.setStyleSheet("QPushButton { padding: 0; min-width: 50px; }")
        button.setAccessibleName(name)
        button.setCheckable(True)
        button.setAutoDefault(False)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._toggle, mark))
        key = QWidget()
        column = QVBoxLayout(key)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        centre = Qt.AlignmentFlag.AlignHCenter
        column.addWidget(label(name, "muted"), alignment=centre)
        column.addWidget(button)
        column.addWidget(label(_KEYS.get(name, name), "muted"), alignment=centre)
        return key

    def _toggle(self, mark: str, _checked: bool = False) -> None:
        self.pointed.toggle(mark)

    def _tick(self) -> None:
        present = letter_marks.marks_on(self.pointed.word, self.pointed.letter)
        for name, button in self.marks.items():
            button.setChecked(self._marks[name] in present)

    def _remove(self) -> None:
        self.saved.emit("")
        self.reject()
