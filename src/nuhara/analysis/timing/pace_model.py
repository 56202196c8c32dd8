"""How long each person takes: what was assumed, corrected by what was timed.

A sentence takes a person's pace, times a sum of Carroll's three terms. The terms' proportions are
common to all, and have a posterior on a grid about the published ones. Paces are log-normal.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.timing.breaks import capped_at_breaks
from nuhara.analysis.timing.cost_model import CARROLL, CostModel
from nuhara.analysis.timing.data import Factor
from nuhara.study.timing.recent_work import TimedWords

# Standard deviations of logarithms.
_ASSUMED_SD = 0.7
"""Of a team's pace about the one that is assumed for the project."""
_STATED_SD = 0.3
"""Of a pace that the lead gave for a person: once for the lead's bias, and once for the person."""
_PERSON_SD = 0.35
_DAY_SD = 0.2
_DRIFT_SD = 0.12
"""Of the coming pace about the past one, through practice and other texts."""
_TERMS_SD = 1.1

_DISPERSION = 2.5
"""A sentence of ten words varies by about half its time."""
_PRIOR_WEIGHT = 4
"""So many sentences or days count as much as the assumed scatter between them."""
_GRID = np.linspace(-3, 3, 25)
_ALL_COUNT = 30
"""The later half of a person's sentences counts, and at least so many."""
_MOST_FOR_TERMS = 300


class PersonPace(NamedTuple):
    seconds: float
    """For a word of an ordinary sentence."""
    sentences: int
    """Of their own that were timed and count."""
    measured: float
    """The share of the estimate that rests on their own timed work."""


class _Sentences(NamedTuple):
    counts: Floats
    """A row for each: 1, its words and its corrections."""
    seconds: Floats
    day: np.ndarray


class _Measure(NamedTuple):
    log_pace: Floats
    """For each point of the grid."""
    variance: float


