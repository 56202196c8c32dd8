"""Setting up a comparison of strategies, and its curves."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QVBoxLayout, QWidget

from nuhara.analysis.planning.comparison import Comparison
from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.analysis.planning.verdict import FEWEST_TEST_SENTENCES
from nuhara.ui.planning.controls import PAYS, UNITS, amount, choice
from nuhara.ui.plots import Plot
from nuhara.ui.widgets.controls import button, label, scrolling

_ALL = "all"
_USUAL = (Strategy.RANDOM, Strategy.NQBU, Strategy.EBPB)
_USUAL_BUDGETS = {Pay.HOUR: 50, Pay.SENTENCE: 150, Pay.WORD: 2000}
_ABOUT = (
    "A simulated annotator does the work that each strategy chooses, without mistakes. "
    "An untrained model learns from that work. Hours assume your pace. Each seed is one run. "
    f"To name a winner, it needs {10 * FEWEST_TEST_SENTENCES} analysed sentences."
)


class SimulationTab(QWidget):
    table_requested = Signal()
    run_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.table: Path | None = None
        """None is the project's own work."""
        self.source = choice("Gold", {"project": "this project's work", "table": "a table…"})
        self.source.activated.connect(self._choose_source)
        self.pay = choice("Paid", PAYS)
        self.unit = choice("Offer", {**UNITS, _ALL: "all three, to compare them"})
        self.budget = amount("Budget", 0, 1, 1e7)
        self.seeds = amount("Seeds", 3, 1, 20)
        self.pay.currentIndexChanged.connect(self._follow_pay)
        self._follow_pay()
        self.strategies = {each: QCheckBox(each.label) for each in Strategy}
        form = QFormLayout()
        for field in (self.source, self.pay, self.budget, self.unit, self.seeds):
            form.addRow(field.accessibleName(), field)
        choices = QVBoxLayout(setup := QWidget())
        choices.setContentsMargins(0, 0, 0, 0)
        choices.addLayout(form)
        for strategy, box in self.strategies.items():
            box.setChecked(strategy in _USUAL)
            choices.addWidget(box)
        choices.addStretch()
        left = QVBoxLayout()
        left.addWidget(scrolling(setup))
        left.addWidget(button("&Simulate", self.run_requested.emit, "primary"))
        self.verdict = label(_ABOUT, wrap=True)
        self.plot = Plot()
        self.plot.hide()
        right = QVBoxLayout()
        right.addWidget(self.verdict)
        right.addWidget(self.plot, 1)
        right.addStretch()
        row = QHBoxLayout(self)
        row.setSpacing(24)
        row.addLayout(left)
        row.addLayout(right, 1)

    def chosen(self) -> list[tuple[Strategy, Unit]]:
        unit = self.unit.currentData()
        units = list(Unit) if unit == _ALL else [Unit(unit)]
        return [
            (each, u) for each, box in self.strategies.items() if box.isChecked() for u in units
        ]

    def use_table(self, path: Path) -> None:
        self.table = path
        self.source.setItemText(1, path.name)
        self.source.setCurrentIndex(1)

    def show_curves(self, comparison: Comparison) -> None:
        self.plot.show()
        self.plot.show_figure(comparison.figure)
        self.verdict.setText(f"{comparison.verdict}\n\n{_ABOUT}")

    def _choose_source(self, index: int) -> None:
        self.table = None
        self.source.setCurrentIndex(0)
        if index:
            self.table_requested.emit()

    def _follow_pay(self) -> None:
        pay = Pay(self.pay.currentData())
        self.budget.setSuffix(f" {pay}s")
        self.budget.setValue(_USUAL_BUDGETS[pay])
