"""What a budget is expected to buy, and how able each person seems."""

from collections.abc import Mapping

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from nuhara.analysis.figures import Estimate, Forest, Lines, Series, number
from nuhara.analysis.planning.budget_forecast import BudgetForecast
from nuhara.morph.consensus.estimation import Ability
from nuhara.ui.planning.controls import amount
from nuhara.ui.plots import Plot
from nuhara.ui.widgets.controls import counted, label, scrolling

_ACCURACY = "Expected to be wholly right (%)"
_ABILITY = (
    "The share of each person's answers that are right, with 95% intervals. The "
    "estimate uses gold questions, the analyzer's confidence, and words that several "
    "people analysed. More shared words make it more exact."
)


class BudgetTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._forecast: BudgetForecast | None = None
        self.budget = amount("Budget", 100, 0, 1e9)
        self.budget.valueChanged.connect(self._show_verdict)
        self.verdict = label(wrap=True)
        self.plot = Plot()
        head = QHBoxLayout()
        head.setSpacing(12)
        head.addWidget(label("With a budget of"))
        head.addWidget(self.budget)
        head.addWidget(self.verdict, 1)
        column = QVBoxLayout(self)
        column.addLayout(head)
        column.addWidget(self.plot, 1)

    def show_forecast(self, forecast: BudgetForecast) -> None:
        is_first, self._forecast = (
            self._forecast is None or self._forecast.pay != forecast.pay,
            forecast,
        )
        if is_first and forecast.curves:
            self.budget.setValue(max(float(f"{forecast.curves[-1].cost[-1] / 5:.1g}"), 1))
        series = [Series(each.name, each.cost, each.accuracy) for each in forecast.curves]
        basis = (
            f"{pace_basis(forecast)} The forecast assumes that people are "
            f"{1 - forecast.human_error:.1%} right, and that the analyzer's confidence is "
            "accurate. It leaves out what the analyzer would learn."
        )
        title, cost = "Expected accuracy of the whole corpus", f"Cost ({forecast.pay}s)"
        self.plot.show_figure(Lines(cost, _ACCURACY, series, title=title, caption=basis))
        self._show_verdict()

    def _show_verdict(self) -> None:
        if not (forecast := self._forecast) or not forecast.curves:
            self.verdict.setText("Import a text to see what a budget can achieve.")
            return
        best, _, twice = forecast.curves
        budget, kind = self.budget.value(), "Forecast" if forecast.timed_sentences else "Assumed"
        self.budget.setSuffix(f" {forecast.pay}{'s' * (budget != 1)}")
        self.verdict.setText(
            f"{kind}: best first takes the corpus from {best.at(0):.1f}% right to "
            f"{best.at(budget):.1f}%. Doing everything twice, in text order, has reached "
            f"{twice.at(budget):.1f}% by then, and takes {number(twice.cost[-1])} {forecast.pay}s "
            f"to end at {twice.accuracy[-1]:.1f}%."
        )


class AbilityTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.note = label("Nobody has analysed a word yet.", "muted", wrap=True)
        self.plot = Plot()
        column = QVBoxLayout(self)
        column.addWidget(self.note)
        column.addWidget(scrolling(self.plot), 1)
        self.show_abilities({})

    def show_abilities(self, abilities: Mapping[str, Mapping[str, Ability]]) -> None:
        self.note.setVisible(not abilities)
        steps = dict.fromkeys(step for own in abilities.values() for step in reversed(list(own)))
        estimates = [
            Estimate(
                f"{step}: {person}",
                100 * each.mean,
                100 * each.low,
                100 * each.high,
                group=person,
                note=counted(each.words, "word"),
            )
            for step in steps
            for person, own in sorted(abilities.items())
            if (each := own.get(step))
        ]
        self.plot.show_figure(
            Forest(
                "Answers right (%)",
                estimates,
                None,
                "Step and person",
                title="Each person's ability, by step",
                caption=_ABILITY,
            )
        )


def pace_basis(forecast: BudgetForecast) -> str:
    seconds = forecast.seconds
    model = (
        f"{number(seconds.per_word)} s a word + {number(seconds.per_correction)} s a correction + "
        f"{number(seconds.overhead)} s a sentence"
    )
    if not forecast.timed_sentences:
        return f"Times are assumed from the stated pace: {model}."
    timed = counted(forecast.timed_sentences, "timed sentence")
    basis = f"Times come from your {timed}, and partly from the assumed pace: {model}."
    return f"{basis} {forecast.caution}".rstrip()
