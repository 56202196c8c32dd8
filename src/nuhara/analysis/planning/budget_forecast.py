"""The hours, cost, weeks and accuracy of each way of working, as draws from all that is uncertain.

People work side by side, and each does the share that their pace and hours allow.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.planning.costs import HOUR
from nuhara.analysis.planning.error_model import ErrorDraws, ErrorEvidence, Tally, error_model
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.workload import Sums, Way, Workload
from nuhara.analysis.timing.pace_model import PaceModel, PersonPace
from nuhara.corpus.team.staffing import Person
from nuhara.morph.consensus.estimation import Ability

_DRAWS = 1000
_ATTENDANCE_SD = 0.1
"""Of the logarithm of the hours that people work in a week, about those in the table."""
_CONTEXT = 1.0, 0.6
"""A word that is read alone costs so many more for its context: a median, and a log's sd."""

# The analyzer's errors fall as a power of the words that it knows. On the New Testament it has
# 32% wrong after 984 words and 6% after 98,532.
_CURVE_WORDS, _CURVE_ERROR = 984, 0.32
_POWER = 0.355, 0.04
_OWN_TEXT = 3.2, 0.95
"""A word of the project teaches as much as so many of that curve: a median, and a log's sd."""
_DOUBTS_FALL = 0.45
"""The doubtful words fall as this power of the errors."""
_FALL_UNREAD = {Way.DOUBTFUL_WORDS: 1.2, Way.DOUBTFUL_SENTENCES: 1.5}
"""Likewise the errors in unread words, where each new model points out more of them."""
_RETRAINING_LAG = 250, 1000


class Learning(Enum):
    OFF = auto()
    OWN = auto()
    """Each person's analyzer learns from their work alone, and unread words keep their errors."""
    SHARED = auto()


@dataclass(frozen=True)
class Situation:
    workload: Workload
    people: Sequence[Person]
    """At least one. All who have decided words are among them."""
    paces: PaceModel
    evidence: ErrorEvidence
    today: date
    pay: Pay = Pay.HOUR
    learning: Learning = Learning.SHARED
    learnable: float = np.inf
    """The further words that retraining can take in."""


class Course(NamedTuple):
    """A row for each draw, and a column for the start and for each stage's end."""

    hours: Floats
    cost: Floats
    weeks: Floats
    words: Floats
    """Read, counting each reading."""
    accuracy: Floats
    """The per cent of the whole corpus that is wholly right."""

    def until(self, **limits: float) -> "Course":
        """Where each draw stops: at the end, or at the first of those limits that it meets."""
        stop = self._stop(limits)
        return Course(*(_at(each, stop) for each in self))

    def accuracy_at(self, **limits: float) -> Floats:
        return _at(self.accuracy, self._stop(limits))

    def _stop(self, limits: Mapping[str, float]) -> Floats:
        """In stages, with the part of the last."""
        last = self.hours.shape[1] - 1
        stop = np.full(len(self.hours), float(last))
        for name, limit in limits.items():
            spent = getattr(self, name)
            stage = np.clip((spent <= limit).sum(1) - 1, 0, last - 1).astype(float)
            before, after = _at(spent, stage), _at(spent, stage + 1)
            part = np.where(after <= limit, 1, (limit - before) / np.maximum(after - before, 1e-12))
            stop = np.minimum(stop, stage + np.maximum(part, 0))
        return stop


class PersonForecast(NamedTuple):
    person: Person
    pace: PersonPace
    seconds: Floats
    """Draws for a word, as `accuracy` is in per cent."""
    accuracy: Floats
    accuracy_measured: float


@dataclass(frozen=True)
class Forecast:
    today: date
    pay: Pay
    learning: Learning
    size: int
    undecided: int
    courses: dict[Way, Course]
    """Empty if there is no text, or nobody has hours."""
    people: list[PersonForecast]
    timed_sentences: int
    timed_seconds: float
    pace_measured: float
    """The share of the team's pace that rests on timed work. The next two are its like."""
    ability_measured: float
    analyzer_measured: float
    learnt: Floats
    """Draws of the share of the analyzer's errors that reading everything once would remove."""
    unit: str = "word"
    abilities: Mapping[str, Mapping[str, Ability]] = field(default_factory=dict)
    """By step, as the consensus has them, for each person whose words have another opinion."""
    caution: str = ""
    """About the timed sentences."""

    @property
    def has_rates(self) -> bool:
        return any(each.person.rate for each in self.people)


def usual_rate(people: Sequence[Person]) -> float:
    """For those whose rate is not given, since taking them for unpaid would hide most costs."""
    return fmean([each.rate for each in people if each.rate] or [0.0])


