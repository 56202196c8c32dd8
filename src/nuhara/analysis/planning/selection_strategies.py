"""The order in which to annotate sentences or words, such as by expected benefit per cost."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from nuhara.analysis.planning.options import Strategy, Unit
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.timing.cost_model import CostModel
from nuhara.morph.engine.arrays import spread, starts_of

# What the errors elsewhere in a form, and in a lexeme, add to its first example's own.
_FORM_TEACHES, _LEXEME_TEACHES = 0.2, 0.2
# A word that is common enough will be met anyway, so its benefit is capped at this.
_MOST_AT_STAKE = 6.0
_NOVEL_FROM = 0.5
"""A word with a smaller chance of error teaches less, since the model mostly knows it already."""
# How fast a chosen form loses its own worth. EBPB also discounts what it would teach.
_REPEAT_POWER, _EBPB_REPEAT_POWER = 2.0, 0.25
_UNTRAINED_ABOVE = 0.45
"""A model that doubts this share of the words is also wrong about many that it is sure of."""
_LEAST_ERROR = 1e-4
_SHORTLIST = 4096
_AT_ONCE = 1 << 15
"""Units or words, so that ten million need no working arrays of their own size."""


class Choice(NamedTuple):
    words: np.ndarray
    """The words to decide, as places in the pool."""
    key_word: int
    """The least certain of them, where the strategy asks a model."""


def choices(
    pool: Pool, strategy: Strategy, unit: Unit, cost: CostModel, rng: np.random.Generator
) -> Iterator[Choice]:
    """Best first. Each choice makes its words' other occurrences worth less to those after it."""
    worth = _Worth(pool, strategy) if strategy.needs_model else None
    for is_offered in _passes(pool, unit):
        units = _Units(pool, is_offered, by_word=unit is Unit.WORD)
        if worth:
            yield from _by_worth(units, worth, strategy, cost, rng)
        else:
            for words in map(units.words, _plain(units, strategy, rng)):
                yield Choice(words, int(words[0]))


def _passes(pool: Pool, unit: Unit) -> Iterator[np.ndarray]:
    """Which words are offered, and which once those have run out."""
    doubts = pool.is_open & pool.is_doubtful
    is_trained = np.count_nonzero(doubts) <= _UNTRAINED_ABOVE * np.count_nonzero(pool.is_open)
    if unit is Unit.DOUBTS and is_trained:
        yield doubts
        yield pool.is_open & ~doubts
    else:
        yield pool.is_open


