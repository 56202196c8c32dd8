"""The order in which to annotate sentences or words, such as by expected benefit per cost."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nuhara.analysis.planning.options import Strategy, Unit
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.timing.cost_model import CostModel

# The share of a form's, and of a lexeme's, errors elsewhere that its first example corrects.
_FORM_TEACHES, _LEXEME_TEACHES = 0.9, 0.5
# A word that is common enough will be met anyway, so its benefit is capped at this.
_MOST_AT_STAKE = 6.0
_LEAST_ERROR = 1e-4


class Choice(NamedTuple):
    words: np.ndarray
    """The open words of the unit, as places in the pool."""
    key_word: int
    """The one that counted most."""


def choices(
    pool: Pool, strategy: Strategy, unit: Unit, cost: CostModel, rng: np.random.Generator
) -> Iterator[Choice]:
    """Best first. Each choice makes its words' other occurrences worth less to those after it."""
    units = _Units(pool, unit)
    if not strategy.needs_model:
        yield from (Choice(w := units.words(at), int(w[0])) for at in _plain(units, strategy, rng))
        return
    worth = _Worth(pool, strategy, units)
    scale = np.ones(len(units.sizes))
    if strategy is Strategy.EBPB:
        scale = cost.seconds(units.sums(pool.reading), units.sums(pool.error))
    elif strategy in (Strategy.NQBU, Strategy.QBC):
        scale = units.sizes
    scale = np.maximum(scale, 1e-12)
    # The noise breaks ties, of which a model that knows nothing yet is full.
    noise = rng.random(len(scale)) * 1e-9
    scores = np.where(units.sizes > 0, units.sums(worth.of(slice(None))) / scale + noise, -np.inf)
    # Worth only falls, so a unit that is still the best when scored afresh is the best of all.
    while scores[at := int(scores.argmax())] > -np.inf:
        words = units.words(at)
        each = worth.of(words)
        fresh = each.sum() / scale[at] + noise[at]
        if fresh < scores[at] * (1 - 1e-9):
            _score_leaders_again(scores, units, worth, scale, noise)
        else:
            scores[at] = -np.inf
            worth.take(words)
            yield Choice(words, int(words[each.argmax()]))


class _Units:
    def __init__(self, pool: Pool, unit: Unit) -> None:
        self.pool = pool
        self.starts = pool.starts if unit is Unit.SENTENCE else np.arange(len(pool))
        self.stops = np.append(self.starts[1:], len(pool))
        self.sizes = self.sums(np.ones(len(pool)))

    def sums(self, of_words: np.ndarray) -> np.ndarray:
        sums: np.ndarray = np.add.reduceat(of_words * self.pool.is_open, self.starts)
        return sums

    def words(self, at: int) -> np.ndarray:
        start = int(self.starts[at])
        return start + np.flatnonzero(self.pool.is_open[start : self.stops[at]])


class _Worth:
    def __init__(self, pool: Pool, strategy: Strategy, units: _Units) -> None:
        self._pool = pool
        error = np.clip(pool.error, _LEAST_ERROR, 1 - _LEAST_ERROR)
        if strategy is Strategy.QBC and pool.dissent is not None:
            doubt = pool.dissent + _LEAST_ERROR * error
        else:
            doubt = error if strategy is Strategy.EBPB else -np.log1p(-error)
        self._own = pool.weight * doubt
        self._taken = np.zeros(pool.form.max() + 1)
        self._lessons = []
        if strategy is Strategy.EBPB:
            unit = np.repeat(np.arange(len(units.starts)), units.stops - units.starts)
            for keys, share in ((pool.form, _FORM_TEACHES), (pool.lexeme, _LEXEME_TEACHES)):
                at_stake = np.bincount(keys, self._own * ~pool.is_done)
                examples = np.bincount(keys, pool.is_done)
                # A word teaches once, however often it stands in its sentence.
                is_first = np.zeros(len(pool), bool)
                is_first[np.unique(unit * len(at_stake) + keys, return_index=True)[1]] = True
                most = _MOST_AT_STAKE * np.maximum(pool.weight, 1)
                elsewhere = most * np.tanh((at_stake[keys] - self._own) / most)
                teaches = share * elsewhere * is_first * ~pool.is_done
                self._lessons.append((keys, teaches, examples))

    def of(self, words: np.ndarray | slice) -> np.ndarray:
        worth: np.ndarray = self._own[words] / (1 + self._taken[self._pool.form[words]]) ** 2
        for keys, teaches, examples in self._lessons:
            worth += teaches[words] / (1 + examples[keys[words]]) ** 2
        return worth

    def take(self, words: np.ndarray) -> None:
        np.add.at(self._taken, self._pool.form[words], 1)
        for keys, _, examples in self._lessons:
            np.add.at(examples, keys[words], 1)


def _score_leaders_again(
    scores: np.ndarray, units: _Units, worth: _Worth, scale: np.ndarray, noise: np.ndarray
) -> None:
    """Many at once, since one choice can devalue thousands of units with the same word."""
    count = max(len(scores) // 20, 1)
    leaders = np.union1d(np.argpartition(-scores, count - 1)[:count], [scores.argmax()])
    leaders = leaders[scores[leaders] > -np.inf]
    lengths = (units.stops - units.starts)[leaders]
    firsts = np.cumsum(lengths) - lengths
    words = np.repeat(units.starts[leaders] - firsts, lengths) + np.arange(lengths.sum())
    totals = np.add.reduceat(worth.of(words) * units.pool.is_open[words], firsts)
    scores[leaders] = totals / scale[leaders] + noise[leaders]


def _plain(units: _Units, strategy: Strategy, rng: np.random.Generator) -> np.ndarray:
    order = np.flatnonzero(units.sizes)
    if strategy is not Strategy.ORDER:
        order = rng.permutation(order)
    if strategy is Strategy.LONGEST:
        lengths = np.bincount(units.pool.sentence)[units.pool.sentence[units.starts[order]]]
        order = order[np.argsort(-lengths, kind="stable")]
    return order
