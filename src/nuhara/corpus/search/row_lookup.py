"""Which word stands in which row of the index."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nuhara.corpus.search.string_table import Numbers


@dataclass
class RowLookup:
    """Imported words have consecutive ids, so runs are kept."""

    rows: NDArray[np.int64]
    """Where each run begins, and last the number of rows."""
    ids: NDArray[np.int64]

    def __len__(self) -> int:
        return int(self.rows[-1])

    @classmethod
    def of(cls, ids: NDArray[np.int64]) -> Self:
        starts = np.flatnonzero(np.diff(ids, prepend=ids[:1]) != 1)
        return cls(np.append(starts, len(ids)), ids[starts])

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        sizes = np.concatenate([[0], *(np.diff(part.rows) for part in parts)])
        return cls(np.cumsum(sizes), np.concatenate([part.ids for part in parts]))

    def ids_at(self, rows: Numbers) -> NDArray[np.int64]:
        """-1 between texts."""
        runs = np.searchsorted(self.rows, rows, "right") - 1
        return self.ids[runs] + (rows - self.rows[runs])

    def rows_of(self, ids: Numbers) -> NDArray[np.int64]:
        """-1 for a word that is not there."""
        runs = self._by_id[np.searchsorted(self.ids[self._by_id], ids, "right") - 1]
        offsets = ids - self.ids[runs]
        rows = self.rows[runs] + offsets
        return np.where((offsets >= 0) & (rows < self.rows[runs + 1]), rows, -1)

    @cached_property
    def _by_id(self) -> Numbers:
        return np.argsort(self.ids)