class _Units:
    """The offered words, each alone or grouped by sentence."""

    def __init__(self, pool: Pool, is_offered: np.ndarray, *, by_word: bool) -> None:
        self.pool = pool
        self._words = np.flatnonzero(is_offered).astype(np.int32)
        if by_word:
            self._bounds = np.arange(len(self._words) + 1, dtype=np.int32)
        else:
            sizes = np.add.reduceat(is_offered, pool.starts, dtype=np.int32)
            self._bounds = np.append(0, np.cumsum(sizes[sizes > 0]))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def words(self, at: int) -> np.ndarray:
        return self._words[self._bounds[at] : self._bounds[at + 1]]

    def first_words(self) -> np.ndarray:
        return np.asarray(self._words[self._bounds[:-1]])

    def some(self, units: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Their words, each word's place in `units`, and where each unit begins."""
        sizes = self._bounds[units + 1] - self._bounds[units]
        owners, places = spread(self._bounds[units], sizes)
        return self._words[places], owners, starts_of(sizes)

    def runs(self) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        """All of them, some at a time, with their words and where each unit begins."""
        for start in range(0, len(self), _AT_ONCE):
            bounds = self._bounds[start : start + _AT_ONCE + 1]
            words = self._words[bounds[0] : bounds[-1]].astype(np.intp)
            yield slice(start, start + _AT_ONCE), words, bounds[:-1] - bounds[0]


class _Lesson:
    """What a word would teach about the others that share its key: its form, or its lexeme."""

    def __init__(self, pool: Pool, keys: np.ndarray, share: float) -> None:
        self.keys, self._share = keys, share
        count = int(keys.max()) + 1
        at_stake = np.zeros(count)
        for start in range(0, len(pool), step := 32 * _AT_ONCE):
            run = slice(start, start + step)
            errors = pool.weight[run] * pool.error[run] * ~pool.is_done[run]
            at_stake += np.bincount(keys[run], errors, count)
        self._at_stake = at_stake.astype(np.float32)
        self.examples = np.bincount(keys[pool.is_done], minlength=count).astype(np.float32)

    def of(self, keys: np.ndarray, own: np.ndarray, most: np.ndarray) -> np.ndarray:
        elsewhere = most * np.tanh(np.maximum(self._at_stake[keys] - own, 0) / most)
        return np.asarray(self._share * elsewhere / (1 + self.examples[keys]) ** 2)


class _Worth:
    def __init__(self, pool: Pool, strategy: Strategy) -> None:
        self._pool, self._strategy = pool, strategy
        self._taken = np.zeros(pool.form.max() + 1, np.float32)
        self._left = np.ones_like(self._taken)
        self._lessons, self._power = [], _REPEAT_POWER
        if strategy is Strategy.EBPB:
            shares = (pool.form, _FORM_TEACHES), (pool.lexeme, _LEXEME_TEACHES)
            self._lessons = [_Lesson(pool, keys, share) for keys, share in shares]
            self._power = _EBPB_REPEAT_POWER

    def of(self, words: np.ndarray, owners: np.ndarray | None = None) -> np.ndarray:
        """A word teaches once in each unit. Without the words' `owners`, this is an upper bound."""
        pool = self._pool
        weight = pool.weight[words]
        own = weight * self._doubt(words)
        worth: np.ndarray = own * self._left[pool.form[words]]
        most = _MOST_AT_STAKE * np.maximum(weight, 1)
        novelty = np.minimum(pool.error[words] / _NOVEL_FROM, 1) * ~pool.is_done[words]
        for lesson in self._lessons:
            keys, teaches = lesson.keys[words], novelty
            if owners is not None:
                teaches = np.zeros_like(novelty)
                firsts = np.unique(owners * len(lesson.examples) + keys, return_index=True)[1]
                teaches[firsts] = novelty[firsts]
            worth += teaches * lesson.of(keys, own, most)
        return worth

    def take(self, words: np.ndarray) -> None:
        forms = self._pool.form[words]
        np.add.at(self._taken, forms, 1)
        self._left[forms] = (1 + self._taken[forms]) ** -self._power
        for lesson in self._lessons:
            np.add.at(lesson.examples, lesson.keys[words], 1)

    def _doubt(self, words: np.ndarray) -> np.ndarray:
        pool = self._pool
        error: np.ndarray = np.clip(pool.error[words], _LEAST_ERROR, 1 - _LEAST_ERROR)
        if self._strategy is Strategy.QBC and pool.dissent is not None:
            return np.asarray(pool.dissent[words] + _LEAST_ERROR * error)
        return error if self._strategy is Strategy.EBPB else -np.log1p(-error)


def _by_worth(
    units: _Units, worth: _Worth, strategy: Strategy, cost: CostModel, rng: np.random.Generator
) -> Iterator[Choice]:
    pool = units.pool
    # The noise breaks ties, of which a model that knows nothing yet is full.
    scale = 1 + 1e-4 * rng.random(len(units), np.float32)
    bounds = np.empty(len(units), np.float32)
    for run, words, firsts in units.runs():
        if strategy is Strategy.EBPB:
            read, wrong = (
                np.add.reduceat(x, firsts) for x in (pool.reading(words), pool.error[words])
            )
            scale[run] *= np.maximum(cost.seconds(read, wrong), 1e-12)
        elif strategy is not Strategy.QBU:
            scale[run] *= np.diff(firsts, append=len(words))
        bounds[run] = np.add.reduceat(worth.of(words), firsts) / scale[run]

    def score(some: np.ndarray) -> np.ndarray:
        words, owners, firsts = units.some(some)
        return np.asarray(np.add.reduceat(worth.of(words, owners), firsts) / scale[some], "f4")

    for at in _best_first(bounds, score):
        words = units.words(at)
        worth.take(words)
        yield Choice(words, int(words[pool.error[words].argmax()]))


def _best_first(bounds: np.ndarray, score: Callable[[np.ndarray], np.ndarray]) -> Iterator[int]:
    """Scores only fall, so one that is still the best when scored afresh is the best of all."""
    count = _SHORTLIST
    while len(shortlist := _highest(bounds, count)):
        floor = bounds[shortlist].min() if len(shortlist) == count else 0
        scores = score(shortlist)
        while scores[at := int(scores.argmax())] >= floor:
            if score(shortlist[at : at + 1])[0] < scores[at] * (1 - 1e-5):
                # Many at once, since one choice can devalue thousands of units with the same word.
                leaders = np.union1d(_highest(scores, count // 20), [at])
                scores[leaders] = score(shortlist[leaders])
            else:
                scores[at] = -np.inf
                yield int(shortlist[at])
        bounds[shortlist] = scores
        count *= 4


def _highest(scores: np.ndarray, count: int) -> np.ndarray:
    """Up to so many places, of those that have not been chosen."""
    is_long = len(scores) > count
    places = np.argpartition(scores, -count)[-count:] if is_long else np.arange(len(scores))
    return np.asarray(places[scores[places] > -np.inf])


def _plain(units: _Units, strategy: Strategy, rng: np.random.Generator) -> np.ndarray:
    order = np.arange(len(units), dtype=np.int32)
    if strategy is not Strategy.ORDER:
        rng.shuffle(order)
    if strategy is Strategy.LONGEST:
        lengths = units.pool.lengths[units.pool.sentence_of(units.first_words())]
        order = order[np.argsort(-lengths[order], kind="stable")]
    return order
