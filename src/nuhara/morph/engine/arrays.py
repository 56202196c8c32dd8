"""Hashed keys, and rows that come in consecutive groups of varying size."""

from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Keys: TypeAlias = NDArray[np.uint64]
"""Hashes, or bit masks."""
Bools: TypeAlias = NDArray[np.bool_]
Records: TypeAlias = NDArray[np.void]
"""A structured array, whose columns are read by name."""
Scalar = TypeVar("Scalar", bound=np.generic)

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_FEW_KEYS = 400


def key_of(*columns: Ints | Bools | int) -> Keys:
    """A well-mixed 64-bit key for each row of some columns of integers."""
    key = None
    for column in columns:
        if isinstance(column, int):
            column = np.array([column + 1], np.uint64) * _MIXER
        bits = column.view(np.uint64) if column.itemsize == 8 else column.astype(np.uint64)
        if key is None:
            key = bits * _MIXER
        else:
            key = np.add(key, bits, out=key if bits.size in (1, key.size) else None)
            key *= _MIXER
        key ^= key >> _HALF
    assert key is not None
    return key


def distinct(keys: Keys) -> tuple[Ints, Ints]:
    """The first row of each distinct key, by rising key, and each row's place among those."""
    # Key and row go into one integer, since sorting those is four times as fast as `argsort`.
    row_mask = np.uint64((1 << len(keys).bit_length()) - 1)
    joined = keys & ~row_mask
    joined |= np.arange(len(keys), dtype=np.uint64)
    joined.sort()
    order = (joined & row_mask).view(np.int64)
    in_order = keys.take(order)
    if (in_order[1:] < in_order[:-1]).any():  # Two keys differ only in the bits that were masked.
        order = order[np.argsort(in_order, kind="stable")]
        in_order = keys.take(order)
    is_first = np.ones(len(keys), bool)
    np.not_equal(in_order[1:], in_order[:-1], out=is_first[1:])
    firsts = np.flatnonzero(is_first)
    numbers = np.empty(len(keys), np.intp)
    numbers[order] = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(keys)))
    return order[firsts], numbers


class SortedKeys:
    """Finds keys in bulk, among some that are distinct and rising."""

    def __init__(self, keys: Keys) -> None:
        self.size = len(keys)
        self._keys = np.append(keys, ~np.uint64(0))
        self._shift = np.uint64(64 - (2 * self.size + 1).bit_length())
        buckets = (self._keys >> self._shift).view(np.int64)
        places = np.arange(self.size + 1, dtype=np.int32)
        self._buckets = np.repeat(places, np.diff(buckets, prepend=-1))
        """For each value of a key's first bits, the place of the first key that is not less."""

    def find(self, keys: Keys) -> Ints:
        """Each key's number, or `size` for one that is absent."""
        if len(keys) < _FEW_KEYS:
            places: Ints = self._keys.searchsorted(keys)
        else:
            places = self._buckets.take((keys >> self._shift).view(np.int64)).astype(np.intp)
            behind = np.flatnonzero(self._keys.take(places) < keys)
            while len(behind):
                places[behind] += 1
                behind = behind[self._keys.take(places[behind]) < keys[behind]]
        places[self._keys.take(places) != keys] = self.size
        return places


class KeyIndex(SortedKeys):
    """Numbers the distinct keys among those given, and keeps each row's number."""

    def __init__(self, keys: Keys) -> None:
        firsts, self.numbers = distinct(keys)
        super().__init__(keys.take(firsts))


class Groups:
    """The rows that share each key."""

    def __init__(self, keys: Keys) -> None:
        self.index = KeyIndex(keys)
        self._rows = np.argsort(self.index.numbers, kind="stable")
        self._sizes = np.bincount(self.index.numbers, minlength=self.index.size + 1)
        self._starts = starts_of(self._sizes)

    def members(self, groups: Ints) -> tuple[Ints, Ints]:
        """A pair for each member of each group: the place in `groups`, and the member's row."""
        owners, places = spread(self._starts[groups], self._sizes[groups])
        return owners, self._rows[places]

    def join(self, keys: Keys) -> tuple[Ints, Ints]:
        groups = self.index.find(keys)
        found = np.flatnonzero(groups < self.index.size)
        owners, rows = self.members(groups[found])
        return found[owners], rows


def weighted_counts(numbers: Ints, weights: Floats, size: int = 0) -> Floats:
    """`np.bincount` with weights, whose result numpy's annotations take for integers."""
    return cast(Floats, np.bincount(numbers, weights, size))


def starts_of(sizes: Ints) -> Ints:
    return np.cumsum(sizes) - sizes


def spread(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every number of some ranges, with the range that each came from."""
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (starts - starts_of(sizes)).take(owners)


def best_first(owners: Ints, scores: Floats) -> tuple[Ints, Ints]:
    """The order that sorts rows by owner, then by falling score, and each sorted row's rank.

    Scores beyond ±127 tie, so normalise any that have no natural bound.
    """
    # Owner, score and row go into one integer, since sorting those is ten times as fast.
    row_bits, owner_bits = len(owners).bit_length(), int(owners.max(initial=0)).bit_length()
    score_bits = min(62 - row_bits - owner_bits, 44)
    levels = (128 - np.clip(scores.astype(float), -127, 127)) * 2.0 ** (score_bits - 8)
    keys = (owners << score_bits | levels.astype(np.int64)) << row_bits | np.arange(len(owners))
    keys.sort()
    order, sorted_owners = keys & ((1 << row_bits) - 1), keys >> (score_bits + row_bits)
    return order, np.arange(len(order)) - starts_of(np.bincount(sorted_owners))[sorted_owners]


def keep_best(owners: Ints, scores: Floats, most: int) -> Ints:
    order, ranks = best_first(owners, scores)
    return order[ranks < most]


def log_softmax(scores: Floats, owners: Ints, starts: Ints) -> Floats:
    """The log softmax of each group of logits. No group may be empty."""
    shifted = scores - np.maximum.reduceat(scores, starts)[owners]
    return shifted - np.log(np.add.reduceat(np.exp(shifted), starts))[owners]


def records(dtype: np.dtype[Any], size: int, /, **columns: ArrayLike) -> Records:
    rows = np.zeros(size, dtype)
    for name, column in columns.items():
        rows[name] = column
    return rows
