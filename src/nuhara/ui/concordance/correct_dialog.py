"""Previewing a correction at many words, each of which can be unticked."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QHBoxLayout, QLineEdit, QWidget

from nuhara.morph.scheme import Scheme
from nuhara.ui.concordance.kwic_table import KwicTable
from nuhara.ui.concordance.term_row import text_field
from nuhara.ui.widgets.controls import button, counted, label
from nuhara.ui.widgets.dialogs import Dialog

_PARTS_A_ROW = 4


class CorrectDialog(Dialog):
    changed = Signal()
    """What is to be corrected, or where."""
    all_ticked = Signal(bool)

    def __init__(
        self,
        parent: QWidget,
        scheme: Scheme,
        parts: Mapping[str, str],
        ticked: Collection[str],
        scopes: Sequence[str],
    ) -> None:
        """`parts` names and describes what can be corrected."""
        super().__init__(
            parent,
            "Correct everywhere",
            "Only the ticked fields of the ticked words change. One Undo reverses all the changes.",
        )
        self.setMinimumSize(min(1080, parent.width() - 40), min(660, parent.height() - 40))
        self.parts = {name: QCheckBox(text.replace("&", "&&")) for name, text in parts.items()}
        grid = QGridLayout()
        for number, (name, check) in enumerate(self.parts.items()):
            check.setChecked(name in ticked)
            check.toggled.connect(self.changed)
            grid.addWidget(check, *divmod(number, _PARTS_A_ROW))
        self.scope = QComboBox()
        self.scope.setAccessibleName("Among which words")
        self.scope.addItems(scopes)
        self.scope.setEnabled(len(scopes) > 1)
        self.scope.currentIndexChanged.connect(self.changed)
        self.confirms = QCheckBox("Also accept the rest of each suggestion")
        self.confirms.setToolTip("Otherwise a suggested word becomes a draft, for you to finish.")
        self.confirms.toggled.connect(self.changed)
        tools = QHBoxLayout()
        tools.addWidget(label("Among"))
        tools.addWidget(self.scope)
        tools.addSpacing(12)
        tools.addWidget(self.confirms)
        tools.addStretch()
        self.tally = label("", "muted")
        tools.addWidget(self.tally)
        for text, value in (("Tick All", True), ("Tick None", False)):
            each = button(text, partial(self.all_ticked.emit, value), "flat")
            each.setAutoDefault(False)
            tools.addWidget(each)
        self.lines = KwicTable(scheme, "Analysis now")
        self.lines.set_placeholder("Searching…")
        self.body.addLayout(grid)
        self.body.addLayout(tools)
        self.body.addWidget(self.lines, 1)
        self.apply = self.offer("Correct")
        self.show_count(0, 0)
        self.lines.setFocus()

    def ticked_parts(self) -> list[str]:
        return [name for name, check in self.parts.items() if check.isChecked()]

    def show_count(self, count: int, listed: int) -> None:
        self.tally.setText(f"{count:,} of {listed:,} ticked" if listed else "")
        self.apply.setText(f"Correct {counted(count, 'Word')}" if count else "Correct")
        self.apply.setEnabled(count > 0)
        self.lines.viewport().update()


class ValueDialog(Dialog):
    """Asks for one field and its new value."""

    def __init__(self, parent: QWidget, scheme: Scheme, words: str) -> None:
        super().__init__(parent, "Correct these words", words)
        self._scheme = scheme
        self.field, self.choice = QComboBox(), QComboBox()
        self.field.setAccessibleName("Field")
        self.choice.setAccessibleName("New value")
        self.text: QLineEdit = text_field(scheme, "New value")
        for each in sorted(scheme.fields, key=lambda each: each.kind != "text"):
            if each.kind != "segment":
                self.field.addItem(each.label, each.name)
        row = QHBoxLayout()
        for widget, stretch in [(label("Set"), 0), (self.field, 1), (label("to"), 0)]:
            row.addWidget(widget, stretch)
        row.addWidget(self.choice, 1)
        row.addWidget(self.text, 1)
        self.body.addLayout(row)
        self.body.addStretch()
        self.setMinimumSize(680, 360)
        self._next = self.offer("Preview")
        self.field.currentIndexChanged.connect(self._offer_values)
        self.text.textChanged.connect(self._enable)
        self._offer_values()
        self.text.setFocus()

    def value(self) -> tuple[str, str]:
        field = self._scheme[self.field.currentData()]
        return field.name, self.choice.currentData() if field.values else self.text.text()

    def _offer_values(self) -> None:
        field = self._scheme[self.field.currentData()]
        self.choice.clear()
        for value in (*field.values, *[""] * (not field.required)):
            self.choice.addItem(value or "none", value)
        self.choice.setVisible(bool(field.values))
        self.text.setVisible(not field.values)
        self._enable()

    def _enable(self) -> None:
        name, value = self.value()
        self._next.setEnabled(bool(value.strip()) or not self._scheme[name].required)
