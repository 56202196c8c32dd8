"""A small convolutional network that scores each option from a wide window of words."""

from typing import NamedTuple

import numpy as np

from nuhara.morph.engine.arrays import Floats, Ints
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.lattice import Lattice
from nuhara.morph.engine.scoring.weights import Optimiser, TagEmbeddings, Weights, sum_by

_DROPOUT = 0.2
_LEXEME_DROPOUT = 0.2


def initial_weights(feature_set: FeatureSet, random: np.random.Generator) -> Weights:
    def drawn(rows: int, columns: int, gain: float) -> Floats:
        return random.normal(0, gain / rows**0.5, (rows, columns)).astype(np.float32)

    weights = {"net.trust": np.ones(1, np.float32)}
    width, hidden = feature_set.network_width, feature_set.network_hidden
    for layer, offsets in enumerate(feature_set.network_layers):
        weights[f"net.up{layer}"] = drawn(len(offsets) * width, hidden, 1)
        weights[f"net.down{layer}"] = drawn(hidden, width, 0.5)
    return weights


class Activations(NamedTuple):
    """What the forward pass keeps for the backward pass."""

    lexemes: Ints
    shares: Floats
    layers: list[tuple[Floats, Floats]]
    masks: list[Floats]
    expected: Floats
    offered: Floats


class SentenceNetwork:
    """A word goes in as the mean of its options' vectors, and comes out as one to match them."""

    def __init__(self, weights: Weights, tags: Tags, feature_set: FeatureSet) -> None:
        self._weights, self._width, self._layers = (
            weights,
            feature_set.network_width,
            feature_set.network_layers,
        )
        self._input, self._output = (TagEmbeddings(weights, name, tags) for name in ("in", "out"))

    def score(
        self, lattice: Lattice, random: np.random.Generator | None = None
    ) -> tuple[Floats, Activations]:
        """A logit for each option that has rivals. With `random`, dropout is on, for training."""
        weights, options = self._weights, lattice.options
        lexemes = options["lexeme"] + 1
        if random:
            lexemes *= (random.random(len(lattice)) > _LEXEME_DROPOUT)[lattice.owners]
        shares = np.exp(lattice.normalised(options["score"]))[:, None]
        layers: list[tuple[Floats, Floats]] = []
        masks: list[Floats] = []

        def dropout(values: Floats) -> Floats:
            if random:
                kept = random.integers(256, size=values.shape, dtype=np.uint8) >= 256 * _DROPOUT
                masks.append(kept * np.float32(1 / (1 - _DROPOUT)))
                values *= masks[-1]
            return values

        vectors = self._input(options)
        vectors += weights["in.lexeme"].take(lexemes, axis=0)
        vectors *= shares
        state = np.zeros((len(lattice) + 1, self._width), vectors.dtype)
        state[:-1] = dropout(_sum_options(vectors, lattice))
        for layer, offsets in enumerate(self._layers):
            around = np.column_stack([lattice.neighbours(offset) for offset in offsets])
            window = state.take(around, axis=0).reshape(len(lattice), -1)
            hidden = window @ weights[f"net.up{layer}"]
            np.maximum(hidden, 0, out=hidden)
            state[:-1] += dropout(hidden) @ weights[f"net.down{layer}"]
            layers.append((window, hidden))
        expected = state.take(lattice.owners[lattice.open], axis=0)
        offered = self._output(options.take(lattice.open))
        offered += weights["out.lexeme"].take(lexemes[lattice.open], axis=0)
        logits = np.einsum("ij,ij->i", expected, offered)
        return logits, Activations(lexemes, shares, layers, masks, expected, offered)

    def backward(
        self, lattice: Lattice, activations: Activations, gradient: Floats, optimiser: Optimiser
    ) -> None:
        weights, width = self._weights, self._width
        gradient = gradient.astype(np.float32)[:, None]
        d_state: Floats = np.zeros((len(lattice), width), np.float32)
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
            ("in", self._input, np.arange(len(d_state)), d_state),
            ("out", self._output, lattice.open, gradient * activations.expected),
        ):
            vectors.backward(lattice.options.take(rows), change, optimiser)
            lexemes, sums = sum_by(activations.lexemes[rows], change)
            optimiser.dense(f"{name}.lexeme", sums, lexemes)


def _sum_options(vectors: Floats, lattice: Lattice) -> Floats:
    """Rank by rank, which is several times faster than `reduceat` on such small groups."""
    sums = vectors.take(lattice.starts, axis=0)
    words, rank = np.flatnonzero(lattice.sizes > 1), 1
    while len(words):
        sums[words] += vectors.take(lattice.starts[words] + rank, axis=0)
        rank += 1
        words = words[lattice.sizes[words] > rank]
    return sums
