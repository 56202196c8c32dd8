"""How Next Best chooses, and how much each text matters."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QVBoxLayout, QWidget

from nuhara.corpus.records import TextInfo
from nuhara.corpus.team.plan import Plan
from nuhara.ui.annotate.key_bindings import key_name
from nuhara.ui.planning.controls import PAYS, STRATEGIES, UNITS, amount, choice
from nuhara.ui.widgets.controls import button, label
from nuhara.ui.widgets.table import Column, TableView, Width

_ABOUT = (
    "Next Best ({keys}) opens the work that the strategy ranks highest. This can be a "
    "doubtful word that a colleague has already done. Gold questions are words whose "
    "right answer is known. They look like any other word, and help to estimate each "
    "person's ability."
)
_WEIGHTS = (
    "Give an important text a higher weight. With a weight of 5, each error counts five times."
)


class PlanTab(QWidget):
    changed = Signal(object)
    """The new `Plan`."""
    weighed = Signal(object, float)
    next_requested = Signal()

    def __init__(self, *, is_lead: bool) -> None:
        super().__init__()
        self._texts: Sequence[TextInfo] = ()
        self.strategy = choice("Strategy", STRATEGIES)
        self.unit = choice("Offer", UNITS)
        self.pay = choice("People are paid", PAYS)
        self.pace = amount("Assumed pace", 1, 0.1, 3600, " s a word", 1)
        self.gold = amount("Gold questions", 0, 0, 50, "% of offers")
        self.weight = amount("Weight of the chosen text", 1, 0, 1000, decimals=1)
        form = QFormLayout()
        for box in (self.strategy, self.unit, self.pay):
            box.activated.connect(self._announce)
        for field in (self.pace, self.gold):
            field.valueChanged.connect(self._announce)
        for each in (self.strategy, self.unit, self.pay, self.pace, self.gold):
            form.addRow(each.accessibleName(), each)
            each.setEnabled(is_lead)
        self.pace_note = label("", "muted", wrap=True)
        left = QVBoxLayout()
        left.setSpacing(12)
        left.addLayout(form)
        left.addWidget(self.pace_note)
        left.addWidget(label(_ABOUT.format(keys=key_name("Ctrl+B")), "muted", wrap=True))
        left.addWidget(button("Open the &Next Best", self.next_requested.emit, "primary"))
        left.addStretch()

        columns = [
            Column("Text"),
            Column("Words", Width.FIT),
            Column("Weight", Width.FIT, format="{:g}".format),
        ]
        self.texts = TableView("Texts and their weights", columns)
        self.texts.selection_changed.connect(self._show_weight)
        self.weight.valueChanged.connect(self._weigh)
        self.weight.setEnabled(is_lead)
        foot = QHBoxLayout()
        foot.addWidget(label(_WEIGHTS, "muted", wrap=True), 1)
        foot.addWidget(label("Weight"))
        foot.addWidget(self.weight)
        right = QVBoxLayout()
        right.addWidget(self.texts)
        right.addLayout(foot)
        row = QHBoxLayout(self)
        row.setSpacing(24)
        row.addLayout(left, 2)
        row.addLayout(right, 3)

    def show_plan(self, plan: Plan) -> None:
        chosen = {self.strategy: plan.strategy, self.unit: plan.unit, self.pay: plan.pay}
        with QSignalBlocker(self):
            for box, value in chosen.items():
                box.setCurrentIndex(box.findData(value))
            self.pace.setValue(plan.seconds_a_word)
            self.gold.setValue(100 * plan.gold_share)

    def show_texts(self, texts: Sequence[TextInfo]) -> None:
        self._texts = texts
        self.texts.show_rows([(text.title, text.words, text.weight) for text in texts])
        self._show_weight()

    def _chosen_text(self) -> TextInfo | None:
        row = self.texts.row
        return self._texts[row] if 0 <= row < len(self._texts) else None

    def _show_weight(self) -> None:
        if text := self._chosen_text():
            with QSignalBlocker(self):
                self.weight.setValue(text.weight)

    def _weigh(self, weight: float) -> None:
        if text := self._chosen_text():
            self.weighed.emit(text.id, weight)

    def _announce(self) -> None:
        strategy, unit, pay = (box.currentData() for box in (self.strategy, self.unit, self.pay))
        self.changed.emit(Plan(strategy, unit, pay, self.pace.value(), self.gold.value() / 100))
