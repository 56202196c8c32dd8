"""Rank whole sentences: belief propagation over the options of linked words.

All words pass their messages at once, so a word costs the same in a sentence of any length.
"""

from collections.abc import Sequence

import numpy as np

from nuhara.morph.engine.arrays import Floats, Ints, spread, starts_of, weighted_counts
from nuhara.morph.engine.scoring.lattice import Lattice

_ROUNDS = 3


class OptionPairs:
    """Every pair of options of two linked words that are not both settled."""

    def __init__(self, lattice: Lattice, partners: Sequence[Ints]) -> None:
        """For each kind of link, `partners` has each word's partner, or `len(lattice)`."""
        self._lattice = lattice
        sizes = np.append(lattice.sizes, 0)
        lefts = [np.flatnonzero(lattice.sizes * sizes[each] > 1) for each in partners]
        first = np.concatenate(lefts)
        second = np.concatenate([each[left] for left, each in zip(lefts, partners, strict=True)])
        wide, tall = sizes[second], sizes[first]
        link, cell = spread(np.zeros_like(first), wide * tall)
        row, column = np.divmod(cell, wide[link])
        self.left, self.right = (
            lattice.starts[first][link] + row,
            lattice.starts[second][link] + column,
        )
        ends = np.cumsum([len(left) for left in lefts])
        self.bounds = np.r_[0, np.searchsorted(link, ends)]
        """Where the pairs of each kind of link begin and end."""

        # Where one word is settled, a pair's score simply adds to the other word's option.
        mutual = (wide > 1) & (tall > 1)
        self._mutual, self._plain = np.flatnonzero(mutual[link]), np.flatnonzero(~mutual[link])
        self._plain_target = np.where(wide[link] > 1, self.right, self.left)[self._plain]
        words, counts = np.r_[first[mutual], second[mutual]], np.r_[tall[mutual], wide[mutual]]
        self._side, self._receiver = spread(lattice.starts[words], counts)
        self._side_starts = starts_of(counts)
        self._link = (np.cumsum(mutual) - 1)[link[self._mutual]]
        self._to_left = self._side_starts[self._link] + row[self._mutual]
        self._to_right = self._side_starts[self._link + len(words) // 2] + column[self._mutual]

    def __len__(self) -> int:
        return len(self.left)

    def solve(self, scores: Floats, pair_scores: Floats) -> tuple[Floats, Floats]:
        """The probability of each option, and of each pair."""
        count = len(scores)
        own = scores + weighted_counts(self._plain_target, pair_scores[self._plain], count)
        affinity = np.exp(np.clip(pair_scores[self._mutual], -30, 30))
        messages: Floats = np.zeros(len(self._receiver))
        beliefs = own
        joint = affinity
        for _ in range(_ROUNDS if len(affinity) else 0):
            incoming = beliefs[self._receiver] - messages
            incoming = np.exp(
                incoming - np.maximum.reduceat(incoming, self._side_starts)[self._side]
            )
            left, right = incoming[self._to_left], affinity * incoming[self._to_right]
            messages = weighted_counts(self._to_left, right, len(incoming))
            messages += weighted_counts(self._to_right, affinity * left, len(incoming))
            messages, joint = np.log(messages), left * right
            beliefs = own + weighted_counts(self._receiver, messages, count)
        probabilities = np.exp(self._lattice.normalised(beliefs))
        paired = np.empty(len(self))
        paired[self._plain] = probabilities[self._plain_target]
        paired[self._mutual] = joint / weighted_counts(self._link, joint)[self._link]
        return probabilities, paired
