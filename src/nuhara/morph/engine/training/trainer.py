"""The training loops: first the word scorer's, then the sentence ranker's."""

import math
from collections.abc import Callable

import numpy as np

from nuhara.morph.engine.arrays import log_softmax, starts_of
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.sentence_ranker import SentenceRanker
from nuhara.morph.engine.scoring.weights import Optimiser, Weights
from nuhara.morph.engine.scoring.word_scorer import WordScorer
from nuhara.morph.engine.training.mark_augmentation import FOR_WORDS
from nuhara.morph.engine.training.negative_sampling import NegativeSampler
from nuhara.morph.engine.training.training_lattices import TrainingLattices
from nuhara.morph.engine.training.training_set import TrainingSet

_WORD_EPOCHS, _SENTENCE_EPOCHS = 5, 12
_WORD_BATCH, _SENTENCE_BATCH = 256, 500
_EPOCHS_PER_VARIANT = 4
_COMMON = 30
"""A word that is commoner than this is passed over at times, since it has little left to teach."""
_MARKED_BOOST = 8
"""So many times as often, where it has vowels or dots."""
_WORD_RATES, _SENTENCE_RATES = (0.004, 0.04), (0.003, 0.06)
"""Learning rates for dense weights, and for hashed ones."""


class Trainer:
    """`rate_scale` below 1 lowers the learning rates, for fine-tuning."""

    def __init__(
        self,
        data: TrainingSet,
        weights: Weights,
        feature_set: FeatureSet,
        random: np.random.Generator,
        rate_scale: float,
    ) -> None:
        self._data, self._weights, self._feature_set = data, weights, feature_set
        self._random, self._rate_scale = random, rate_scale
        self._scorer = WordScorer(data.generator, weights, feature_set)

    def fit_words(self, effort: float, report: Callable[[float], None]) -> None:
        data, random = self._data, self._random
        dense_rate, hashed_rate = (rate * self._rate_scale for rate in _WORD_RATES)
        # Little data gives few steps, which must then be longer, unless much is known already.
        rate_boost = min((80_000 / len(data)) ** 0.3, 5) if self._rate_scale == 1 else 1
        optimiser = Optimiser(self._weights, dense_rate * rate_boost, hashed_rate)
        epochs = max(round(_WORD_EPOCHS * effort), 1)
        for done in range(epochs):
            marks = data.augmenter.draw(np.arange(len(data)), FOR_WORDS, random)
            # Dots and vowels come on few words, and must be learned on common ones too.
            vowelled = marks["style"] > 0
            kinds = data.types * 2 + vowelled
            chance = _COMMON / np.bincount(kinds)[kinds] * (data.sizes > 1)
            chance[vowelled | (marks["dots"] > 0)] *= _MARKED_BOOST
            wanted = chance > random.random(len(data))
            chosen = random.permutation(np.flatnonzero(wanted))
            size = int(np.clip(len(chosen) // 8, 16, _WORD_BATCH))
            for start in range(0, len(chosen), size):
                words = chosen[start : start + size]
                owners, candidates, labels = data.rows(words)
                scores, activations = self._scorer.score(
                    candidates, marks.take(words[owners]), data.folds[words][owners]
                )
                shares = np.exp(log_softmax(scores, owners, starts_of(data.sizes[words])))
                finished = (done + start / len(chosen)) / epochs
                optimiser.next_step(1 - finished)
                self._scorer.backward(activations, labels.gradient(shares, owners), optimiser)
                report(finished)

    def fit_sentences(self, effort: float, report: Callable[[float], None]) -> None:
        data, random = self._data, self._random
        optimiser = Optimiser(self._weights, *(rate * self._rate_scale for rate in _SENTENCE_RATES))
        ranker = SentenceRanker(self._weights, data.tags, self._feature_set)
        sampler = NegativeSampler(data.generator.lexicon.entries, data.tags)
        epochs = max(round(_SENTENCE_EPOCHS * effort), 1)
        marked = math.ceil(epochs / _EPOCHS_PER_VARIANT)
        lattices = TrainingLattices(data, self._scorer, marked, random)
        self._weights["reach"] += lattices.reach
        for done in range(epochs):
            seen = 0
            for lattice, labels in lattices.shuffled(_SENTENCE_BATCH, random):
                finished = (done + seen / len(data)) / epochs
                optimiser.next_step(min(1, 2 * (1 - finished)))
                ranker.train_step(
                    *sampler.with_negatives(lattice, labels, random), optimiser, random
                )
                seen += len(lattice)
                report(finished)
