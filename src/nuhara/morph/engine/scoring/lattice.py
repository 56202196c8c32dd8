"""Sentences as rows of words, each with the few options that are worth weighing in context."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from nuhara.morph.engine.arrays import (
    Bools,
    Floats,
    Ints,
    Keys,
    Records,
    best_first,
    log_softmax,
    records,
    starts_of,
)

OPTION = np.dtype(
    [
        *((name, "i4") for name in ("prefix", "tag", "suffix", "lexeme", "source")),
        ("score", "f4"),
    ]
)
"""`score` is a log probability given the word alone, and `source` the candidate's row."""

REACH = 14
"""How many places apart two words may be and still bear on each other directly."""
MOST_LISTED, _MOST_WEIGHED = 12, 8
_NEGLIGIBLE = np.log(0.002)


def options_of(
    owners: Ints, candidates: Records, scores: Floats, sources: Ints
) -> tuple[Records, Ints, Ints]:
    """Each word's best options in order, how many it has, and how many of those to weigh."""
    scores = log_softmax(scores, owners, starts_of(np.bincount(owners)))
    order, ranks = best_first(owners, scores)
    order, ranks = order[ranks < MOST_LISTED], ranks[ranks < MOST_LISTED]
    columns = {name: candidates[name][order] for name in ("prefix", "tag", "suffix", "lexeme")}
    options = records(OPTION, len(order), score=scores[order], source=sources[order], **columns)
    weighed = (ranks == 0) | ((ranks < _MOST_WEIGHED) & (scores[order] > _NEGLIGIBLE))
    return options, np.bincount(owners[order]), np.bincount(owners[order[weighed]])


class Lattice:
    def __init__(
        self,
        options: Records,
        sizes: Ints,
        spellings: Keys,
        lengths: Ints,
        recent: Mapping[str, Ints],
    ) -> None:
        """`sizes` counts each word's options, and `lengths` each sentence's words.

        `recent` has each word's cues from the text around it.
        """
        self.options, self.sizes, self.recent = options, sizes, recent
        self.spellings, self.lengths = spellings, lengths
        self.starts = starts_of(sizes)
        self.owners = np.repeat(np.arange(len(sizes)), sizes)
        self._before = np.arange(len(sizes)) - np.repeat(starts_of(lengths), lengths)
        self._after = np.repeat(lengths, lengths) - self._before - 1
        self._neighbours: dict[int, Ints] = {}

    def __len__(self) -> int:
        return len(self.sizes)

    def neighbours(self, offset: int) -> Ints:
        """The word so many places on from each, or `len(self)` where that is past its sentence."""
        if offset not in self._neighbours:
            inside = self._after >= offset if offset > 0 else self._before >= -offset
            self._neighbours[offset] = np.where(inside, np.arange(len(self)) + offset, len(self))
        return self._neighbours[offset]

    def nearest(self, chosen: Bools, direction: int, skip: int = 0) -> Ints:
        """The nearest chosen word on one side, passing over `skip` words, or else `len(self)`."""
        places = np.arange(len(self))
        if direction < 0:
            found = np.maximum.accumulate(np.where(chosen, places, -REACH - 1))
        else:
            found = np.minimum.accumulate(np.where(chosen, places, len(self) + REACH)[::-1])[::-1]
        found = np.append(found, -REACH - 1)[self.neighbours(direction * (skip + 1))]
        room = np.minimum(self._before if direction < 0 else self._after, REACH)
        return np.where(np.abs(found - places) <= room, found, len(self))

    def normalised(self, scores: Floats) -> Floats:
        return log_softmax(scores, self.owners, self.starts)

    @cached_property
    def open(self) -> Ints:
        """The options that have rivals."""
        return np.flatnonzero(self.sizes[self.owners] > 1)
