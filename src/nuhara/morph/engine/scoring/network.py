"""A small convolutional network that reads a wide window, and says which option it expects."""

from dataclasses import dataclass, field

import numpy as np

from nuhara.morph.engine.arrays import Array
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.lattice import Lattice
from nuhara.morph.engine.scoring.weights import Optimiser, TagEmbeddings, Weights, sum_by

_DROPOUT = 0.2
_LEXEME_DROPOUT = 0.2


def initial_weights(feature_set: FeatureSet, random: np.random.Generator) -> Weights:
    def drawn(rows: int, columns: int, gain: float) -> Array:
        return random.normal(0, gain / rows**0.5, (rows, columns)).astype(np.float32)

    weights = {"net.trust": np.ones(1, np.float32)}
    width, hidden = feature_set.network_width, feature_set.network_hidden
    for layer, offsets in enumerate(feature_set.network_layers):
        weights[f"net.up{layer}"] = drawn(len(offsets) * width, hidden, 1)
        weights[f"net.down{layer}"] = drawn(hidden, width, 0.5)
    return weights


@dataclass
class Activations:
    """What one reading of a lattice leaves for the step that learns from it."""

    lexemes: Array
    shares: Array
    layers: list[tuple[Array, Array]] = field(default_factory=list)
    masks: list[Array] = field(default_factory=list)
    expected: Array = None
    offered: Array = None


class SentenceNetwork:
    """A word goes in as the mean of its options' vectors, and comes out as one to match them."""

    def __init__(self, weights: Weights, tags: Tags, feature_set: FeatureSet) -> None:
        self._weights, self._width, self._layers = (
            weights,
            feature_set.network_width,
            feature_set.network_layers,
        )
        self._reading, self._matching = (
            TagEmbeddings(weights, name, tags) for name in ("in", "out")
        )

    def score(
        self, lattice: Lattice, random: np.random.Generator | None = None
    ) -> tuple[Array, Activations]:
        """A score for each option that has rivals. With `random`, parts drop out, for training."""
        weights, options = self._weights, lattice.options
        lexemes = options["lexeme"] + 1
        if random:
            lexemes *= (random.random(len(lattice)) > _LEXEME_DROPOUT)[lattice.owners]
        activations = Activations(lexemes, np.exp(lattice.normalised(options["score"]))[:, None])

        def dropout(values: Array) -> Array:
            if random:
                kept = random.integers(256, size=values.shape, dtype=np.uint8) >= 256 * _DROPOUT
                activations.masks.append(kept * np.float32(1 / (1 - _DROPOUT)))
                values *= activations.masks[-1]
            return values

        vectors = self._reading(options)
        vectors += weights["in.lexeme"].take(lexemes, axis=0)
        vectors *= activations.shares
        state = np.zeros((len(lattice) + 1, self._width), np.float32)
        state[:-1] = dropout(_sum_options(vectors, lattice))
        for layer, offsets in enumerate(self._layers):
            around = np.column_stack([lattice.neighbours(offset) for offset in offsets])
            window = state.take(around, axis=0).reshape(len(lattice), -1)
            hidden = window @ weights[f"net.up{layer}"]
            np.maximum(hidden, 0, out=hidden)
            state[:-1] += dropout(hidden) @ weights[f"net.down{layer}"]
            activations.layers.append((window, hidden))
        activations.expected = state.take(lattice.owners[lattice.open], axis=0)
        activations.offered = self._matching(options.take(lattice.open))
        activations.offered += weights["out.lexeme"].take(lexemes[lattice.open], axis=0)
        return np.einsum("ij,ij->i", activations.expected, activations.offered), activations

    def backward(
        self, lattice: Lattice, activations: Activations, gradient: Array, optimiser: Optimiser
    ) -> None:
        weights, width = self._weights, self._width
        gradient = gradient.astype(np.float32)[:, None]
        d_state = np.zeros((len(lattice), width), np.float32)
        words, sums = sum_by(lattice.owners[lattice.open], gradient * activations.offered)
        d_state[words] = sums
        for layer, offsets in reversed(list(enumerate(self._layers))):
            window, hidden = activations.layers[layer]
            d_hidden = d_state @ weights[f"net.down{layer}"].T
            d_hidden *= (hidden > 0) * np.float32(1 / (1 - _DROPOUT))
            optimiser.dense(f"net.down{layer}", hidden.T @ d_state)
            d_window = np.zeros((len(lattice) + 1, len(offsets) * width), np.float32)
            np.matmul(d_hidden, weights[f"net.up{layer}"].T, out=d_window[:-1])
            optimiser.dense(f"net.up{layer}", window.T @ d_hidden)
            for place, offset in enumerate(offsets):
                d_state += d_window[
                    lattice.neighbours(-offset), place * width : (place + 1) * width
                ]
        d_state = (d_state * activations.masks[0]).take(lattice.owners, axis=0) * activations.shares
        for name, vectors, rows, change in (
            ("in", self._reading, np.arange(len(d_state)), d_state),
            ("out", self._matching, lattice.open, gradient * activations.expected),
        ):
            vectors.backward(lattice.options.take(rows), change, optimiser)
            lexemes, sums = sum_by(activations.lexemes[rows], change)
            optimiser.dense(f"{name}.lexeme", sums, lexemes)


def _sum_options(vectors: Array, lattice: Lattice) -> Array:
    """Rank by rank, which is several times faster than `reduceat` on such small groups."""
    sums = vectors.take(lattice.starts, axis=0)
    words, rank = np.flatnonzero(lattice.sizes > 1), 1
    while len(words):
        sums[words] += vectors.take(lattice.starts[words] + rank, axis=0)
        rank += 1
        words = words[lattice.sizes[words] > rank]
    return sums
