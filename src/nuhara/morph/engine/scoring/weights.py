"""A model's weights: their quantisation, their optimiser, and the tag embeddings."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.engine.arrays import Floats, Ints, Records
from nuhara.morph.engine.lexicon.counts import Rows
from nuhara.morph.engine.lexicon.tags import Tags

Weights: TypeAlias = dict[str, Floats]
"""By name. In a finished model the hashed tables are quantised to bytes."""

STEPS = 64
"""A hashed weight is kept as a byte, in which this stands for 1."""


def packed(weights: Weights) -> Weights:
    """The weights as a finished model keeps them. Small tables stay in the processor's cache."""
    return {name: _packed(name, each) for name, each in weights.items()}


def _packed(name: str, weights: Floats) -> NDArray[Any]:
    if name.endswith(".hashed"):
        return np.clip(np.rint(weights * STEPS), -127, 127).astype(np.int8)
    if name.endswith(".lexeme"):
        # Zeros in the low bits cost a model file nothing.
        return np.rint(weights * 1024) / np.float32(1024) + np.float32(0)
    return weights


def unpacked(weights: Weights) -> Weights:
    """A copy that can be trained."""
    return {
        name: each * np.float32(1 / STEPS if each.dtype == np.int8 else 1)
        for name, each in weights.items()
    }


def summed(table: Floats, slots: Ints) -> Floats:
    """The total weight of each column of features."""
    found = table.take(slots)
    total: Floats = (
        found.sum(axis=0, dtype=np.int16) * np.float32(1 / STEPS)
        if table.dtype == np.int8
        else found.sum(axis=0)
    )
    return total


def slots_of(keys: Ints, table: Floats) -> Ints:
    """Where hashed features keep their weights. The table's size is a power of two."""
    return (keys & keys.dtype.type(len(table) - 1)).astype(np.intp)


def sum_by(numbers: Ints, rows: Floats) -> tuple[Ints, Floats]:
    """The distinct numbers, and the sum of the rows that have each."""
    # Several times as fast as `reduceat`. Only training pays for the import.
    from scipy.sparse import csc_array

    present = np.bincount(numbers) > 0
    places, count = np.cumsum(present) - 1, len(numbers)
    chosen = csc_array(
        (np.ones(count, np.float32), places[numbers], np.arange(count + 1)), (places[-1] + 1, count)
    )
    return np.flatnonzero(present), chosen @ rows


class Optimiser:
    """Adam for dense weights and embeddings, AdaGrad for hashed features."""

    def __init__(self, weights: Weights, dense_rate: float, hashed_rate: float) -> None:
        self._weights = weights
        self._dense_rate, self._hashed_rate = dense_rate, hashed_rate
        self._means: Weights = {}
        self._squares: Weights = {}
        self._steps = 0
        self._rate_factor = 1.0

    def next_step(self, rate_factor: float) -> None:
        self._steps += 1
        self._rate_factor = rate_factor

    def dense(self, name: str, gradient: Floats, rows: Ints | slice = slice(None)) -> None:
        weights = self._weights[name]
        if name not in self._means:
            self._means[name], self._squares[name] = np.zeros_like(weights), np.zeros_like(weights)
        gradient = gradient.astype(np.float32, copy=False)
        mean = self._means[name][rows] * np.float32(0.9) + gradient * np.float32(0.1)
        square = self._squares[name][rows] * np.float32(0.99) + gradient**2 * np.float32(0.01)
        self._means[name][rows], self._squares[name][rows] = mean, square
        bias_correction = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        weights[rows] -= (
            self._dense_rate * self._rate_factor * bias_correction * mean / (np.sqrt(square) + 0.02)
        )

    def hashed(self, name: str, slots: Ints, gradient: Floats) -> None:
        """`slots` has a row for each template, and `gradient` a number for each column."""
        weights = self._weights[name]
        if name not in self._squares:
            self._means[name], self._squares[name] = (
                np.zeros_like(weights),
                np.full_like(weights, 0.5),
            )
        moved = np.flatnonzero(np.abs(gradient) > 0.003)
        slots = slots[:, moved]
        steps = np.broadcast_to(gradient[moved].astype(np.float32), slots.shape).ravel()
        slots, squares = slots.ravel(), self._squares[name]
        sums = self._means[name]
        np.add.at(sums, slots, steps)
        steps = sums.take(slots)
        sums[slots] = 0
        squares[slots] = square = squares.take(slots) + steps * steps
        steps *= self._hashed_rate * min(4 * self._rate_factor, 1)
        weights[slots] = weights.take(slots) - steps / np.sqrt(square)


class TagEmbeddings:
    """Embeddings of tags and suffixes: each one's own, plus those of its values."""

    def __init__(self, weights: Weights, name: str, tags: Tags) -> None:
        self._weights, self._name = weights, name
        width = len(weights[f"{name}.values"])
        self._parts = {
            part: np.eye(width, dtype=np.float32)[values].sum(axis=1)
            for part, values in (("tag", tags.values), ("suffix", tags.suffix_values))
        }
        self.refresh()

    def refresh(self) -> None:
        values = self._weights[f"{self._name}.values"]
        self._tables = {
            part: has @ values + self._weights[f"{self._name}.{part}"]
            for part, has in self._parts.items()
        }

    def __call__(self, rows: Records | Rows) -> Floats:
        vectors: Floats = self._tables["tag"].take(rows["tag"], axis=0)
        vectors += self._tables["suffix"].take(rows["suffix"], axis=0)
        vectors += self._weights[f"{self._name}.prefix"].take(rows["prefix"], axis=0)
        return vectors

    def backward(self, rows: Records, gradient: Floats, optimiser: Optimiser) -> None:
        shared = np.zeros_like(self._weights[f"{self._name}.values"])
        for part in ("tag", "suffix", "prefix"):
            numbers, sums = sum_by(rows[part], gradient)
            optimiser.dense(f"{self._name}.{part}", sums, numbers)
            if part in self._parts:
                shared += self._parts[part][numbers].T @ sums
        optimiser.dense(f"{self._name}.values", shared)
        self.refresh()
