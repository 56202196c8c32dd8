"""Panels that compare conditions."""

from collections.abc import Mapping
from dataclasses import astuple

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.figures import Figure, Forest, Lines, Series, number
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing.contrasts import additions, kind_of
from nuhara.analysis.timing.effects import Summary, clear_differences, threshold
from nuhara.analysis.timing.findings import Panel
from nuhara.analysis.timing.panels.common import densities, estimate, interval, listed
from nuhara.corpus.formats.spreadsheet.writer import Cell

CLEARLY = (
    "A condition's number is the accuracy of its suggestions, and +cp means that corrections "
    "propagate. Bars are 95% intervals; “clearly” is stricter, and allows for the many comparisons."
)
_THRESHOLDS = (
    ("without_propagation", "Without propagation", ""),
    ("with_propagation", "With propagation", "+cp"),
)
"""The key in the JSON output, the name in a sentence, and the ending of the condition."""


class Comparison:
    """Differences between conditions in one measure, and what can be said of them."""

    def __init__(
        self, means: Mapping[str, Floats], pairs: Mapping[str, tuple[str, str]], measure: str
    ) -> None:
        """`pairs` gives each comparison's control and treated condition."""
        self.is_time = measure != "accuracy"
        self.axis = f"Change in {measure}" if self.is_time else "Change in accuracy, in points"
        self.better, self.worse = (
            ("faster", "slower") if self.is_time else ("more accurate", "less accurate")
        )
        self.changes = {name: means[b] - means[a] for name, (a, b) in pairs.items()}
        self.gains = {name: -c if self.is_time else c for name, c in self.changes.items()}
        self.clear = clear_differences(self.changes)
        self.percents: dict[str, Floats] = {}
        self._means, self._pairs = means, pairs

    @classmethod
    def planned(cls, means: Mapping[str, Floats], measure: str) -> list["Comparison"]:
        """Three: against none (or else the least help), of propagation, and of the other aids."""
        baseline, added = "none" if "none" in means else next(iter(means)), additions(list(means))
        families = (
            {name: (baseline, name) for name in means if name != baseline},
            {a: (a, b) for aid, a, b in added if aid == "cp"},
            {f"{b} against {a}": (a, b) for aid, a, b in added if aid != "cp"},
        )
        return [cls(means, pairs, measure) for pairs in families]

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
        percent = f", or {number(self.percents[best].mean(), True)}%" if self.percents else ""
        verdict = self._verdict(preposition) or "no condition is clearly different"
        missing = "" if self.baseline == "none" else "No word was done under none. "
        sentence = f"Against {self.baseline}, {verdict}; {best} looks best, at {change}{percent}."
        return self._panel(title, missing + sentence)

    def of_propagation(self) -> list[Panel]:
        verdict = self._verdict("at") or "it makes no clear difference at any level"
        sentence = f"Comparing each level with and without propagation, {verdict}."
        return [self._panel("What propagation adds", sentence, False)] if self.changes else []

    def of_other_aids(self) -> list[Panel]:
        verdict = self._verdict("under") or "none makes a clear difference"
        sentence = f"Comparing conditions that differ in one aid, {verdict}."
        return [self._panel("What each aid adds", sentence, False)] if self.changes else []

    def thresholds(self) -> tuple[list[Panel], dict[str, object]]:
        """The lowest quality of suggestions that gains, as a panel and as results."""
        if "none" not in self._means:
            return [], {}
        sentences, series, results = [], [], dict[str, object]()
        for key, name, ending in _THRESHOLDS:
            if (found := threshold(self.gains, bool(ending))) is None:
                continue
            results[key] = {
                "lowest_level": found.lowest_sure,
                "break_even": found.break_even and found.break_even.json(),
            }
            sentence = f"{self.better} from a quality of {found.lowest_sure}% up"
            if found.lowest_sure is None:
                sentence = f"not surely {self.better} even at {found.levels[-1]}%"
            elif found.lowest_sure == found.levels[0]:
                sentence = f"{self.better} from the lowest quality tried, {found.lowest_sure}%"
            if found.break_even:
                crossing = interval(found.break_even, "%", signed=False)
                sentence += f", and a line through the levels breaks even at {crossing}"
            sentences.append(f"{name}, work is {sentence}.")
            gains = [float(self.gains[f"{level}{ending}"].mean()) for level in found.levels]
            kind = kind_of(f"{found.levels[0]}{ending}")
            series.append(Series(kind, found.levels, gains, style="points"))
            if found.line:
                mean, _, low, high = zip(*map(astuple, found.line), strict=True)
                series.append(Series(kind, found.levels, mean, low, high))
        axis = "Seconds saved on a word" if self.is_time else "Points of accuracy gained"
        figure = Lines("Accuracy of the suggestions (%)", axis, series, 0.0)
        panel = Panel("How good suggestions must be", " ".join(sentences), {"Gain": figure})
        return [panel] * bool(series), results

    def _verdict(self, preposition: str) -> str:
        verdicts = []
        for word, sign in ((self.better, 1), (self.worse, -1)):
            names = [
                n for n, gain in self.gains.items() if n in self.clear and sign * gain.mean() > 0
            ]
            if names:
                verdicts.append(f"clearly {word} {preposition} {listed(names)}")
        return f"work is {', and '.join(verdicts)}" if verdicts else ""

    def _panel(self, title: str, sentence: str, coloured: bool = True) -> Panel:
        def forest(axis: str, draws: Mapping[str, Floats]) -> Forest:
            rows = []
            for name, values in draws.items():
                note = f"Probability that it is {self.better}: {self.probability(name):.1%}"
                rows.append(estimate(name, values, kind_of(name) if coloured else "", note))
            return Forest(axis, rows)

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
            figures[f"Densities, {kind.lower()}".strip(", ")] = densities(self.axis, own)
        return Panel(title, sentence, figures, Table(columns, rows))


def _ends(draws: Floats) -> tuple[float, float, float]:
    summary = Summary.of(draws)
    return summary.mean, summary.low, summary.high
