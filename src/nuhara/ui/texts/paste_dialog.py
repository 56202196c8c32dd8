"""A look at pasted or dropped text before it becomes part of the project."""

from PySide6.QtWidgets import QWidget

from nuhara.morph.script import for_display
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.widgets.dialogs import Dialog

_PREVIEW_CHARACTERS = 2000


class PasteDialog(Dialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent, "Import this as a new text?")
        self.setMinimumSize(640, 420)
        # Kept apart from the preview, since a text widget changes some spaces and line ends.
        self.text = text
        self._title = self.add_field("", "Title")
        self._title.setPlaceholderText("Title (optional)")
        more = "…" if len(text) > _PREVIEW_CHARACTERS else ""
        preview = self.add_details(for_display(text[:_PREVIEW_CHARACTERS]) + more, "The text")
        preview.setFont(fonts().syriac(16) if text else self.font())
        preview.setPlaceholderText("The clipboard has no text. Copy some, and paste again.")
        self.offer("Import").setEnabled(bool(text.strip()))

    @property
    def title(self) -> str:
        return self._title.text().strip()
