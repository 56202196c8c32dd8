"""How often the analyzer and each person are wrong: what was assumed, corrected by evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.planning.workload import Sums

# Each is a median, and the standard deviation of the logarithm.
_UNFORESEEN = 0.01, 1.0
"""The share of words that are wrong although the analyzer is sure of them."""
_MISSED = 0.25, 0.55
"""The share of wrong suggestions that a person leaves wrong, where they are rare."""
_SLIPS = 0.008, 0.6
"""The share of right suggestions that a person spoils."""

_OVERCONFIDENCE = 0.2, 0.2
"""Mean and standard deviation: the further errors for each unit of `Sums.variance`."""
_PERSON_SD = 0.35
_ASSUMED_SD = 0.55
"""Of a person's rate of errors, from all the above together."""
_STATED_SD = 0.4
_CONSENSUS_SD = 0.25
"""The consensus misjudges mistakes that people share, however many words it has."""
_SHARED_MISS = 1, 4
"""A beta distribution: of the wrong suggestions that one person misses, those that all would."""
_LEAST_RATE = 1e-3
_CANDIDATES = 10
"""For each draw that is kept."""


class Tally(NamedTuple):
    """Suggestions that people have looked at, and how many of them they found wrong."""

    units: int = 0
    doubt: float = 0.0
    variance: float = 0.0
    found: int = 0

    @classmethod
    def of(cls, doubts: Floats, found: int) -> "Tally":
        return cls(len(doubts), float(doubts.sum()), float(doubts @ (1 - doubts)), found)


@dataclass(frozen=True)
class ErrorEvidence:
    stated: Mapping[str, float] = field(default_factory=dict)
    """The share of each person's answers that the lead expects to be wrong."""
    measured: Mapping[str, tuple[float, int]] = field(default_factory=dict)
    """The share that the consensus finds wrong, and the words that have another opinion."""
    corrected: Tally = field(default_factory=Tally)
    """In recent work."""
    audited: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class ErrorDraws:
    """A row for each draw. `missed` and `slips` have a column for each person."""

    analyzer_rate: Floats
    """The share of today's suggestions that are wrong."""
    unforeseen: Floats
    overconfidence: Floats
    missed: Floats
    slips: Floats
    shared_miss: Floats

    def of_analyzer(self, sums: Sums | Tally) -> Floats:
        return _calibrated(sums, self.unforeseen, self.overconfidence)

    @property
    def people_rates(self) -> Floats:
        return self.missed * self.analyzer_rate + self.slips * (1 - self.analyzer_rate)

    def missed_again(self, missed: Floats) -> Floats:
        """The chance that a second person misses what a first one did."""
        return missed + self.shared_miss * (1 - missed)

    def after_two(self, missed: Floats, slips: Floats) -> tuple[Floats, Floats]:
        """The same two rates, when a third person settles what two disagree on."""
        again = self.missed_again(missed)
        return missed * again * (3 - 2 * again), 2 * slips * (slips + self.shared_miss / 2)

    def take(self, rows: np.ndarray) -> "ErrorDraws":
        return ErrorDraws(*(each[rows] for each in vars(self).values()))


class ErrorModel(NamedTuple):
    draws: ErrorDraws
    analyzer_measured: float
    """The share of the doubt about the analyzer's errors that the evidence has removed."""
    people_measured: list[float]


def error_model(
    names: Sequence[str],
    evidence: ErrorEvidence,
    ordinary: Tally,
    count: int,
    rng: np.random.Generator,
) -> ErrorModel:
    """`ordinary` is one word with the project's mean doubt."""
    shape = (count * _CANDIDATES, 1)

    def log_normal(median: float, sd: float) -> Floats:
        return median * rng.lognormal(0, sd, shape)

    unforeseen, overconfidence = log_normal(*_UNFORESEEN), rng.normal(*_OVERCONFIDENCE, shape)
    analyzer = np.maximum(_calibrated(ordinary, unforeseen, overconfidence), _LEAST_RATE)
    # A person who is seldom given the right answer stops relying on it.
    missed, slips = log_normal(*_MISSED) / (1 + 3 * analyzer), log_normal(*_SLIPS)
    usual = missed * analyzer + slips * (1 - analyzer)
    rates, trusts = zip(*(_person(name, evidence, usual, rng) for name in names), strict=True)
    scale = np.hstack(rates) / usual
    draws = ErrorDraws(
        analyzer,
        unforeseen,
        overconfidence,
        np.minimum(missed * scale, 0.95),
        np.minimum(slips * scale, 0.95),
        rng.beta(*_SHARED_MISS, shape),
    )
    seen, audited = evidence.corrected, evidence.audited
    wrong = draws.of_analyzer(seen)
    mended = wrong * (1 - draws.missed.mean(1, keepdims=True)) + (seen.units - wrong) * slips
    # Corrections come from other texts and older models, and depend on people's care.
    weights = _likelihood(seen, mended, 0.2) * _likelihood(
        audited, draws.of_analyzer(audited), 0.05
    )
    kept = rng.choice(len(weights), count, p=weights / weights.sum())
    errors = np.log(analyzer)
    measured = 0.0
    if (seen.units or audited.units) and errors.var():
        measured = float(np.clip(1 - errors[kept].var() / errors.var(), 0, 1))
    return ErrorModel(draws.take(kept), measured, list(trusts))


def _calibrated(sums: Sums | Tally, unforeseen: Floats, overconfidence: Floats) -> Floats:
    further = overconfidence * sums.variance + unforeseen * (sums.units - sums.doubt)
    return np.asarray(np.clip(sums.doubt + further, 0, sums.units))


def _person(
    name: str, evidence: ErrorEvidence, usual: Floats, rng: np.random.Generator
) -> tuple[Floats, float]:
    """Draws of their rate of errors, and the share of it that rests on their work."""
    before, sd = usual * rng.lognormal(0, _PERSON_SD, usual.shape), _ASSUMED_SD
    if name in evidence.stated:
        before, sd = evidence.stated[name] * rng.lognormal(0, _STATED_SD, usual.shape), _STATED_SD
    rate, words = evidence.measured.get(name, (0.0, 0))
    if not words:
        return before, 0.0
    # Half a mistake more, so that a few words without one do not make a person perfect.
    typical = float(np.median(before))
    rate = (rate * words + 0.5) / (words + 0.5 / typical)
    variance = 1 / (words * np.sqrt(rate * typical)) + _CONSENSUS_SD**2
    trust = float(sd**2 / (sd**2 + variance))
    found = rate * rng.lognormal(0, np.sqrt(variance), usual.shape)
    return before ** (1 - trust) * found**trust, trust


def _likelihood(tally: Tally, expected: Floats, sd: float) -> Floats:
    """Student's t on the logarithms, so that words accepted unread cannot prove much."""
    expected = expected.ravel() + 0.5
    if not tally.units:
        return np.ones(len(expected))
    variance = sd**2 + 1 / np.median(expected)
    return np.asarray((1 + np.log((tally.found + 0.5) / expected) ** 2 / variance / 3) ** -2.0)