def forecast(situation: Situation) -> Forecast:
    """The same situation gives the same draws."""
    work, people, rng = situation.workload, situation.people, np.random.default_rng(0)
    names = [each.name for each in people]
    variance = work.stages[Way.ONCE].variance.sum() / max(work.undecided, 1)
    errors = error_model(
        names, situation.evidence, Tally(1, work.mean_doubt, variance), _DRAWS, rng
    )
    team = _Team(situation, errors.draws, rng)
    paces = list(map(situation.paces.person, names))
    shares = _shares(np.array([p.hours / q.seconds for p, q in zip(people, paces, strict=True)]))
    accuracy = 100 * (1 - errors.draws.people_rates)
    columns = people, paces, team.paces.T, accuracy.T, errors.people_measured
    return Forecast(
        situation.today,
        situation.pay,
        situation.learning,
        work.size,
        work.undecided,
        {way: team.course(way) for way in Way if work.size and shares.any()},
        [PersonForecast(*each) for each in zip(*columns, strict=True)],
        situation.paces.timed_sentences,
        situation.paces.timed_seconds,
        float(shares @ [each.measured for each in paces]),
        float(shares @ errors.people_measured),
        errors.analyzer_measured,
        1 - team.error_ratios(Way.ONCE)[:, -1],
    )


