"""A conditional random field over the options of whole sentences."""

from typing import NamedTuple

import numpy as np

from nuhara.morph.engine.arrays import Floats, Ints
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.belief_propagation import OptionPairs
from nuhara.morph.engine.scoring.context_features import ContextFeatures, Salts
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.labels import TINY, Labels
from nuhara.morph.engine.scoring.lattice import Lattice
from nuhara.morph.engine.scoring.network import Activations, SentenceNetwork
from nuhara.morph.engine.scoring.weights import Optimiser, Weights, slots_of, summed

FEATURE_DROPOUT = 0.3
MARGIN = 1.0
"""Training asks the truth to win by this much, which keeps it learning from near misses."""


class Logits(NamedTuple):
    of_options: Floats
    of_pairs: Floats
    pairs: OptionPairs
    slots: list[Ints]
    """The hashed features: first the options', then those of each kind of link."""
    activations: Activations


class SentenceRanker:
    def __init__(self, weights: Weights, tags: Tags, feature_set: FeatureSet) -> None:
        self._weights, self._tags = weights, tags
        self._network = SentenceNetwork(weights, tags, feature_set)
        self._feature_set, self._salts = feature_set, Salts(feature_set)
        self._leanings = np.zeros(len(tags.values), np.float32)
        for field, value, nats in feature_set.leanings:
            self._leanings[tags.has(field, value)] += nats

    def forward(self, lattice: Lattice, random: np.random.Generator | None = None) -> Logits:
        """The lattice must have an option with rivals. With `random`, dropout is on."""
        features = ContextFeatures(lattice, self._tags, self._feature_set, self._salts)
        pairs = OptionPairs(lattice, features.partners())
        table = self._weights["context.hashed"]
        keys = (features.among_words(), *features.between_options(pairs))
        slots = [slots_of(each, table) for each in keys]
        if random:
            slots = [each[random.random(len(each)) >= FEATURE_DROPOUT] for each in slots]
            own, *paired = (summed(table, each) / (1 - FEATURE_DROPOUT) for each in slots)
        else:
            own, *paired = (summed(table, each) for each in slots)
        from_network, activations = self._network.score(lattice, random)
        scores = lattice.options["score"] * self._weights["net.trust"]
        scores[lattice.open] += own + from_network
        scores += self._leanings.take(lattice.options["tag"])
        return Logits(scores, np.concatenate(paired), pairs, slots, activations)

    def probabilities(self, lattice: Lattice) -> Floats:
        if not len(lattice.open):
            return np.ones(len(lattice))
        logits = self.forward(lattice)
        return logits.pairs.solve(logits.of_options, logits.of_pairs)[0]

    def train_step(
        self, lattice: Lattice, labels: Labels, optimiser: Optimiser, random: np.random.Generator
    ) -> None:
        """The gradient is the free marginals less those that are clamped to the labels."""
        if not len(lattice.open):
            return
        scores, pair_scores, pairs, slots, activations = self.forward(lattice, random)
        scores -= MARGIN * np.minimum(labels.whole + labels.partial, 1)
        free, free_pairs = pairs.solve(scores, pair_scores)
        ratio, weight = labels.target_ratio(free, lattice.owners)
        clamped, clamped_pairs = pairs.solve(scores + np.log(ratio + TINY), pair_scores)
        gradient = ((free - clamped) * weight)[lattice.open]
        pair_gradient = (free_pairs - clamped_pairs) * np.maximum(
            weight[pairs.left], weight[pairs.right]
        )
        # Dropout's constant factor is left out of the hashed gradients.
        optimiser.hashed("context.hashed", slots[0], gradient)
        for each, first, last in zip(slots[1:], pairs.bounds, pairs.bounds[1:], strict=False):
            optimiser.hashed("context.hashed", each, pair_gradient[first:last])
        optimiser.dense("net.trust", gradient[None] @ lattice.options["score"][lattice.open])
        self._network.backward(lattice, activations, gradient, optimiser)