class PaceModel:
    def __init__(
        self,
        work: Mapping[str, TimedWords],
        assumed: float,
        sentence_length: float,
        error_rate: float,
        stated: Mapping[str, float] | None = None,
        *,
        cap_breaks: bool = True,
    ) -> None:
        """Paces are seconds a word, in a sentence of that length with that share to correct."""
        self._assumed, self._stated = np.log(assumed), dict(stated or {})
        timed = {name: _sentences(own, cap_breaks) for name, own in work.items()}
        self._timed = {name: own for name, own in timed.items() if len(own.seconds)}
        overhead, correction = (each.ravel() for each in np.meshgrid(_GRID, _GRID))
        terms = np.column_stack(
            [
                CARROLL.overhead * np.exp(_TERMS_SD * overhead),
                np.full(overhead.size, CARROLL.per_word),
                CARROLL.per_correction * np.exp(_TERMS_SD * correction),
            ]
        )
        self._ordinary_word = np.array([1 / max(sentence_length, 1), 1, error_rate])
        self._terms = terms / (terms @ self._ordinary_word)[:, None]
        fit, dispersion = self._fit_terms()
        log_weights = fit / dispersion - (overhead**2 + correction**2) / 2
        weights = np.exp(log_weights - log_weights.max())
        self._weights = weights / weights.sum()
        self._measures = self._measure(dispersion)

    @property
    def timed_sentences(self) -> int:
        return sum(len(own.seconds) for own in self._timed.values())

    @property
    def timed_seconds(self) -> float:
        return float(sum(own.seconds.sum() for own in self._timed.values()))

    def person(self, name: str) -> PersonPace:
        log_pace, _, _, measured = self._belief(name)
        sentences = len(self._timed[name].seconds) if name in self._timed else 0
        return PersonPace(float(np.exp(self._weights @ log_pace)), sentences, measured)

    def seconds(self, name: str) -> CostModel:
        terms = np.exp(self._weights @ np.log(self._terms))
        pace = self.person(name).seconds
        return CostModel(*(terms * pace / (terms @ self._ordinary_word)).tolist())

    def draws(
        self, names: Sequence[str], count: int, rng: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """For each draw, the three terms at a pace of 1, and each person's coming pace."""
        points = rng.choice(len(self._weights), count, p=self._weights)
        team, drift = rng.standard_normal((2, count))
        paces = [
            log_pace[points] + shared * team + own * rng.standard_normal(count) + _DRIFT_SD * drift
            for log_pace, shared, own, _ in map(self._belief, names)
        ]
        return self._terms[points], np.exp(np.column_stack(paces))

    def _belief(self, name: str) -> tuple[Floats, float, float, float]:
        """The log pace; its doubt, shared with colleagues and own; and the measured share."""
        (log_pace, shared, own), trust = self._before_own_work(name), 0.0
        if measure := self._measures.get(name):
            trust = self._trust(log_pace, shared**2 + own**2, measure)
            log_pace = (1 - trust) * log_pace + trust * measure.log_pace
            shared, own = (1 - trust) * shared, _blended_sd(own, measure, trust)
        return log_pace, shared, own, trust

    def _before_own_work(self, name: str) -> tuple[Floats, float, float]:
        flat = np.ones(len(self._weights))
        if name in self._stated:
            return np.log(self._stated[name]) * flat, _STATED_SD, _STATED_SD
        others = [each for other, each in self._measures.items() if other != name]
        if not others:
            return self._assumed * flat, _ASSUMED_SD, _PERSON_SD
        precisions = 1 / (np.array([each.variance for each in others]) + _PERSON_SD**2)
        mean = np.average([each.log_pace for each in others], axis=0, weights=precisions)
        team = _Measure(mean, float(1 / precisions.sum()))
        trust = self._trust(self._assumed * flat, _ASSUMED_SD**2, team)
        log_pace = (1 - trust) * self._assumed + trust * mean
        return log_pace, _blended_sd(_ASSUMED_SD, team, trust), _PERSON_SD

    def _trust(self, expected: Floats, variance: float, measure: _Measure) -> float:
        """An expectation that the times contradict was a poor one, and counts for less."""
        variance = max(variance, float(self._weights @ (expected - measure.log_pace)) ** 2)
        return variance / (variance + measure.variance)

    def _fit_terms(self) -> tuple[Floats, float]:
        """Each point's quasi-Poisson likelihood, given each day's pace, and the dispersion."""
        fit, squares = np.zeros((2, len(self._terms)))
        freedom = 0
        for own in self._timed.values():
            step = len(own.seconds) // _MOST_FOR_TERMS + 1
            seconds, day = own.seconds[::step], np.unique(own.day[::step], return_inverse=True)[1]
            expected = own.counts[::step] @ self._terms.T
            same_day = np.eye(day.max() + 1)[day]
            totals = same_day.T @ expected
            shares = seconds / np.bincount(day, seconds)[day]
            # Seconds become ordinary words, so that a quick person's weigh as a slow one's do.
            words = np.bincount(day, own.counts[::step, 1])[day]
            expected_shares = expected / totals[day]
            fit += (shares * words) @ np.log(expected_shares)
            squares += words @ ((shares[:, None] - expected_shares) ** 2 / expected_shares)
            freedom += len(seconds) - len(totals)
        scatter = squares[fit.argmax()] + _PRIOR_WEIGHT * _DISPERSION
        return fit, float(scatter / (freedom + _PRIOR_WEIGHT))

    def _measure(self, dispersion: float) -> dict[str, _Measure]:
        usual, sizes = self._weights @ self._terms, {}
        excess, freedom = 0.0, 0
        for name, own in self._timed.items():
            day = np.unique(own.day, return_inverse=True)[1]
            sizes[name] = size = np.bincount(day, own.counts @ usual)
            paces, precision = np.log(np.bincount(day, own.seconds) / size), size / dispersion
            if len(size) > 1:
                excess += (len(size) - 1) * max(paces.var(ddof=1) - (1 / precision).mean(), 0)
                freedom += len(size) - 1
        between_days = (excess + _PRIOR_WEIGHT * _DAY_SD**2) / (freedom + _PRIOR_WEIGHT)
        return {
            name: _Measure(
                np.log(own.seconds.sum() / (self._terms @ own.counts.sum(axis=0))),
                float(between_days * (size @ size) / size.sum() ** 2 + dispersion / size.sum()),
            )
            for name, own in self._timed.items()
            for size in [sizes[name]]
        }


def _blended_sd(sd: float, measure: _Measure, trust: float) -> float:
    return float(np.hypot((1 - trust) * sd, trust * np.sqrt(measure.variance)))


def _sentences(words: TimedWords, cap_breaks: bool) -> _Sentences:
    """Each visit to a sentence that took any time. A person's first work shows little practice."""
    seconds = words["seconds"]
    if cap_breaks:
        seconds = capped_at_breaks(seconds, Factor([""], np.zeros(len(words), np.intp)))
    starts = np.flatnonzero(np.diff(words["sentence"], prepend=words["sentence"][0] - 1))
    decided, corrected, spent = (
        np.add.reduceat(each, starts, dtype=float)
        for each in (words["decided"], words["corrected"], seconds)
    )
    kept = np.flatnonzero((spent > 0) & (decided > 0))
    kept = kept[-max(len(kept) // 2, _ALL_COUNT) :]
    counts = np.column_stack([np.ones(len(starts)), decided, corrected])
    return _Sentences(counts[kept], spent[kept], words["day"][starts[kept]])
