"""The training sentences as lattices, in a few editions that are each scored only once."""

from collections.abc import Iterator

import numpy as np

from nuhara.morph.engine.arrays import Array, spread, starts_of
from nuhara.morph.engine.candidates.generator import FAMILIARITIES, familiarity_of
from nuhara.morph.engine.scoring.lattice import Lattice, options_of
from nuhara.morph.engine.scoring.word_scorer import WordScorer
from nuhara.morph.engine.training.labels import Labels
from nuhara.morph.engine.training.mark_augmentation import FOR_SENTENCES, UNMARKED
from nuhara.morph.engine.training.training_set import Material

_BATCH = 1000
_UNMARKED_SHARE = 0.6
"""Context has most to teach where marks say least."""


class Printings:
    """The first printing has no marks. In the `marked` others, each sentence's edition is drawn."""

    def __init__(
        self, material: Material, scorer: WordScorer, marked: int, random: np.random.Generator
    ) -> None:
        self._material, self._scorer, self._marked = material, scorer, marked
        parts = []
        for shares in (UNMARKED, *[FOR_SENTENCES] * marked):
            marks = material.editions.draw(material.sentence_of, shares, random)
            batches = np.split(np.arange(len(material)), range(_BATCH, len(material), _BATCH))
            parts += [self._scored(words, marks) for words in batches]
        self._options, self._sizes, familiarity, *labels = map(
            np.concatenate, zip(*parts, strict=True)
        )
        self._labels, self._starts = Labels(*labels), starts_of(self._sizes)
        reached = np.add.reduceat(self._labels.whole, self._starts)
        self.reach = np.array(
            [
                np.bincount(familiarity, amount, FAMILIARITIES) / (marked + 1)
                for amount in (reached, np.tile(material.sureness, marked + 1))
            ]
        )
        """For each familiarity: the words whose truth is among their options, and all the words."""

    def shuffled(self, batch: int, random: np.random.Generator) -> Iterator[tuple[Lattice, Labels]]:
        """One pass over the sentences, about `batch` words at a time."""
        material = self._material
        order = random.permutation(len(material.lengths))
        printing = random.integers(1, self._marked + 1, len(order))
        printing[random.random(len(order)) < _UNMARKED_SHARE] = 0
        first_words = starts_of(material.lengths)
        steps = np.cumsum(material.lengths[order]) // batch
        for sentences in np.split(order, np.flatnonzero(np.diff(steps)) + 1):
            lengths = material.lengths[sentences]
            owners, words = spread(first_words[sentences], lengths)
            printed = printing[sentences][owners] * len(material) + words
            sizes = self._sizes[printed]
            _, rows = spread(self._starts[printed], sizes)
            lattice = Lattice(self._options.take(rows), sizes, material.spellings[words], lengths)
            yield lattice, self._labels.take(rows)

    def _scored(self, words: Array, marks: Array) -> tuple[Array, ...]:
        owners, candidates, labels = self._material.rows(words)
        scores, _ = self._scorer.score(
            candidates, marks.take(words[owners]), self._material.folds[words][owners]
        )
        options, listed, weighed = options_of(owners, candidates, scores, np.arange(len(owners)))
        best = candidates.take(options["source"][starts_of(listed)])
        options = options.take(spread(starts_of(listed), weighed)[1])
        return options, weighed, familiarity_of(best), *labels.take(options["source"])
