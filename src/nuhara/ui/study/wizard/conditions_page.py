"""The wizard's second page: factors, the conditions that they cross into, and their order."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFormLayout, QPlainTextEdit, QWidget

from nuhara.errors import NuharaError
from nuhara.study.design.conditions import BOTH, OFF, ON, Condition, cross, parse_condition
from nuhara.study.design.counterbalancing import Order
from nuhara.study.design.design import AT_RANDOM, MOST_IDLE_SECONDS, MOST_MISTAKES, Design
from nuhara.ui.study.wizard.pickers import Choice, FilePicker, counter, line, side_by_side
from nuhara.ui.widgets.controls import label

_SWITCH = {OFF: "Never", ON: "Always", BOTH: "With and without"}
_FACTORS = {
    "cp": "Correction propagation",
    "ranked": "Ranked analyses",
    "confidence": "Confidence marks",
    "gloss": "Glosses",
    "vowels": "Vowels",
    "root": "Root field",
    "learning": "Learning between sentences",
}
_ORDERS = {Order.LATIN: "Latin square", Order.WILLIAMS: "Williams design (balances carry-over)"}
_TABLES = "Tables (*.tsv *.csv *.xlsx);;All files (*)"


class ConditionsPage(QWidget):
    title = "Conditions"
    words = (
        "A level is the accuracy of the suggestions in per cent. Level 100 shows the gold "
        "answers. The list has every combination of your choices, and you can edit it."
    )

    def __init__(self) -> None:
        super().__init__()
        self.levels = line("Levels", "none, 50, 90, 100")
        self.dictionaries = line("Tag dictionaries", "Coverage in per cent, as in: none, 60, 100")
        self.factors = {name: Choice(text, _SWITCH) for name, text in _FACTORS.items()}
        self.glossary = FilePicker("Glossary", _TABLES, "A table of headword and gloss")
        self.listed = QPlainTextEdit(tabChangesFocus=True)
        self.listed.setAccessibleName("Conditions")
        self.summary = label(role="muted", wrap=True)
        self.order = Choice("Order", _ORDERS)
        self.extra = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.extra.setAccessibleName("Condition of the further sentences")
        self.extra.setMinimumWidth(160)
        self.extra.setCompleter(None)  # type: ignore[arg-type]
        self.extra.addItems(["", AT_RANDOM])
        self.mistakes = counter("Words with mistakes", 0, MOST_MISTAKES)
        self.idle = counter("Idle seconds", 1, MOST_IDLE_SECONDS)
        self._form = form = QFormLayout(self)
        form.addRow("Levels", self.levels)
        for name, choice in self.factors.items():
            form.addRow(_FACTORS[name], side_by_side(choice, stretch=True))
            choice.activated.connect(self._cross)
        form.addRow("Tag dictionaries", self.dictionaries)
        form.addRow("Glossary", self.glossary)
        form.addRow("Conditions", self.listed)
        form.addRow("", self.summary)
        form.addRow("Order", side_by_side(self.order, "Further sentences under", self.extra))
        rules = (self.mistakes, "words may have mistakes.")
        idle = ("Flag as idle after", self.idle, "seconds without input.")
        form.addRow("Last practice sentence", side_by_side(*rules, *idle, stretch=True))
        self.levels.textEdited.connect(self._cross)
        self.dictionaries.textEdited.connect(self._cross)
        self.listed.textChanged.connect(self._summarise)
        self.order.currentIndexChanged.connect(self._summarise)

    def show_design(self, design: Design) -> None:
        conditions = design.conditions
        self.levels.setText(_listing([each.level for each in conditions]))
        coverages = [each.dictionary for each in conditions]
        self.dictionaries.setText(_listing(coverages) if any(coverages) else "")
        for name, choice in self.factors.items():
            states = {name in str(each).split("+") for each in conditions}
            choice.set_value(tuple(sorted(states)))
        self.glossary.set_paths([design.glossary])
        self.order.set_value(design.order)
        self.extra.setEditText(design.extras_setting)
        self.mistakes.setValue(design.words_with_mistakes)
        self.idle.setValue(design.idle_seconds)
        self.listed.setPlainText(", ".join(map(str, conditions)))

    def apply(self, design: Design) -> Design:
        self._crossed()
        return replace(
            design.with_extras_setting(self.extra.currentText()),
            conditions=self._conditions(),
            glossary=next(map(Path, self.glossary.paths), None),
            order=self.order.value,
            words_with_mistakes=self.mistakes.value(),
            idle_seconds=self.idle.value(),
        )

    def _conditions(self) -> tuple[Condition, ...]:
        text = re.sub(r"\s*\+\s*", "+", self.listed.toPlainText())
        return tuple(map(parse_condition, _items(text)))

    def _crossed(self) -> tuple[Condition, ...]:
        switches = {name: choice.value for name, choice in self.factors.items()}
        coverages = _per_cents(self.dictionaries.text()) or [None]
        return cross(_per_cents(self.levels.text()), switches.pop("cp"), switches, coverages)

    def _cross(self) -> None:
        try:
            self.listed.setPlainText(", ".join(map(str, self._crossed())))
        except NuharaError as error:
            self.summary.setText(str(error))

    def _summarise(self) -> None:
        try:
            design = Design(conditions=self._conditions())
            design.check()
        except NuharaError as error:
            self.summary.setText(str(error))
            return
        count = len(design.conditions)
        is_mirrored = self.order.value is Order.WILLIAMS and count % 2 and count > 1
        size = 2 * count if is_mirrored else count
        self.summary.setText(f"{count} conditions. Every {size} participants balance the design.")
        if field := self.extra.lineEdit():
            field.setPlaceholderText(f"{design.extra_conditions[0]}, or {AT_RANDOM}")
        self._form.setRowVisible(self.glossary, any("gloss" in c.aids for c in design.conditions))


def _items(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _per_cents(text: str) -> list[int | None]:
    try:
        return [Condition.parse(each).level for each in _items(text)]
    except ValueError as error:
        raise NuharaError(f"“{text}” is not a list of none and numbers from 1 to 100.") from error


def _listing(values: list[int | None]) -> str:
    return ", ".join(str(each or "none") for each in dict.fromkeys(values))
