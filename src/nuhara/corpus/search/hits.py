"""The results of a search, of which only the part on show is ever put in order."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nuhara.corpus.search.index import Index
from nuhara.corpus.search.string_table import Mask, Numbers

SORTED_AT_ONCE = 100_000
_SAMPLE_STEP = 101
_SORT_DEPTH = 3


class Order(StrEnum):
    TEXT = "text"
    WORD = "word"
    BEFORE = "before"
    """By the nearest word before the match, then the one before that."""
    AFTER = "after"


@dataclass
class Hits:
    index: Index
    mask: Mask
    """The rows at which a match begins."""
    length: int = 1
    by_translation: bool = False
    """The search asked for translations, so its lines show them."""
    unreviewed: Mask | None = None
    """Among the matches, those that rest on suggestions. None if no analysis was asked about."""
    marked: Mask | None = None
    """The words near the matches that the search asked for."""
    reach: int = 0
    """How far from a match those may be."""
    _windows: dict[Order, tuple[int, Numbers]] = field(default_factory=dict, init=False)

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """For each of the index's texts."""
        spans = pairwise(self.index.bounds.tolist())
        return np.array([np.count_nonzero(self.mask[a:b]) for a, b in spans], np.int64)

    @cached_property
    def total(self) -> int:
        return int(np.count_nonzero(self.mask))

    def counts_by_text(self) -> dict[int, int]:
        """Of the texts that have any."""
        some = self.counts > 0
        return dict(
            zip(self.index.text_ids[some].tolist(), self.counts[some].tolist(), strict=True)
        )

    def among(self, rows: Mask) -> "Hits":
        return replace(self, mask=self.mask & rows)

    def reviewed(self) -> Mask:
        return self.mask if self.unreviewed is None else self.mask & ~self.unreviewed

    def only_unreviewed(self) -> "Hits":
        return self.among(np.zeros_like(self.mask) if self.unreviewed is None else self.unreviewed)

    def word_ids(self) -> list[int]:
        """Each match's first word, in the order of the texts."""
        return self.index.places.ids_at(np.flatnonzero(self.mask)).tolist()  # type: ignore[no-any-return]

    def rows(self, order: Order, start: int = 0, stop: int | None = None) -> Numbers:
        """Where the matches from `start` to `stop` in that order begin."""
        stop = self.total if stop is None else min(stop, self.total)
        if start >= stop:
            return np.zeros(0, np.int64)
        first, rows = self._windows.get(order, (0, np.zeros(0, np.int64)))
        if start < first or stop > first + len(rows):
            first, rows = self._windows[order] = self._window(order, start, stop)
        return rows[start - first : stop - first]

    def _window(self, order: Order, start: int, stop: int) -> tuple[int, Numbers]:
        """A slice of the order that covers the one asked for, and where it begins."""
        if order is Order.TEXT:
            before = np.append(0, np.cumsum(self.counts))
            low, high = np.searchsorted(before, [start + 1, stop]) - (1, 0)
            begin, end = self.index.bounds[[low, high]]
            return int(before[low]), np.flatnonzero(self.mask[begin:end]) + begin
        offset, step = {
            Order.WORD: (0, 1),
            Order.BEFORE: (-1, -1),
            Order.AFTER: (self.length, 1),
        }[order]
        rows: Numbers
        if self.total <= SORTED_AT_ONCE:
            first, rows = 0, np.flatnonzero(self.mask)
        else:
            first, rows = self._around(offset, start, stop)
        return first, rows[np.argsort(self._keys(rows + offset, step), kind="stable")]

    def _around(self, offset: int, start: int, stop: int) -> tuple[int, Numbers]:
        """The matches whose first key lies in a range that a sample suggests."""
        skipped = max(-offset, 0)
        keys = self.index.ranks[max(offset, 0) : len(self.mask) - skipped]
        mask = self.mask[skipped : skipped + len(keys)]
        sample = np.sort(keys[::_SAMPLE_STEP][mask[::_SAMPLE_STEP]])
        margin = 8 + 2 * int((start / _SAMPLE_STEP) ** 0.5)
        while True:
            low = start * len(sample) // self.total - margin
            high = stop * len(sample) // self.total + margin
            chosen = mask & (keys >= sample[low]) if low > 0 else mask
            first = self.total - int(np.count_nonzero(chosen))
            if high < len(sample):
                chosen = chosen & (keys <= sample[high])
            if first <= start and first + np.count_nonzero(chosen) >= stop:
                return first, np.flatnonzero(chosen) + skipped
            margin *= 4

    def _keys(self, rows: Numbers, step: int) -> NDArray[np.int64]:
        """The ranks of the nearest words in one number. Nothing counts past a text's edge."""
        bits = len(self.index.vocabulary.forms.spellings).bit_length()
        keys = np.zeros(len(rows), np.int64)
        inside = np.ones(len(rows), bool)
        for depth in range(min(_SORT_DEPTH, 63 // bits)):
            ranks = self.index.ranks.take(rows + depth * step, mode="clip")
            inside &= ranks > 0
            keys = (keys << bits) | (ranks * inside)
        return keys
