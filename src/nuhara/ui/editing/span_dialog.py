"""Choosing how far a span runs from the current word, and what it is."""

from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QRadioButton, QSpinBox, QWidget

from nuhara.corpus.document import Flag
from nuhara.corpus.editing.spans import SPAN_KINDS, SpanWord
from nuhara.morph.script import for_display
from nuhara.ui.editing.dialogs import SubmitDialog
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.widgets.controls import label

_SHOWN_AT_EACH_END = 8
_KINDS = list(SPAN_KINDS)


class SpanDialog(SubmitDialog):
    def __init__(self, parent: QWidget, following: Sequence[SpanWord], right_to_left: bool) -> None:
        hint = "Up and Down change the number of words. A letter chooses what they are."
        super().__init__(parent, "Mark these words", hint, "Mark")
        self._following = following
        self.preview = label(wrap=True)
        if right_to_left:
            self.preview.setFont(fonts().syriac())
            self.preview.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        self.preview.setMinimumHeight(3 * self.preview.fontMetrics().lineSpacing())
        self.length = QSpinBox(minimum=1, maximum=len(following), prefix="Words: ")
        self.length.setAccessibleName("Number of words")
        self.length.lineEdit().setReadOnly(True)  # so that letters reach their shortcuts
        self._kinds = QButtonGroup(self)
        row = QHBoxLayout()
        row.addWidget(self.length)
        for number, kind in enumerate(_KINDS):
            choice = QRadioButton(f"&{kind.capitalize()}")
            self._kinds.addButton(choice, number)
            QShortcut(QKeySequence(kind[0].upper()), self).activated.connect(choice.click)
            row.addWidget(choice)
        self.body.addWidget(self.preview)
        self.body.addLayout(row)
        self.unmark = self.add_button("&Remove the Mark")
        # On a span that is marked already, the dialog begins with that span.
        kind = next((each for each in _KINDS if each in following[0].flags), _KINDS[0])
        self._kinds.button(_KINDS.index(kind)).setChecked(True)
        self.length.setValue(len(list(takewhile(lambda word: kind in word.flags, following))))
        self.length.valueChanged.connect(self._show)
        self._kinds.idToggled.connect(self._show)
        self.length.setFocus()
        self._show()

    @property
    def kind(self) -> Flag:
        return _KINDS[self._kinds.checkedId()]

    @property
    def chosen(self) -> Sequence[SpanWord]:
        return self._following[: self.length.value()]

    def _show(self) -> None:
        shown = [f"{word.form}{word.after.strip()}" for word in self.chosen]
        if len(shown) > 2 * _SHOWN_AT_EACH_END:
            shown[_SHOWN_AT_EACH_END:-_SHOWN_AT_EACH_END] = ["…"]
        self.preview.setText(for_display(" ".join(shown)))
        self.unmark.setEnabled(any(self.kind in word.flags for word in self.chosen))
