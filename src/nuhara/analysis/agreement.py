"""How far people agree: raw, Cohen's kappa and Krippendorff's alpha, with 95% intervals.

The raw share has Wilson's interval for an effective number of words, which allows for disagreements
that come together in sentences. Kappa and alpha are each 1 less the disagreement over what chance
would give, so they take that interval on their own scale.
"""

from dataclasses import dataclass
from itertools import count
from math import sqrt
from typing import NamedTuple

import numpy as np

from nuhara.corpus.search.columns import Arrays
from nuhara.learning.opinion_table import Numbers, run_starts

NO_ITEMS = "no shared items"

# A few disagreements cannot show how they cluster, so these many are taken to double the variance.
_ASSUMED_DISAGREEMENTS, _ASSUMED_EFFECT = 3, 2.0


@dataclass
class Answers(Arrays):
    """Numbers with an entry for each answer. A word's answers are together, in people's order."""

    word: Numbers
    sentence: Numbers
    person: Numbers
    answer: Numbers


class Estimate(NamedTuple):
    value: float
    low: float | None = None
    """Like `high`, None if all the words are in one sentence."""
    high: float | None = None


@dataclass(frozen=True, slots=True)
class Agreement:
    compared: int = 0
    """Words that at least two of the people answered."""
    sentences: int = 0
    raw: Estimate | None = None
    """The share of pairs of answers that are the same."""
    kappa: Estimate | None = None
    """With more than two people, the mean over pairs, weighted by the words that they share."""
    alpha: Estimate | None = None

    @property
    def lacks_variety(self) -> bool:
        return bool(self.compared) and None in (self.kappa, self.alpha)


def pairs_of(word: Numbers) -> tuple[Numbers, Numbers]:
    """The first and the second entry of each pair that is about one word."""
    firsts, seconds = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
    for apart in count(1):
        if not len(found := np.flatnonzero(word[apart:] == word[:-apart])):
            break
        firsts.append(found)
        seconds.append(found + apart)
    return np.concatenate(firsts), np.concatenate(seconds)


def agreement(given: Answers) -> Agreement:
    sizes = np.diff(run_starts(given.word), append=len(given.word))
    if not (sizes > 1).any():
        return Agreement()
    given, sizes = given.take(np.repeat(sizes > 1, sizes)), sizes[sizes > 1]
    first, second = pairs_of(given.word)
    _, answer, totals = np.unique(given.answer, return_inverse=True, return_counts=True)
    differs = answer[first] != answer[second]
    sentence = np.unique(given.sentence[first], return_inverse=True)[1]
    share, bounds = float(differs.mean()), _bounds(differs, sentence, len(sizes))

    def scaled(value: float, slope: float, least: float = -1.0) -> Estimate:
        ends = (min(max(value - (each - share) * slope, least), 1.0) for each in bounds)
        return Estimate(value, *ends)

    kappa = alpha = None
    pair = given.person[first].astype(np.int64) << 16 | given.person[second]
    if found := _kappa(pair, answer[first], answer[second]):
        kappa = scaled(*found)
    if len(totals) > 1:
        size = len(answer)
        expected = (size**2 - int((totals**2).sum())) / (size * (size - 1))
        observed = (2 * differs / (np.repeat(sizes, sizes)[first] - 1)).sum() / size
        alpha = scaled(float(1 - observed / expected), 1 / expected)
    return Agreement(len(sizes), int(sentence.max()) + 1, scaled(1 - share, 1, 0), kappa, alpha)


def _kappa(pair: Numbers, one: Numbers, other: Numbers) -> tuple[float, float] | None:
    """Its mean over the pairs of people for which it is defined, and its fall with disagreement."""
    order, found, sizes = np.argsort(pair, kind="stable"), [], []
    kinds = int(max(one.max(), other.max())) + 1
    for own in np.split(order, run_starts(pair[order])[1:]):
        first, second = (np.bincount(side[own], minlength=kinds) for side in (one, other))
        if expected := 1 - int(first @ second) / len(own) ** 2:
            found.append((1 - np.mean(one[own] != other[own]) / expected, 1 / expected))
            sizes.append(len(own))
    return tuple(np.average(found, axis=0, weights=sizes).tolist()) if found else None


def _bounds(differs: Numbers, sentence: Numbers, words: int) -> tuple[float, ...]:
    """The most and the least that the share of disagreement may be."""
    from scipy.special import stdtrit

    sizes, share = np.bincount(sentence), float(differs.mean())
    if len(sizes) < 2:
        return ()
    residuals = np.bincount(sentence, differs) - share * sizes
    variance = (residuals**2).sum() / len(differs) ** 2 * len(sizes) / (len(sizes) - 1)
    seen = min(share, 1 - share) * words
    effect = seen and variance * words / (share * (1 - share))
    effect = (seen * effect + _ASSUMED_DISAGREEMENTS * _ASSUMED_EFFECT) / (
        seen + _ASSUMED_DISAGREEMENTS
    )
    effective = max(words / max(effect, 1.0), len(sizes))
    spread = float(stdtrit(len(sizes) - 1, 0.975)) ** 2 / effective
    half = sqrt(spread * share * (1 - share) + spread**2 / 4)
    return tuple(float((share + spread / 2 + side * half) / (1 + spread)) for side in (1, -1))
