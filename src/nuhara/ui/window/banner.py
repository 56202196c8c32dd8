"""A message above the views. It takes no keys, so typing cannot dismiss it unread."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from nuhara.ui.widgets.controls import button, label


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words = label("", "notice", wrap=True)
        self.words.setAccessibleName("Notice")
        close = button("Close", self.hide, "flat")
        close.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row = QHBoxLayout(self)
        row.addWidget(self.words, 1)
        row.addWidget(close)
        self.hide()

    def add(self, words: str) -> None:
        """Beneath any that are still on show."""
        shown = [] if self.isHidden() else self.words.text().split("\n")
        self.words.setText("\n".join(dict.fromkeys([*shown, words])))
        self.show()
