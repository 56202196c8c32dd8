"""Asking for new wording, for a note, and whether to take a corrected edition."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.term_row import text_field
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.table import RIGHT, Column, TableView

if TYPE_CHECKING:
    from nuhara.corpus.editing.corrected_edition import Comparison


class SubmitDialog(Dialog):
    """Stays open, with all that was typed, while the callback `on_submit` raises an error."""

    def __init__(self, parent: QWidget, heading: str, words: str, yes: str) -> None:
        super().__init__(parent, heading, words)
        self.on_submit: Callable[[], object] = lambda: None
        self.refusal = label("", "error", wrap=True)
        self.offer(yes)

    def add_wording(self, scheme: Scheme, name: str, text: str = "") -> QLineEdit:
        field = text_field(scheme, name, 20)
        field.setText(text)
        self.body.addWidget(label(name, "muted"))
        self.body.addWidget(field)
        if self.focusWidget() is None:
            field.setFocus()
        # Room for the keyboard that floats under the field.
        self.setMinimumSize(680, 440 if scheme.right_to_left else 0)
        return field

    def add_note(self, text: str) -> QPlainTextEdit:
        note = self.add_details(text, "Note")
        note.setReadOnly(False)
        note.setFocus()
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)
        return note

    def run(self, on_submit: Callable[[], object]) -> None:
        self.on_submit = on_submit
        self.body.addWidget(self.refusal)
        self.body.addStretch()
        self.open()
        if isinstance(field := self.focusWidget(), QLineEdit):
            # Qt selects it all, and the first key would replace the word that was to be mended.
            QTimer.singleShot(0, field, field.deselect)

    def accept(self) -> None:
        try:
            self.on_submit()
        except NuharaError as error:
            self.refusal.setText(str(error))
        else:
            super().accept()


def edition_dialog(parent: QWidget, title: str, comparison: "Comparison") -> Dialog:
    words = (
        f"{comparison.summary()}\nThe other words keep their analyses. Undo reverses the change."
    )
    dialog = Dialog(parent, f"Replace {title} with the corrected edition?", words)
    dialog.setMinimumSize(640, 520)
    examples = comparison.examples
    columns = [
        Column("Change", 90),
        Column("Was", align=RIGHT),
        Column("Becomes", align=RIGHT),
        Column("Reference", 150),
    ]
    table = TableView("The first differences", columns, 36)
    table.set_placeholder("The words are the same. Punctuation, references or markup may differ.")

    def cells(row: int) -> tuple[str, str, str, str]:
        old, new, reference = examples[row]
        return "changed" if old and new else "deleted" if old else "inserted", old, new, reference

    table.fill(len(examples), cells)
    dialog.body.addWidget(table)
    dialog.offer("Import Edition")
    return dialog
