"""Messages and questions. All of them show their words as plain text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import label

_WIDTH = 520
_Role = QDialogButtonBox.ButtonRole


class Dialog(QDialog):
    """A heading, a few words, the `body`, and buttons. It is deleted once it has closed."""

    def __init__(self, parent: QWidget | None, heading: str, words: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Nuhara")
        self.setAccessibleName(heading)
        self.setAccessibleDescription(words)
        self.setMinimumWidth(_WIDTH)
        self.heading = label(heading, "heading", wrap=True)
        self.words = label(words, wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body = QVBoxLayout()
        self.buttons = QDialogButtonBox()
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.setContentsMargins(22, 20, 22, 18)
        column.setSpacing(12)
        column.addWidget(self.heading)
        column.addWidget(self.words)
        column.addLayout(self.body, 1)
        column.addWidget(self.buttons)
        self.words.setVisible(bool(words))
        self.finished.connect(self.deleteLater)

    def offer(self, text: str, *, cancel: bool = True) -> QPushButton:
        """Add the button that accepts, and return it."""
        if cancel:
            self.buttons.addButton("Cancel", _Role.RejectRole)
        main = self.add_button(text, _Role.AcceptRole)
        main.setDefault(True)
        return styled(main, "primary")

    def default_to_cancel(self) -> None:
        """Make Enter cancel."""
        for button in self.buttons.buttons():
            if self.buttons.buttonRole(button) == _Role.RejectRole:
                button.setFocus()
                button.setProperty("default", True)

    def add_button(self, text: str, role: _Role = _Role.ActionRole) -> QPushButton:
        button = QPushButton(text)
        self.buttons.addButton(button, role)
        return button

    def add_details(self, text: str, name: str) -> QPlainTextEdit:
        details = QPlainTextEdit(text)
        details.setReadOnly(True)
        details.setTabChangesFocus(True)
        details.setAccessibleName(name)
        self.body.addWidget(details)
        return details

    def add_field(self, text: str, name: str) -> QLineEdit:
        field = QLineEdit(text)
        field.setAccessibleName(name)
        field.selectAll()
        self.body.addWidget(field)
        field.setFocus()
        return field

    def open(self) -> None:
        # Wrapped labels need their height worked out for the final width.
        width = max(self.minimumWidth(), self.width() if self.isVisible() else 0)
        self.resize(width, max(self.heightForWidth(width), self.minimumHeight()))
        super().open()


def message(parent: QWidget | None, heading: str, words: str) -> Dialog:
    dialog = Dialog(parent, heading, words)
    dialog.offer("OK", cancel=False)
    return dialog


def question(parent: QWidget | None, heading: str, words: str, yes: str) -> Dialog:
    dialog = Dialog(parent, heading, words)
    dialog.offer(yes)
    return dialog


def unexpected_error(parent: QWidget | None, details: str, log: str) -> Dialog:
    dialog = Dialog(
        parent,
        "Nuhara met an error that it did not expect",
        "The work that you finished is saved. If the window does not work properly, close it and "
        f"open it again. To report the error, copy the details below. "
        f"They are also in {log}.",
    )
    dialog.setMinimumSize(680, 420)
    shown = dialog.add_details(details, "Details of the error")
    shown.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    copy = dialog.add_button("Copy Details")
    copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    dialog.offer("Close", cancel=False).setFocus()
    return dialog
