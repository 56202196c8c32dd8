"""The training sentences as lattices, in a few editions that are each scored only once."""

from collections.abc import Iterator

import numpy as np

from nuhara.morph.engine.arrays import Floats, Ints, Records, spread, starts_of
from nuhara.morph.engine.candidates.generator import FAMILIARITIES, familiarity_of
from nuhara.morph.engine.scoring.labels import Labels
from nuhara.morph.engine.scoring.lattice import Lattice, options_of
from nuhara.morph.engine.scoring.recent_words import RecentWords, signals_of
from nuhara.morph.engine.scoring.word_scorer import WordScorer
from nuhara.morph.engine.training.mark_augmentation import FOR_SENTENCES, UNMARKED
from nuhara.morph.engine.training.training_set import TrainingSet

_BATCH = 1000
_UNMARKED_SHARE = 0.6
"""Context has most to teach where marks say least."""
_ALONE_SHARE = 0.2
"""So many sentences are shown without the words before them, as some are asked about."""


class TrainingLattices:
    """The first variant has no marks. In the `marked` others, each sentence's edition is drawn."""

    def __init__(
        self, data: TrainingSet, scorer: WordScorer, marked: int, random: np.random.Generator
    ) -> None:
        self._data, self._scorer, self._marked = data, scorer, marked
        parts = []
        for shares in (UNMARKED, *[FOR_SENTENCES] * marked):
            marks = data.augmenter.draw(data.sentence_of, shares, random)
            batches = np.split(np.arange(len(data)), range(_BATCH, len(data), _BATCH))
            parts += [self._scored(words, marks) for words in batches]
        self._options, self._sizes, signals, familiarity, *labels = map(
            np.concatenate, zip(*parts, strict=True)
        )
        self._labels, self._starts = Labels(*labels), starts_of(self._sizes)
        self._recent = RecentWords(signals)
        reached = np.add.reduceat(self._labels.whole, self._starts)
        self.reach = np.array(
            [
                np.bincount(familiarity, amount, FAMILIARITIES) / (marked + 1)
                for amount in (reached, np.tile(data.confidence, marked + 1))
            ]
        )
        """For each familiarity: the words whose truth is among their options, and all the words."""

    def shuffled(self, batch: int, random: np.random.Generator) -> Iterator[tuple[Lattice, Labels]]:
        """One epoch over the sentences, about `batch` words at a time."""
        data = self._data
        order = random.permutation(len(data.lengths))
        variant = random.integers(1, self._marked + 1, len(order))
        variant[random.random(len(order)) < _UNMARKED_SHARE] = 0
        first_words = starts_of(data.lengths)
        steps = np.cumsum(data.lengths[order]) // batch
        for sentences in np.split(order, np.flatnonzero(np.diff(steps)) + 1):
            lengths = data.lengths[sentences]
            owners, words = spread(first_words[sentences], lengths)
            variant_words = variant[sentences][owners] * len(data) + words
            sizes = self._sizes[variant_words]
            _, rows = spread(self._starts[variant_words], sizes)
            start = variant_words[starts_of(lengths)]
            first = start * (random.random(len(start)) < _ALONE_SHARE)
            recent = self._recent.cues(variant_words, first[owners], (start + lengths)[owners])
            options = self._options.take(rows)
            lattice = Lattice(options, sizes, data.spellings[words], lengths, recent)
            yield lattice, self._labels.take(rows)

    def _scored(
        self, words: Ints, marks: Records
    ) -> tuple[Records, Ints, Ints, Ints, Floats, Floats]:
        owners, candidates, labels = self._data.rows(words)
        scores, _ = self._scorer.score(
            candidates, marks.take(words[owners]), self._data.folds[words][owners]
        )
        options, listed, weighed = options_of(owners, candidates, scores, np.arange(len(owners)))
        best = candidates.take(options["source"][starts_of(listed)])
        options = options.take(spread(starts_of(listed), weighed)[1])
        signals = signals_of(options, weighed, self._data.tags)
        return options, weighed, signals, familiarity_of(best), *labels.take(options["source"])
