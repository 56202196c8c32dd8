"""Asking for the author, date, source edition and licence of some texts."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from nuhara.corpus.document import METADATA_LABELS, Metadata
from nuhara.ui.widgets.dialogs import Dialog


class DetailsDialog(Dialog):
    def __init__(self, parent: QWidget, heading: str, present: Sequence[Metadata]) -> None:
        super().__init__(parent, heading, "These stay with the text, and go into its exports.")
        self.setMinimumWidth(680)
        self.fields: dict[str, QLineEdit] = {}
        self._shown: dict[str, str] = {}
        form = QFormLayout()
        for name, title in METADATA_LABELS.items():
            first, *others = {getattr(each, name) for each in present}
            self._shown[name] = "" if others else first
            field = self.fields[name] = QLineEdit(self._shown[name])
            field.setAccessibleName(title)
            field.setPlaceholderText(
                "The texts differ. Leave it empty to keep theirs." * bool(others)
            )
            field.setCursorPosition(0)
            form.addRow(title, field)
        self.body.addLayout(form)
        self.offer("Save")
        self.fields["author"].setFocus()

    def changes(self) -> dict[str, str]:
        typed = {name: field.text() for name, field in self.fields.items()}
        return {name: text for name, text in typed.items() if text != self._shown[name]}
