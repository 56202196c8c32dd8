"""Counting matches by the values of some fields, and finding again those that were counted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from math import prod
from typing import NamedTuple

import numpy as np

from nuhara.corpus.search.groupings import Grouping
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.matcher import in_texts
from nuhara.corpus.search.string_table import Mask, Numbers

# So many rows stay in the processor's cache, and the window's thread runs between them.
_CHUNK = 1 << 17
_MOST_BINS = 1 << 23


class Tally(NamedTuple):
    keys: Numbers
    """In order."""
    counts: Numbers

    def of(self, keys: Numbers) -> Numbers:
        """The counts of any keys."""
        if not len(self.keys):
            return np.zeros(len(keys), np.int64)
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.counts[places], 0)


class Keys:
    """One number for each combination of the fields' values."""

    def __init__(self, groupings: Sequence[Grouping]) -> None:
        self.groupings = groupings
        # The vocabulary may grow while a table is on show.
        self._sizes = [max(len(each.values), 1) for each in groupings]
        self._bins = prod(self._sizes)
        self._type = np.int64 if self._bins < 1 << 62 else object
        of_texts = [each.of_texts for each in groupings if each.of_texts is not None]
        self.of_texts = self.join(of_texts) if len(of_texts) == len(groupings) else None
        """Each text's key, if the fields are all those of texts."""

    def join(self, numbers: Sequence[Numbers]) -> Numbers:
        first, *later = numbers
        pairs = zip(later, self._sizes[1:], strict=True)
        return reduce(lambda keys, pair: keys * pair[1] + pair[0], pairs, first.astype(self._type))

    def split(self, keys: Numbers) -> list[Numbers]:
        strides = (prod(self._sizes[at + 1 :]) for at in range(len(self._sizes)))
        return [
            (keys // stride % size).astype(np.int64)
            for stride, size in zip(strides, self._sizes, strict=True)
        ]

    def tally(self, hits: Hits) -> tuple[Tally, Tally]:
        """Of all the matches, and of the unreviewed."""
        if self.of_texts is not None:
            keys, places = np.unique(self.of_texts, return_inverse=True)
            parts = (hits, hits.only_unreviewed())
            whole, part = (np.bincount(places, each.counts).astype(np.int64) for each in parts)
            return Tally(keys, whole), Tally(keys, part)
        # The lowest bit says whether a match is unreviewed, so that one sweep counts both.
        chunks = (
            keys * 2 + (hits.unreviewed is not None and hits.unreviewed.take(rows))
            for rows, keys in self._chunks(hits.mask)
        )
        if self._bins <= _MOST_BINS:
            bins = np.zeros(2 * self._bins, np.int64)
            for chunk in chunks:
                np.add.at(bins, chunk, 1)
            doubled = np.flatnonzero(bins)
            counts = bins[doubled]
        else:
            doubled, counts = np.unique(np.concatenate(list(chunks)), return_counts=True)
        keys, places = np.unique(doubled // 2, return_inverse=True)
        is_unreviewed = doubled % 2 == 1
        whole = np.bincount(places, counts).astype(np.int64)
        return Tally(keys, whole), Tally(doubled[is_unreviewed] // 2, counts[is_unreviewed])

    def having(self, hits: Hits, wanted: Numbers) -> Hits:
        """The matches that have any of those keys."""
        if self.of_texts is not None:
            text_ids = hits.index.text_ids[np.isin(self.of_texts, wanted)]
            return hits.among(in_texts(hits.index, frozenset(text_ids.tolist())))
        mask = np.zeros_like(hits.mask)
        for rows, keys in self._chunks(hits.mask):
            mask[rows] = np.isin(keys, wanted)
        return replace(hits, mask=mask)

    def _chunks(self, mask: Mask) -> Iterator[tuple[Numbers, Numbers]]:
        for start in range(0, len(mask), _CHUNK):
            rows = np.flatnonzero(mask[start : start + _CHUNK])
            rows += start
            yield rows, self.join([each.numbers(rows) for each in self.groupings])