class _Team:
    """Arrays have a row for each draw."""

    def __init__(self, situation: Situation, errors: ErrorDraws, rng: np.random.Generator) -> None:
        self._situation, self._work, self._errors = situation, situation.workload, errors
        people, column = situation.people, (_DRAWS, 1)
        self._terms, self.paces = situation.paces.draws([p.name for p in people], _DRAWS, rng)
        attendance = rng.lognormal(0, _ATTENDANCE_SD, column)
        self._hours = attendance * [each.hours for each in people]
        self._speeds = self._hours * HOUR / self.paces
        """Ordinary words a week."""
        self._starts = np.array([each.weeks_until_start(situation.today) for each in people])
        usual = usual_rate(people)
        self._rates = np.array([usual if each.rate is None else each.rate for each in people])
        self._context = _CONTEXT[0] * rng.lognormal(0, _CONTEXT[1], column)
        self._luck = rng.standard_normal((2, *column))
        self._open_errors = errors.of_analyzer(self._work.stages[Way.ONCE].total())
        self._analyzer_rate = errors.analyzer_rate
        self._power = rng.normal(*_POWER, column)
        known = _CURVE_WORDS * (self._analyzer_rate / _CURVE_ERROR) ** (-1 / _POWER[0])
        self._known = known / (_OWN_TEXT[0] * rng.lognormal(0, _OWN_TEXT[1], column))
        self._shares = _shares(self._speeds)
        missed, slips = (
            (self._shares * x).sum(1, keepdims=True) for x in (errors.missed, errors.slips)
        )
        self._once, self._twice = (missed, slips), errors.after_two(missed, slips)
        self._rate_twice = _left_by(*self._twice, self._analyzer_rate, 1)
        decided = [self._work.decided_once.get(each.name, 0) for each in people]
        self._errors_once = (errors.people_rates * decided).sum(1, keepdims=True)
        self._dispute = np.stack([np.ones(column), 1 + self._context, np.ones(column)])
        """The three counts for settling one word."""

    def error_ratios(self, way: Way) -> Floats:
        """The analyzer's errors as a share of today's, at the start and after each stage."""
        situation, errors = self._situation, self._errors.of_analyzer(self._work.stages[way])
        ratios, taught = np.ones((_DRAWS, errors.shape[1] + 1)), np.zeros((_DRAWS, 1))
        if situation.learning is Learning.OFF:
            return ratios
        is_own = situation.learning is Learning.OWN
        seen = np.square(self._shares).sum(1, keepdims=True) if is_own else 1.0
        for stage in range(errors.shape[1]):
            # It learns from its mistakes, so a word teaches as much as it is likely to be one.
            taught += seen * errors[:, [stage]] * ratios[:, [stage]] ** 0.5 / self._analyzer_rate
            in_use = taught - np.minimum(np.clip(taught / 8, *_RETRAINING_LAG), taught / 2)
            gained = np.minimum(in_use, situation.learnable) / self._known
            ratios[:, [stage + 1]] = (1 + gained) ** -self._power
        return ratios

    def course(self, way: Way) -> Course:
        stages, ratios = self._work.stages[way], self.error_ratios(way)
        at_first, during = self._errors.of_analyzer(stages), (ratios[:, 1:] + ratios[:, :-1]) / 2
        scale = during**_DOUBTS_FALL if way is Way.DOUBTFUL_WORDS else np.ones_like(during)
        read = Sums(*(each * scale for each in stages))
        wrong = np.minimum(at_first * during, read.units)
        counts = self._counts(way, read, wrong)
        effort = np.einsum("tdk,dt->dk", counts, self._terms)
        if way is Way.DOUBTFUL_WORDS:
            effort += self._context * read.units * self._terms[:, [1]]
        weeks, hours, done = self._schedule(effort)
        shares = _shares(np.diff(done, axis=1))
        if way is Way.TWICE:
            left: Floats = _left_by(*self._twice, wrong, read.units) - self._second_readings()[1]
        else:
            rates = self._errors.missed, self._errors.slips
            missed, slips = (np.einsum("dkp,dp->dk", shares, each) for each in rates)
            left = _left_by(missed, slips, wrong, read.units)
        unread = np.maximum(self._open_errors - _so_far(at_first), 0)
        if self._situation.learning is Learning.SHARED:
            unread *= ratios ** _FALL_UNREAD.get(way, 1.0)
        cost = hours @ self._rates
        if (pay := self._situation.pay) is not Pay.HOUR:
            cost = _so_far((shares @ self._rates) * counts[0 if pay is Pay.SENTENCE else 1])
        accuracy = self._accuracy(_so_far(left) + unread)
        return Course(hours.sum(2), cost, weeks, _so_far(counts[1]), accuracy)

    def _counts(self, way: Way, read: Sums, wrong: Floats) -> Floats:
        """The sentences, words and corrections of each stage."""
        missed, slips = self._once
        corrections = wrong * (1 - missed) + (read.units - wrong) * slips
        counts = np.stack([read.sentences, read.words, corrections])
        if way is not Way.TWICE:
            return counts
        both_miss = missed * self._errors.missed_again(missed) * wrong
        disputes = 2 * (_left_by(missed, slips, wrong, read.units) - both_miss)
        return np.asarray(2 * counts + disputes * self._dispute + self._second_readings()[0])

    def _second_readings(self) -> tuple[Floats, Floats]:
        """Likewise for the words that one person has decided already, and the errors mended."""
        work, units = self._work, sum(self._work.decided_once.values())
        stages = work.stages[Way.TWICE].units
        parts = _shares(stages if work.undecided else np.ones_like(stages))
        words = np.full_like(self._context, units * (work.sentence_length**work.labels_sentences))
        counts = np.stack([words / work.sentence_length, words, units * self._analyzer_rate])
        mended = np.maximum(self._errors_once - self._rate_twice * units, 0)
        return (counts + 2 * self._errors_once * self._dispute) * parts, mended * parts

    def _accuracy(self, open_errors: Floats) -> Floats:
        """`open_errors` is how many there are beside those that decided words have today."""
        size = self._work.size
        errors = open_errors + self._errors_once + self._rate_twice * self._work.checked
        share = np.clip(errors / size, 0, 1)
        # Counts scatter about their expectation, which shows in a small corpus.
        share += self._luck[0] * np.sqrt(share * (1 - share) / size)
        return np.asarray(100 * (1 - np.clip(share, 0, 1)))

    def _schedule(self, effort: Floats) -> tuple[Floats, Floats, Floats]:
        """By each stage's end: the weeks, and each person's hours and ordinary words."""
        needed = _so_far(effort)
        # Words differ in their times, which shows in a small amount of work.
        needed *= np.exp(self._luck[1] * np.sqrt(2.5 / np.maximum(needed[:, -1:], 10)))
        # Each set of people who have started gives a line, and the work follows the highest.
        weeks = np.full_like(needed, np.inf)
        for start in np.unique(self._starts[self._hours[0] > 0]):
            speeds = self._speeds * (self._starts <= start)
            waited = (speeds @ self._starts)[:, None]
            weeks = np.minimum(weeks, (needed + waited) / speeds.sum(1, keepdims=True))
        weeks *= needed > 0
        worked = np.maximum(weeks[:, :, None] - self._starts, 0)
        return weeks, worked * self._hours[:, None], worked * self._speeds[:, None]


def _left_by(missed: Floats, slips: Floats, wrong: Floats, units: Floats | float) -> Floats:
    return missed * wrong + slips * (units - wrong)


def _shares(amounts: Floats) -> Floats:
    return np.asarray(amounts / np.maximum(amounts.sum(-1, keepdims=True), 1e-300))


def _at(draws: Floats, stop: Floats) -> Floats:
    rows, stage = np.arange(len(stop)), np.minimum(stop.astype(int), draws.shape[1] - 2)
    part = stop - stage
    return np.asarray((1 - part) * draws[rows, stage] + part * draws[rows, stage + 1])


def _so_far(stages: Floats) -> Floats:
    return np.cumsum(np.pad(stages, ((0, 0), (1, 0))), axis=1)
