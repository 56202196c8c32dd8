"""Timing rows as columns, with the groupings that the analyses share."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from nuhara.analysis.bayes.model import Codes, Effect, Floats, Unknown
from nuhara.study.conduct import Conduct, conduct_of
from nuhara.study.survey_table import SurveyColumn
from nuhara.study.timing_table import ANALYSED_PHASES, CONDUCT_COLUMNS, ConditionLabel, TimingRow

_MOST_FORMS = 200


class NotEstimableError(Exception):
    """The data cannot answer this question. The message says why, and is shown in its place."""


@dataclass(frozen=True, eq=False)
class Factor:
    """A grouping: its labels, and the index of each row's label."""

    labels: list[str]
    codes: Codes

    @classmethod
    def of(cls, values: Iterable[str], order: Callable[[str], Any] | None = None) -> "Factor":
        """Labels come in the order of their first appearance, unless `order` sorts them."""
        values = list(values)
        labels = sorted(set(values), key=order) if order else list(dict.fromkeys(values))
        index = {label: code for code, label in enumerate(labels)}
        return cls(labels, np.array([index[value] for value in values], dtype=np.intp))

    def __len__(self) -> int:
        return len(self.labels)

    def at(self, rows: Any) -> "Factor":
        """The grouping of some rows, without the labels that none of them has."""
        present, codes = np.unique(self.codes[rows], return_inverse=True)
        return Factor([self.labels[code] for code in present], codes)

    @cached_property
    def counts(self) -> Codes:
        return np.bincount(self.codes, minlength=len(self))

    @cached_property
    def firsts(self) -> Codes:
        """The first row with each label."""
        return np.unique(self.codes, return_index=True)[1]

    def sums(self, values: Any) -> Floats:
        return np.bincount(self.codes, values, minlength=len(self)).astype(float)

    def means(self, values: Any) -> Floats:
        return self.sums(values) / self.counts

    def split(self, values: Any) -> list[Any]:
        return np.split(values[np.argsort(self.codes, kind="stable")], np.cumsum(self.counts)[:-1])

    def effect(self, name: str, spread: float | Unknown) -> Effect:
        return Effect(name, self.labels, self.codes, spread)


class Timings:
    """The rows that count: practice, pilots and withdrawn participants are left out."""

    def __init__(
        self,
        rows: Sequence[TimingRow],
        surveys: Mapping[str, SurveyColumn] | None = None,
        *,
        further: bool = True,
    ) -> None:
        """Without `further`, so are the optional sentences that follow a study's main ones."""
        analysed = [row for row in rows if row.phase in ANALYSED_PHASES]
        self.rows = [row for row in analysed if further or row.phase != "extra"]
        self.left_out, self.further_left_out = len(rows) - len(analysed), len(analysed) - len(self)
        self.surveys, self._given = dict(surveys or {}), rows
        rows = self.rows
        self.annotator = Factor.of(row.annotator for row in rows)
        self.sentence = Factor.of(row.sentence for row in rows)
        self.condition = Factor.of((row.condition for row in rows), ConditionLabel.parse)
        self.category = Factor.of((row.category or "unknown" for row in rows), str)
        self.position = Factor.of((str(r.position) if r.position < 3 else "3+" for r in rows), str)
        self.trial = Factor.of(f"{r.annotator}, {r.sentence}, {r.condition}" for r in rows)
        """One annotator's work on one sentence, which is what a condition is assigned to."""
        self.seconds = np.array([row.seconds for row in rows], dtype=float)
        self.accuracy = np.array([row.accuracy for row in rows], dtype=float)
        self.links_shown = np.array([row.links_shown for row in rows], dtype=float)
        self.links_clicked = np.array([row.links_clicked for row in rows], dtype=float)
        self.simulated = any(row.simulated for row in rows)
        self.everyday = any("everyday" in (row.phase, row.condition) for row in rows)

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, keep: Callable[[TimingRow], bool]) -> "Timings":
        kept = [row for row in self.rows if keep(row)]
        return self if len(kept) == len(self) else Timings(kept, self.surveys)

    def with_further(self) -> "Timings":
        return Timings(self._given, self.surveys) if self.further_left_out else self

    @cached_property
    def conduct(self) -> dict[str, Conduct]:
        """Empty for a log, where people differ in their texts and nobody was trained."""
        return {} if self.everyday else conduct_of(self.rows)

    @cached_property
    def cache_key(self) -> str:
        """Covers what the fingerprint does not."""
        rest = list(map(attrgetter(*CONDUCT_COLUMNS), self.rows)), self.surveys
        text = repr((self.fingerprint, self.further_left_out, rest))
        return hashlib.sha256(text.encode()).hexdigest()

    @cached_property
    def fingerprint(self) -> str:
        """Saved posteriors hold it, so the first release's rows count as it had them."""
        rows = [replace(row, away_seconds=0.0) if row.includes_away else row for row in self.rows]
        return hashlib.sha256(repr((rows, self.left_out)).encode()).hexdigest()

    @cached_property
    def trial_order(self) -> Codes:
        """For each trial, how many its annotator had done before."""
        annotators = self.annotator.at(self.trial.firsts)
        order = np.empty(len(self.trial), dtype=np.intp)
        for trials in annotators.split(np.arange(order.size)):
            order[trials] = np.arange(trials.size)
        return order

    @cached_property
    def word(self) -> Factor | None:
        """The same word, met again: at one place in a shared sentence, or else as a common form."""
        if len(self.trial) >= 1.5 * len(self.sentence):
            return Factor.of(f"{row.sentence}, word {row.position + 1}" for row in self.rows)
        counts = Counter(row.word for row in self.rows if row.word).most_common(_MOST_FORMS)
        common = {form for form, count in counts if count >= 3}
        if not common:
            return None
        return Factor.of(row.word if row.word in common else "any other" for row in self.rows)
