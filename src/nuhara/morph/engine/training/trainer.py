"""Learn the weights: first to score words alone, then to rank sentences."""

import math
from collections.abc import Callable

import numpy as np

from nuhara.morph.engine.arrays import log_softmax, starts_of
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.sentence_ranker import SentenceRanker
from nuhara.morph.engine.scoring.weights import Optimiser, Weights
from nuhara.morph.engine.scoring.word_scorer import WordScorer
from nuhara.morph.engine.training.labels import TINY
from nuhara.morph.engine.training.mark_augmentation import FOR_WORDS
from nuhara.morph.engine.training.negative_sampling import Decoys
from nuhara.morph.engine.training.training_lattices import Printings
from nuhara.morph.engine.training.training_set import Material

_WORD_PASSES, _SENTENCE_PASSES = 5, 12
_WORD_BATCH, _SENTENCE_BATCH = 256, 500
_PASSES_TO_A_PRINTING = 4
_COMMON = 30
"""A word that is commoner than this is passed over at times, since it has little left to teach."""
_MARKED_BOOST = 8
"""So many times as often, where it has vowels or dots."""
_WORD_RATES, _SENTENCE_RATES = (0.004, 0.04), (0.003, 0.06)
"""For dense weights, and for hashed ones."""


class Fitter:
    """`caution` below 1 slows learning, for weights that already know much."""

    def __init__(
        self,
        material: Material,
        weights: Weights,
        chosen: FeatureSet,
        random: np.random.Generator,
        caution: float,
    ) -> None:
        self._material, self._weights, self._chosen = material, weights, chosen
        self._random, self._caution = random, caution
        self._scorer = WordScorer(material.lister, weights, chosen)

    def fit_words(self, effort: float, report: Callable[[float], None]) -> None:
        material, random = self._material, self._random
        dense_rate, hashed_rate = (rate * self._caution for rate in _WORD_RATES)
        # Little data gives few steps, which must then be longer, unless much is known already.
        haste = min((80_000 / len(material)) ** 0.3, 5) if self._caution == 1 else 1
        optimiser = Optimiser(self._weights, dense_rate * haste, hashed_rate)
        passes = max(round(_WORD_PASSES * effort), 1)
        for done in range(passes):
            marks = material.editions.draw(np.arange(len(material)), FOR_WORDS, random)
            # Dots and vowels come on few words, and must be learned on common ones too.
            vowelled = marks["style"] > 0
            kinds = material.types * 2 + vowelled
            chance = _COMMON / np.bincount(kinds)[kinds] * (material.sizes > 1)
            chance[vowelled | (marks["dots"] > 0)] *= _MARKED_BOOST
            wanted = chance > random.random(len(material))
            chosen = random.permutation(np.flatnonzero(wanted))
            size = int(np.clip(len(chosen) // 8, 16, _WORD_BATCH))
            for start in range(0, len(chosen), size):
                words = chosen[start : start + size]
                owners, candidates, labels = material.rows(words)
                scores, trace = self._scorer.score(
                    candidates, marks.take(words[owners]), material.folds[words][owners]
                )
                shares = np.exp(log_softmax(scores, owners, starts_of(material.sizes[words])))
                pull, weight = labels.pull(shares, owners)
                finished = (done + start / len(chosen)) / passes
                optimiser.advance(1 - finished)
                self._scorer.learn(trace, (shares - (shares + TINY) * pull) * weight, optimiser)
                report(finished)

    def fit_sentences(self, effort: float, report: Callable[[float], None]) -> None:
        material, random = self._material, self._random
        optimiser = Optimiser(self._weights, *(rate * self._caution for rate in _SENTENCE_RATES))
        ranker = SentenceRanker(self._weights, material.tags, self._chosen)
        decoys = Decoys(material.lister.lexicon.entries, material.tags)
        passes = max(round(_SENTENCE_PASSES * effort), 1)
        marked = math.ceil(passes / _PASSES_TO_A_PRINTING)
        printings = Printings(material, self._scorer, marked, random)
        self._weights["reach"] += printings.reach
        for done in range(passes):
            seen = 0
            for lattice, labels in printings.shuffled(_SENTENCE_BATCH, random):
                finished = (done + seen / len(material)) / passes
                optimiser.advance(min(1, 2 * (1 - finished)))
                ranker.learn(*decoys.added(lattice, labels, random), optimiser, random)
                seen += len(lattice)
                report(finished)
