"""Active learning against a gold table, from no training data, with a simulated annotator."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nuhara.analysis.planning.committee import dissent
from nuhara.analysis.planning.costs import pay_model
from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.planning.selection_strategies import choices
from nuhara.analysis.timing.cost_model import CARROLL, CostModel
from nuhara.corpus.records import spelling_of
from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import train_for
from nuhara.morph.evaluation.outcomes import (
    analysed_words,
    best_answer,
    gold_of,
    marking_of,
    try_out,
)
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.scheme import Scheme
from nuhara.parallel import ordered_map, usable_cores
from nuhara.progress import Progress, silent

_LAG = 2
"""Choices use the model of so many rounds ago, as nobody waits for retraining."""
_COMMITTEE_EVERY = 4


@dataclass(frozen=True)
class Setup:
    strategy: Strategy
    pay: Pay
    budget: float
    unit: Unit = Unit.SENTENCE
    seconds: CostModel = CARROLL
    seed: int = 0
    points: int = 40
    effort: float = 1.0
    growth: float = 0.0
    """A round may cost this share of all before it, if that is more than `points` would allow."""

    @property
    def needs_model(self) -> bool:
        return self.strategy.needs_model or self.unit is Unit.DOUBTS or self.pay is Pay.HOUR


class Point(NamedTuple):
    cost: float
    accuracy: float
    """The per cent of test words wholly right."""
    words: int


@dataclass(frozen=True)
class Outcome:
    curve: list[Point]
    selected: list[tuple[int, list[int]]]
    """In the order of choice: a sentence of the pool, and the places in it that were annotated."""
    right: list[list[int]]
    """For each point of the curve, how many words of each test sentence are right."""


class _Belief(NamedTuple):
    error: np.ndarray
    lexeme: np.ndarray
    dissent: np.ndarray | None
    is_wrong: np.ndarray
    """For the annotator's bill alone."""


@dataclass(frozen=True)
class _Trial:
    """Trains on the words revealed so far, and tries the model. Each process gets one."""

    pool: Sequence[Sentence]
    test: Sequence[Sentence]
    scheme: Scheme
    setup: Setup

    def __call__(self, job: tuple[int, np.ndarray, bool]) -> tuple[list[int], _Belief | None]:
        number, revealed, is_last = job
        setup, work = self.setup, self._work(revealed)
        model = train_for(self.scheme, work, seed=setup.seed, effort=setup.effort)
        right = [sum(each.is_right for each in said) for said in try_out(model, self.test)]
        if is_last or not setup.needs_model:
            return right, None
        marking = marking_of(self.pool)
        queries = [Query([word.form for word in each], marking=marking) for each in self.pool]
        rankings = [each for said in model.analyse(queries) for each in said]
        answers = list(map(best_answer, rankings))
        words = [word for sentence in self.pool for word in sentence]
        lexemes = (
            a["headword"] or spelling_of(w.form) for a, w in zip(answers, words, strict=True)
        )
        convenes = setup.strategy is Strategy.QBC and number % _COMMITTEE_EVERY == 1
        return right, _Belief(
            np.array([1 - each[0].probability if each else 1.0 for each in rankings]),
            _numbered(lexemes),
            dissent(self.scheme, work, queries, setup.seed + number) if convenes else None,
            np.array([a != gold_of(w) for a, w in zip(answers, words, strict=True)]),
        )

    def _work(self, revealed: np.ndarray) -> list[Sentence]:
        starts = np.cumsum([0, *map(len, self.pool)])
        known = set(revealed.tolist())
        return [
            [
                word if place in known else Example(word.form)
                for place, word in enumerate(self.pool[at], int(starts[at]))
            ]
            for at in dict.fromkeys((np.searchsorted(starts, revealed, "right") - 1).tolist())
        ]


def simulate(
    pool: Sequence[Sentence],
    test: Sequence[Sentence],
    scheme: Scheme,
    setup: Setup,
    *,
    processes: int | None = None,
    progress: Progress = silent,
) -> Outcome:
    """The result does not depend on the number of processes."""
    spending = _Spending(pool, scheme, setup)
    processes = processes or min(usable_cores(), _LAG)
    curve, rights, tested = [], [], sum(map(analysed_words, test))
    trial = _Trial(pool, test, scheme, setup)
    for right, belief in ordered_map(trial, spending.rounds(), processes, ahead=_LAG - 1):
        cost, words = spending.reached.popleft()
        curve.append(Point(cost, 100 * (sum(right) / tested), words))
        rights.append(right)
        spending.beliefs.append(belief)
        progress("Simulating", (cost / setup.budget) ** 1.5)
    return Outcome(curve, spending.selected, rights)


class _Spending:
    def __init__(self, sentences: Sequence[Sentence], scheme: Scheme, setup: Setup) -> None:
        words = [word for sentence in sentences for word in sentence]
        forms = _numbered(spelling_of(word.form) for word in words)
        ones = np.ones(len(words))
        self._pool = Pool(
            opens=np.array([at == 0 for each in sentences for at in range(len(each))]),
            form=forms,
            lexeme=forms,
            weight=ones,
            error=ones,
            is_done=np.zeros(len(words), bool),
            is_open=np.array([bool(word.analyses) for word in words]),
            labels_sentences=scheme.target == "sentence",
        )
        self._is_wrong = ones
        self._setup, self._cost = setup, pay_model(setup.pay, setup.seconds)
        self._rng = np.random.default_rng(setup.seed % 2**64)
        self._spent = 0.0
        self._revealed: list[int] = []
        self.selected: list[tuple[int, list[int]]] = []
        self.beliefs: deque[_Belief | None] = deque()
        self.reached: deque[tuple[float, int]] = deque()

    def rounds(self) -> Iterator[tuple[int, np.ndarray, bool]]:
        number, is_last = 0, False
        while True:
            self.reached.append((self._spent, len(self._revealed)))
            yield number, np.array(self._revealed, int), is_last
            number += 1
            if number >= _LAG:
                self._adopt(self.beliefs.popleft())
            before = len(self._revealed)
            is_last = is_last or not self._spend_a_round()
            if len(self._revealed) == before:
                return

    def _adopt(self, belief: _Belief | None) -> None:
        if belief:
            votes = self._pool.dissent if belief.dissent is None else belief.dissent
            self._pool = replace(
                self._pool, error=belief.error, lexeme=belief.lexeme, dissent=votes
            )
            self._is_wrong = belief.is_wrong

    def _spend_a_round(self) -> bool:
        """False once the budget or the pool is used up."""
        setup, pool, began = self._setup, self._pool, self._spent
        step = max(setup.budget / setup.points, setup.growth * began)
        # The strategy keeps its own count of what it has chosen within the round.
        seen = replace(pool, is_done=pool.is_done.copy(), is_open=pool.is_open.copy())
        for words, _ in choices(seen, setup.strategy, setup.unit, self._cost, self._rng):
            read = float(pool.reading(words).sum())
            # At worst, since how many words will need correcting is not known before they are done.
            total = self._spent + self._cost.seconds(read, len(words))
            if total > setup.budget:
                return False
            if total > began + step and self._spent > began:
                return True
            self._spent += float(self._cost.seconds(read, self._is_wrong[words].sum()))
            pool.is_done[words], pool.is_open[words] = True, False
            self._revealed += words.tolist()
            sentence = int(pool.sentence_of(words)[0])
            self.selected.append((sentence, (words - pool.starts[sentence]).tolist()))
        return False


def _numbered(keys: Iterator[str]) -> np.ndarray:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
