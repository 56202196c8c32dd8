"""Weigh the options of whole sentences together."""

import numpy as np

from nuhara.morph.engine.arrays import Array
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.belief_propagation import OptionPairs
from nuhara.morph.engine.scoring.context_features import ContextFeatures, Salts
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.labels import TINY, Labels
from nuhara.morph.engine.scoring.lattice import Lattice
from nuhara.morph.engine.scoring.network import SentenceNetwork
from nuhara.morph.engine.scoring.weights import Optimiser, Weights, slots_of, summed

_FEATURE_DROPOUT = 0.3
_MARGIN = 1.0
"""Training asks the truth to win by this much, which keeps it learning from near misses."""


class SentenceRanker:
    def __init__(self, weights: Weights, tags: Tags, feature_set: FeatureSet) -> None:
        self._weights, self._tags = weights, tags
        self._network = SentenceNetwork(weights, tags, feature_set)
        self._feature_set, self._salts = feature_set, Salts(feature_set)

    def probabilities(self, lattice: Lattice) -> Array:
        if not len(lattice.open):
            return np.ones(len(lattice))
        features = ContextFeatures(lattice, self._tags, self._feature_set, self._salts)
        pairs = OptionPairs(lattice, features.partners())
        table = self._weights["context.hashed"]
        own, *paired = (summed(table, slots) for slots in self._slots(features, pairs))
        scores = lattice.options["score"] * self._weights["net.trust"]
        scores[lattice.open] += own + self._network.score(lattice)[0]
        return pairs.solve(scores, np.concatenate(paired))[0]

    def train_step(
        self, lattice: Lattice, labels: Labels, optimiser: Optimiser, random: np.random.Generator
    ) -> None:
        if not len(lattice.open):
            return
        features = ContextFeatures(lattice, self._tags, self._feature_set, self._salts)
        pairs = OptionPairs(lattice, features.partners())
        table = self._weights["context.hashed"]
        slots = [
            each[random.random(len(each)) >= _FEATURE_DROPOUT]
            for each in self._slots(features, pairs)
        ]
        own, *paired = (summed(table, each) / (1 - _FEATURE_DROPOUT) for each in slots)
        expected, activations = self._network.score(lattice, random)
        scores = lattice.options["score"] * self._weights["net.trust"]
        scores[lattice.open] += own + expected
        scores -= _MARGIN * np.minimum(labels.whole + labels.partial, 1)
        pair_scores = np.concatenate(paired)
        free, free_pairs = pairs.solve(scores, pair_scores)
        ratio, weight = labels.target_ratio(free, lattice.owners)
        clamped, clamped_pairs = pairs.solve(scores + np.log(ratio + TINY), pair_scores)
        gradient = ((free - clamped) * weight)[lattice.open]
        pair_gradient = (free_pairs - clamped_pairs) * np.maximum(
            weight[pairs.left], weight[pairs.right]
        )
        optimiser.hashed("context.hashed", slots[0], gradient)
        for each, first, last in zip(slots[1:], pairs.bounds, pairs.bounds[1:], strict=False):
            optimiser.hashed("context.hashed", each, pair_gradient[first:last])
        optimiser.dense("net.trust", gradient[None] @ lattice.options["score"][lattice.open])
        self._network.backward(lattice, activations, gradient, optimiser)

    def _slots(self, features: ContextFeatures, pairs: OptionPairs) -> list[Array]:
        keys = (features.among_words(), *features.between_options(pairs))
        return [slots_of(each, self._weights["context.hashed"]) for each in keys]
