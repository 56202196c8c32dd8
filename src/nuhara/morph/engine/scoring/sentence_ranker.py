"""Weigh the options of whole sentences together."""

import numpy as np

from nuhara.morph.engine.arrays import Array
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.belief_propagation import Pairs
from nuhara.morph.engine.scoring.context_features import Features, Salts
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.lattice import Lattice
from nuhara.morph.engine.scoring.network import Network
from nuhara.morph.engine.scoring.weights import Optimiser, Weights, slots_of, summed
from nuhara.morph.engine.training.labels import TINY, Labels

_FEATURE_DROPOUT = 0.3
_MARGIN = 1.0
"""Training asks the truth to win by this much, which keeps it learning from near misses."""


class SentenceRanker:
    def __init__(self, weights: Weights, tags: Tags, chosen: FeatureSet) -> None:
        self._weights, self._tags = weights, tags
        self._network = Network(weights, tags, chosen)
        self._chosen, self._salts = chosen, Salts(chosen)

    def probabilities(self, lattice: Lattice) -> Array:
        if not len(lattice.open):
            return np.ones(len(lattice))
        features = Features(lattice, self._tags, self._chosen, self._salts)
        pairs = Pairs(lattice, features.partners())
        table = self._weights["context.hashed"]
        own, *paired = (summed(table, slots) for slots in self._slots(features, pairs))
        scores = lattice.options["score"] * self._weights["net.trust"]
        scores[lattice.open] += own + self._network.score(lattice)[0]
        return pairs.solve(scores, np.concatenate(paired))[0]

    def learn(
        self, lattice: Lattice, labels: Labels, optimiser: Optimiser, random: np.random.Generator
    ) -> None:
        if not len(lattice.open):
            return
        features = Features(lattice, self._tags, self._chosen, self._salts)
        pairs = Pairs(lattice, features.partners())
        table = self._weights["context.hashed"]
        slots = [
            each[random.random(len(each)) >= _FEATURE_DROPOUT]
            for each in self._slots(features, pairs)
        ]
        own, *paired = (summed(table, each) / (1 - _FEATURE_DROPOUT) for each in slots)
        expected, trace = self._network.score(lattice, random)
        scores = lattice.options["score"] * self._weights["net.trust"]
        scores[lattice.open] += own + expected
        scores -= _MARGIN * np.minimum(labels.whole + labels.partial, 1)
        pair_scores = np.concatenate(paired)
        free, free_pairs = pairs.solve(scores, pair_scores)
        pull, weight = labels.pull(free, lattice.owners)
        held, held_pairs = pairs.solve(scores + np.log(pull + TINY), pair_scores)
        gradient = ((free - held) * weight)[lattice.open]
        pair_gradient = (free_pairs - held_pairs) * np.maximum(
            weight[pairs.left], weight[pairs.right]
        )
        optimiser.hashed("context.hashed", slots[0], gradient)
        for each, first, last in zip(slots[1:], pairs.bounds, pairs.bounds[1:], strict=False):
            optimiser.hashed("context.hashed", each, pair_gradient[first:last])
        optimiser.dense("net.trust", gradient[None] @ lattice.options["score"][lattice.open])
        self._network.learn(lattice, trace, gradient, optimiser)

    def _slots(self, features: Features, pairs: Pairs) -> list[Array]:
        keys = (features.among_words(), *features.between_options(pairs))
        return [slots_of(each, self._weights["context.hashed"]) for each in keys]
