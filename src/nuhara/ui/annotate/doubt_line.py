"""A line beneath the text: what the word stands for, and why it is doubted."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from nuhara.morph.script import for_display
from nuhara.ui.annotate.key_bindings import EXPAND_WORD, key_name
from nuhara.ui.keyboard import SyriacLineEdit
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import OneLine, label
from nuhara.ui.widgets.dialogs import Dialog


class DoubtLine(QWidget):
    """It keeps its height when it has nothing to say, so that the text does not move."""

    expansion_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.reason = styled(OneLine(), "doubt")
        self.reason.setAccessibleName("Why the word is doubted")
        self._caption = label("", "muted")
        self.expansion = styled(QPushButton(), "flat")
        self.expansion.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.expansion.setObjectName("inlineButton")
        self.expansion.setToolTip(f"Type the full word ({key_name(EXPAND_WORD)})")
        self.expansion.clicked.connect(self.expansion_requested)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 8, 0)
        row.setSpacing(4)
        for each in (self._caption, self.expansion):
            row.addWidget(each)
            each.hide()
        row.addWidget(self.reason, 1)
        fonts().changed.connect(self._follow_fonts)
        self._follow_fonts()

    def show_word(self, expansion: str, reason: str) -> None:
        self.reason.setText(reason)
        self._caption.setText("The number" if expansion.isdigit() else "Stands for")
        self.expansion.setText(for_display(expansion))
        self._caption.setVisible(bool(expansion))
        self.expansion.setVisible(bool(expansion))

    def _follow_fonts(self) -> None:
        self.expansion.setFont(fonts().syriac(14))
        self.setFixedHeight(round(self.fontMetrics().height() * 1.7))


class ExpansionDialog(Dialog):
    def __init__(self, parent: QWidget, expansion: str) -> None:
        words = "Type the word in full. The suggestions will follow it."
        super().__init__(parent, "What does this word stand for?", words)
        self.word = SyriacLineEdit(points=20)
        self.word.setAccessibleName("The full word")
        self.word.setText(expansion)
        self.body.addWidget(self.word)
        self.save = self.offer("Save")
        self.word.setFocus()
