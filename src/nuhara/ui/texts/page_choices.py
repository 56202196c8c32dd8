"""The export dialog's choices for an edition, an interlinear text or a glossary."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from nuhara.corpus.formats.writers import Writer
from nuhara.corpus.page_options import (
    USUAL_TIERS,
    FrequencySource,
    GlossaryOrder,
    PageOptions,
    Paper,
    Script,
    Tier,
    TranslationPlace,
)

_LAYOUTS = ("Running text", "Reader's edition, with rare words glossed", "Interlinear")
_RUNNING, _READERS, _INTERLINEAR = range(3)
_USUAL_RARITY = 10
_TRANSLATIONS = {
    TranslationPlace.FACING: "Facing the text",
    TranslationPlace.BENEATH: "Beneath the text",
    TranslationPlace.NONE: "None",
}
_ORDERS = {
    GlossaryOrder.ALPHABET: "By alphabet",
    GlossaryOrder.ROOT: "By root",
    GlossaryOrder.NONE: "None",
}
_SOURCES = {
    FrequencySource.TEXTS: "in these texts",
    FrequencySource.NEW_TESTAMENT: "in the New Testament",
}


def add_choice(form: QFormLayout, name: str, options: Sequence[str]) -> QComboBox:
    choice = _combo_box(name, options)
    form.addRow(name, choice)
    return choice


class PageChoices(QObject):
    """Adds its rows to the form, and shows those that the format follows."""

    changed = Signal()

    def __init__(self, form: QFormLayout, first: PageOptions, *, is_syriac: bool) -> None:
        super().__init__(form)
        self._form, self._is_syriac = form, is_syriac
        self._offered: frozenset[str] = frozenset()
        self.script = self._choice("&Script", {each: each.label for each in Script}, first.script)
        self.layout = add_choice(form, "&Layout", _LAYOUTS)
        self.layout.setCurrentIndex(_READERS if first.gloss_below else _RUNNING)
        self.rarity = QSpinBox(minimum=2, maximum=9999, suffix=" times")
        self.rarity.setKeyboardTracking(False)
        self.rarity.setAccessibleName("Gloss words that occur fewer times than")
        self.rarity.setValue(first.gloss_below or _USUAL_RARITY)
        self.frequency_in = _combo_box("Count words", list(_SOURCES.values()))
        self.frequency_in.setCurrentIndex(list(_SOURCES).index(first.frequency_in))
        self._rare_row = self._row("Fewer than", [self.rarity, self.frequency_in])
        self.tiers = {each: _tick(each.title(), each in USUAL_TIERS) for each in Tier}
        self._tier_row = self._row("Tiers", list(self.tiers.values()))
        self.translation = self._choice("T&ranslation", _TRANSLATIONS, first.translation)
        self.glossary = self._choice("&Glossary", _ORDERS, first.glossary)
        self.paper = self._choice("&Paper", {each: each.title() for each in Paper}, first.paper)
        self.names = _tick("&Index of names", first.names)
        self.notes = _tick("Annotators' &notes", False)
        self._include_row = self._row("Include", [self.notes, self.names])
        self.reviewed_only = _tick("Reviewed words &only", first.reviewed_only)
        self.reviewed_only.setToolTip("The text stays whole, but unreviewed analyses are left out.")
        form.addRow("", self.reviewed_only)
        self.layout.currentIndexChanged.connect(self._show_rows)
        choices = self.script, self.layout, self.frequency_in, self.translation, self.glossary
        for choice in (*choices, self.paper):
            choice.currentIndexChanged.connect(self.changed)
        for tick in (*self.tiers.values(), self.names, self.notes, self.reviewed_only):
            tick.toggled.connect(self.changed)
        self.rarity.valueChanged.connect(self.changed)

    def offer(self, writer: Writer) -> None:
        self._offered = writer.page_options
        with QSignalBlocker(self):
            # A tick that came with an interlinear text must not publish the notes in an edition.
            self.notes.setChecked(writer.prints_notes)
            is_only_glossary = "glossary" in self._offered and "names" not in self._offered
            self._offer_orders(list(_ORDERS)[: -1 if is_only_glossary else None])
        self._show_rows()

    def _offer_orders(self, orders: list[GlossaryOrder]) -> None:
        """A format that is only a glossary cannot have none."""
        at = self.glossary.currentIndex()
        self.glossary.clear()
        self.glossary.addItems([_ORDERS[each] for each in orders])
        self.glossary.setCurrentIndex(at if at < len(orders) else 0)

    @property
    def shown(self) -> PageOptions:
        """What the widgets say, also those that are hidden."""
        tiers = tuple(tier for tier, tick in self.tiers.items() if tick.isChecked())
        return PageOptions(
            script=list(Script)[self.script.currentIndex()],
            reviewed_only=self.reviewed_only.isChecked(),
            tiers=tiers if self._layout == _INTERLINEAR else None,
            translation=list(_TRANSLATIONS)[self.translation.currentIndex()],
            notes=self.notes.isChecked(),
            gloss_below=self.rarity.value() if self._layout == _READERS else 0,
            frequency_in=list(_SOURCES)[self.frequency_in.currentIndex()],
            glossary=list(_ORDERS)[self.glossary.currentIndex()],
            names=self.names.isChecked(),
            paper=list(Paper)[self.paper.currentIndex()],
        )

    @property
    def chosen(self) -> PageOptions:
        hidden = {"translation"} if self._layout == _INTERLINEAR else set()
        return PageOptions(**{name: getattr(self.shown, name) for name in self._offered - hidden})

    @property
    def _layout(self) -> int:
        if "gloss_below" in self._offered or "tiers" not in self._offered:
            return self.layout.currentIndex()
        return _INTERLINEAR

    def _show_rows(self) -> None:
        offered, layout = self._offered, self._layout
        rows = {
            self.script: "script" in offered and self._is_syriac,
            self.layout: "gloss_below" in offered,
            self._rare_row: "gloss_below" in offered and layout == _READERS,
            self._tier_row: "tiers" in offered and layout == _INTERLINEAR,
            self.translation: "translation" in offered and layout != _INTERLINEAR,
            self.glossary: "glossary" in offered,
            self.paper: "paper" in offered,
            self._include_row: "notes" in offered,
            self.reviewed_only: "reviewed_only" in offered,
        }
        for widget, is_shown in rows.items():
            self._form.setRowVisible(widget, is_shown)
        self.names.setVisible("names" in offered)

    def _choice(self, name: str, labels: Mapping[Any, str], first: str) -> QComboBox:
        choice = add_choice(self._form, name, list(labels.values()))
        choice.setCurrentIndex(list(labels).index(first))
        return choice

    def _row(self, name: str, widgets: Sequence[QWidget]) -> QWidget:
        grid = QGridLayout(row := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        for at, widget in enumerate(widgets):
            grid.addWidget(widget, *divmod(at, 3))
        self._form.addRow(name, row)
        return row


def _combo_box(name: str, options: Sequence[str]) -> QComboBox:
    choice = QComboBox()
    choice.setAccessibleName(name.replace("&", ""))
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.setMaxVisibleItems(16)
    choice.addItems(options)
    return choice


def _tick(text: str, is_checked: bool) -> QCheckBox:
    tick = QCheckBox(text)
    tick.setChecked(is_checked)
    return tick
