"""Panels that compare conditions."""

from collections.abc import Mapping

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.figures import CONDITION_KEY, INTERVALS, Figure, Forest, number
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing.contrasts import additions, kind_of
from nuhara.analysis.timing.effects import Summary, clear_differences
from nuhara.analysis.timing.findings import Panel
from nuhara.analysis.timing.panels.common import densities, estimate, interval, listed
from nuhara.corpus.formats.spreadsheet.writer import Cell
from nuhara.messages import percent

ON_ITS_OWN = (
    "This tab asks a different question from the Summary: what each condition shows on its own, "
    "with no help from the levels beside it. That takes more data, so the two can differ. A "
    "condition's number is the accuracy of its suggestions, and +cp means that corrections "
    "propagate. Each bar is a 95% interval; “clearly” also allows for the number of comparisons."
)
_DEFAULT = "Each condition is estimated on its own, allowing for the annotator and the text."
_MOST_NAMED = 3


class Comparison:
    """Differences between conditions in one measure, and what can be said of them."""

    def __init__(
        self,
        means: Mapping[str, Floats],
        pairs: Mapping[str, tuple[str, str]],
        measure: str,
        method: str,
    ) -> None:
        """`pairs` gives each control and treated condition. `method` goes into every caption."""
        self.is_time = measure != "accuracy"
        self.axis = f"Change in {measure}" if self.is_time else "Change in accuracy, in points"
        self.better, self.worse = (
            ("faster", "slower") if self.is_time else ("more accurate", "less accurate")
        )
        self.changes = {name: means[b] - means[a] for name, (a, b) in pairs.items()}
        self.gains = {name: -c if self.is_time else c for name, c in self.changes.items()}
        self.clear = clear_differences(self.changes)
        self.percents: dict[str, Floats] = {}
        self._means, self._pairs, self._method = means, pairs, method

    @classmethod
    def planned(
        cls, means: Mapping[str, Floats], measure: str, method: str = _DEFAULT
    ) -> list["Comparison"]:
        """Three: against none (or else the least help), of propagation, and of the other aids."""
        baseline, added = "none" if "none" in means else next(iter(means)), additions(list(means))
        families = (
            {name: (baseline, name) for name in means if name != baseline},
            {a: (a, b) for aid, a, b in added if aid == "cp"},
            {f"{b} against {a}": (a, b) for aid, a, b in added if aid != "cp"},
        )
        return [cls(means, pairs, measure, method) for pairs in families]

    def with_percents(self) -> "Comparison":
        means = self._means
        self.percents = {n: 100 * (means[b] / means[a] - 1) for n, (a, b) in self._pairs.items()}
        return self

    @property
    def baseline(self) -> str:
        return next(iter(self._pairs.values()))[0]

    def probability(self, name: str) -> float:
        return float(np.mean(self.gains[name] > 0))

    def results(self) -> dict[str, dict[str, object]]:
        return {
            name: Summary.of(change).json()
            | {
                "probability_faster"
                if self.is_time
                else "probability_more_accurate": self.probability(name)
            }
            | {"clear": name in self.clear}
            | ({"percent": Summary.of(self.percents[name]).json()} if self.percents else {})
            for name, change in self.changes.items()
        }

    def against_none(self) -> dict[str, dict[str, object]]:
        return self.results() if "none" in self._means else {}

    def versus_baseline(self, title: str, preposition: str = "under") -> Panel:
        if not self.changes:
            only = next(iter(self._means))
            why = f"All the words are under one condition, {only}, so there is nothing to compare."
            if only == "everyday":
                why = (
                    "Only a study can show what helps. For everyday work, see Trends and Forecast."
                )
            return Panel(title, why, warning=True)
        best = max(self.gains, key=lambda name: self.gains[name].mean())
        change = interval(Summary.of(self.changes[best]), " s" if self.is_time else " points")
        in_percent = f", or {number(self.percents[best].mean(), True)}%" if self.percents else ""
        verdict = self._verdict(preposition, "conditions") or "no condition is clearly different"
        missing = "" if self.baseline == "none" else "No word was done under none. "
        sentence = (
            f"Against {self.baseline}, with each condition taken on its own, {verdict}; "
            f"{best} looks best, at {change}{in_percent}."
        )
        against = "no suggestions" if self.baseline == "none" else f"condition {self.baseline}"
        return self._panel(title, missing + sentence, against, "Condition")

    def of_propagation(self) -> list[Panel]:
        verdict = self._verdict("at", "levels") or "no single level shows a clear difference"
        sentence = (
            f"With propagation against without it, and each level taken on its own, {verdict}. "
            "The Summary judges propagation over all the levels together."
        )
        words = "the same level without propagation", "Accuracy of the suggestions (%)"
        return (
            [self._panel("Propagation, level by level", sentence, *words)] if self.changes else []
        )

    def of_other_aids(self) -> list[Panel]:
        verdict = self._verdict("under", "pairs") or "no single pair shows a clear difference"
        sentence = f"Taking on its own each pair of conditions that differ in one aid, {verdict}."
        words = "the same condition without the aid", "Pair"
        return [self._panel("Other aids, pair by pair", sentence, *words)] if self.changes else []

    def _verdict(self, preposition: str, plural: str) -> str:
        verdicts = []
        for word, sign in ((self.better, 1), (self.worse, -1)):
            names = [
                n for n, gain in self.gains.items() if n in self.clear and sign * gain.mean() > 0
            ]
            if len(names) > _MOST_NAMED:
                names = [f"{len(names)} of the {len(self.gains)} {plural}"]
            if names:
                verdicts.append(f"clearly {word} {preposition} {listed(names)}")
        return f"work is {', and '.join(verdicts)}" if verdicts else ""

    def _panel(self, title: str, sentence: str, against: str, row_name: str) -> Panel:
        coloured = all(name == treated for name, (_, treated) in self._pairs.items())
        side, baseline = "left" if self.is_time else "right", against.capitalize()
        about = f"The change against {against}: {side} of the dashed line is {self.better}."
        about += f" {self._method} {CONDITION_KEY}"

        def forest(axis: str, draws: Mapping[str, Floats]) -> Forest:
            rows = []
            for name, values in draws.items():
                note = f"Probability that it is {self.better}: {percent(self.probability(name))}"
                rows.append(estimate(name, values, kind_of(name) if coloured else "", note))
            return Forest(
                axis, rows, 0.0, row_name, baseline=baseline, caption=f"{about} {INTERVALS}"
            )

        figures: dict[str, Figure] = {
            "Seconds" if self.is_time else "Points": forest(self.axis, self.changes)
        }
        columns = [
            Column("Condition", "text"),
            *number_columns(self.axis, "Low", "High"),
            Column(f"Probability {self.better}", "probability"),
            Column("Clear", "text"),
        ]
        rows: list[list[Cell]] = [
            [name, *_ends(change), self.probability(name), "yes" if name in self.clear else "no"]
            for name, change in self.changes.items()
        ]
        if self.percents:
            figures["Per cent"] = forest("Change in time (%)", self.percents)
            columns += number_columns("Change (%)", "Low (%)", "High (%)")
            rows = [[*row, *_ends(self.percents[str(row[0])])] for row in rows]
        kinds = {name: kind_of(name) if coloured else "" for name in self.changes}
        for kind in dict.fromkeys(kinds.values()):
            own = {name: change for name, change in self.changes.items() if kinds[name] == kind}
            figures[f"Densities, {kind.lower()}".strip(", ")] = densities(
                self.axis,
                own,
                0.0,
                baseline=baseline,
                caption=f"{about} Each curve is a posterior density.",
            )
        return Panel(title, sentence, figures, Table(columns, rows))


def _ends(draws: Floats) -> tuple[float, float, float]:
    summary = Summary.of(draws)
    return summary.mean, summary.low, summary.high
