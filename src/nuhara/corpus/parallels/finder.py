"""Finding a passage's parallels.

One sweep of the index finds the passage's rarest words. Where several of them stand about as far
apart as in the passage, the text is aligned with it. A shared word scores by its rarity.
"""

from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from nuhara.corpus.parallels.alignment import DRIFT, Alignments
from nuhara.corpus.parallels.passage import FEWEST_SHARED, Passage, is_reviewed
from nuhara.corpus.parallels.word_keys import SPELLING, WordKeys
from nuhara.corpus.search.matcher import in_texts, look_up
from nuhara.corpus.search.string_table import Mask, Numbers

MOST_PARALLELS = 200
_SEED_KINDS = 2
"""Spellings and headwords. Roots count only in the alignment."""
_MOST_SEEDS = 250_000
_MOST_WINDOWS = 1500
_SLIP = 3
"""Seeds support each other if their distances from the passage's start differ by no more."""
_DISCOUNT = 1.0
"""Taken off each word's rarity, since words come together more often than by chance."""
_MARGIN = 5.0
"""By how much a score must pass the best that chance would give in a project of that size.

One that passes it by less is weak.
"""


@dataclass(frozen=True, slots=True)
class Scope:
    text_ids: frozenset[int] | None = None
    attested: bool = False
    """A word that is only restored is not shared."""
    weak: bool = False
    """Also find parallels that may well be chance."""


@dataclass(frozen=True, slots=True)
class Parallel:
    score: float
    """The shared words' rarity in nats, less the costs of the differences."""
    places: tuple[int, ...]
    """Of the shared words, in the passage."""
    rows: tuple[int, ...]
    """Of the same words, in the index."""
    unreviewed: int
    """How many of them are spelled differently, and are alike only by an unreviewed analysis."""
    is_weak: bool


def find_parallels(keys: WordKeys, passage: Passage, scope: Scope) -> list[Parallel]:
    """The strongest first, and at most `MOST_PARALLELS`."""
    index, length = keys.index, len(passage.words)
    if length < FEWEST_SHARED:
        return []
    allowed = in_texts(index, scope.text_ids)
    allowed[passage.rows.start : passage.rows.stop] = False
    if scope.attested:
        allowed &= ~index.wording.restored
    shares = keys.shares(passage.keys)
    weights = np.maximum(-np.log(shares) - _DISCOUNT, 0.1).astype(np.float32)
    anchors, starts = _likeliest(*_seeds(keys, passage, shares, weights, allowed))
    rows = np.add.outer(np.arange(-DRIFT, length + DRIFT), starts)
    text = np.searchsorted(index.bounds, anchors, "right")
    is_inside = (rows >= index.bounds[text - 1]) & (rows < index.bounds[text])
    rows[~is_inside] = 0
    chance = log(len(index) * length)
    least = chance if scope.weak else chance + _MARGIN
    found: list[Parallel] = []
    # A window yields one parallel at a time, and a refrain can stand in it twice.
    while rows.size:
        windows = keys.at(rows) * allowed[rows]
        alignments, known = Alignments(passage.keys, weights, windows), len(found)
        passing = np.flatnonzero(alignments.best >= least)
        passing = passing[np.lexsort((rows[DRIFT, passing], -alignments.best[passing]))]
        for window in passing.tolist():
            places, within = np.array(alignments.pairs(window)).T
            shared = rows[within, window]
            if len(shared) >= FEWEST_SHARED and allowed[shared].all():
                allowed[shared[0] : shared[-1] + 1] = False
                differs = windows[SPELLING, within, window] != passage.keys[SPELLING, places]
                is_sure = is_reviewed(index, shared) & passage.is_reviewed[places]
                unreviewed = int(np.count_nonzero(differs & ~is_sure))
                score = float(alignments.best[window])
                pairs = tuple(places.tolist()), tuple(shared.tolist())
                found.append(Parallel(score, *pairs, unreviewed, score < chance + _MARGIN))
                if len(found) - known == MOST_PARALLELS:
                    least = score
                    break
        rows = rows[:, passing if len(found) > known else []]
    return sorted(found, key=lambda each: (-each.score, each.rows))[:MOST_PARALLELS]


def _seeds(
    keys: WordKeys,
    passage: Passage,
    shares: NDArray[np.float64],
    weights: NDArray[np.float32],
    allowed: Mask,
) -> tuple[Numbers, Numbers, NDArray[np.float32]]:
    """The rarest words' occurrences: each one's row, its place in the passage, and its weight."""
    kinds, wanted = keys.kinds[:_SEED_KINDS], passage.keys[:_SEED_KINDS]
    expected = shares[:_SEED_KINDS] * np.count_nonzero(allowed) * (wanted > 0)
    order = np.argsort(expected, axis=None)
    is_seed = np.zeros(wanted.size, bool)
    is_seed[order] = np.cumsum(expected.flat[order]) <= _MOST_SEEDS
    seeds = wanted * is_seed.reshape(wanted.shape)
    mask = np.zeros_like(allowed)
    for kind, own in zip(kinds, seeds, strict=True):
        table = np.zeros(len(kind.values), bool)
        table[own[own > 0]] = True
        mask |= look_up(table[kind.keys], kind.column)
    rows = np.flatnonzero(mask & allowed)
    found = [kind.keys[kind.column[rows]] for kind in kinds]
    parts = [(rows[:0], rows[:0], np.zeros(0, np.float32))]
    for at in np.flatnonzero(seeds.any(axis=0)).tolist():
        is_free = np.ones(len(rows), bool)
        for number in np.flatnonzero(seeds[:, at]):
            hits = np.flatnonzero((found[number] == seeds[number, at]) & is_free)
            is_free[hits] = False
            size = len(hits)
            parts.append((rows[hits], np.full(size, at), np.full(size, weights[number, at])))
    seed_rows, places, seed_weights = map(np.concatenate, zip(*parts, strict=True))
    return seed_rows, places, seed_weights


def _likeliest(
    rows: Numbers, places: Numbers, weights: NDArray[np.float32]
) -> tuple[Numbers, Numbers]:
    """The rows of the best supported seeds, and where the passage would begin at each."""
    order = np.argsort(rows - places, kind="stable")
    rows, starts = rows[order], (rows - places)[order]
    sums = np.append(0, np.cumsum(weights[order], dtype=np.float64))
    low, high = (np.searchsorted(starts, starts + by) for by in (-_SLIP, _SLIP + 1))
    support = sums[high] - sums[low]
    # The best seed of each stretch stands for it.
    firsts = np.flatnonzero(np.diff(starts // DRIFT, prepend=starts[:1] // DRIFT - 1))
    if not len(firsts):
        return rows, starts
    best = np.maximum.reduceat(support, firsts)
    is_best = support == np.repeat(best, np.diff(firsts, append=len(starts)))
    chosen = np.minimum.reduceat(np.where(is_best, np.arange(len(starts)), len(starts)), firsts)
    if len(chosen) > _MOST_WINDOWS:
        chosen = chosen[np.argpartition(-best, _MOST_WINDOWS)[:_MOST_WINDOWS]]
    return rows[chosen], starts[chosen]
