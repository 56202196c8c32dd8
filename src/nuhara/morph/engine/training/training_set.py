"""Training sentences as arrays: every word with its candidates, and the labels that those meet."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.engine.arrays import Floats, Ints, Records, key_of, spread, starts_of
from nuhara.morph.engine.candidates.generator import CandidateGenerator
from nuhara.morph.engine.candidates.matcher import ConstraintMatcher, in_full
from nuhara.morph.engine.lexicon.counts import Counts
from nuhara.morph.engine.lexicon.diacritics import MarkConventions, read_pointing
from nuhara.morph.engine.lexicon.letter_codes import letters_of, spelling_keys
from nuhara.morph.engine.lexicon.lexicon import Lexicon, Vocabulary, can_hold
from nuhara.morph.engine.lexicon.rules import Rules
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.labels import Labels
from nuhara.morph.engine.training.mark_augmentation import MarkAugmenter, dot_chances
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.mark_levels import Marking
from nuhara.morph.script import consonants

_FOLDS = 10
_LONGEST_SENTENCE = 100
_MARKING_SAMPLE = 1000
_BATCH = 2000


class TrainingSet:
    def __init__(self, sentences: Iterable[Sentence], lexicon: Lexicon, words: Iterable[Analysis]):
        """Adds the sentences' words to `lexicon`, and the further `words` that have no sentence."""
        pieces = [
            sentence[start : start + _LONGEST_SENTENCE]
            for sentence in map(list, sentences)
            for start in range(0, len(sentence), _LONGEST_SENTENCE)
        ]
        examples = [example for piece in pieces for example in piece]
        self.lengths = np.array([len(piece) for piece in pieces], np.intp)
        self.sentence_of = np.repeat(np.arange(len(pieces)), self.lengths)
        self.folds = self.sentence_of % _FOLDS
        spelled: Vocabulary[str] = Vocabulary()
        self.types = np.array([spelled.number(consonants(each.form)) for each in examples], np.intp)
        self._letters = letters_of(spelled)
        self.spellings = spelling_keys(self._letters)[self.types]
        pointing = _pointing_of([each.form for each in examples])

        self._gather_labels(examples)
        lexicon.add_words(words)
        weights, likeliest = self._add_entries(lexicon, pointing)
        self.tags = Tags(lexicon)
        self.rules = Rules(lexicon, self.tags)
        counts = Counts(lexicon, self.tags, self.rules, weights)
        self.generator = CandidateGenerator(lexicon, self.tags, self.rules, counts)

        chances = np.vstack([dot_chances(self.tags, lexicon.entries), np.zeros(3)])[likeliest]
        ends_in_he = np.array([each.endswith("ܗ") for each in spelled], bool)[self.types]
        self.augmenter = MarkAugmenter(pointing, chances, ends_in_he & (likeliest >= 0))

    def __len__(self) -> int:
        return len(self.types)

    def list_candidates(self) -> None:
        """List each word's candidates as the other folds would, and mark those that labels meet."""
        units, unit_of = np.unique(self.types * _FOLDS + self.folds, return_inverse=True)
        listed = [
            self.generator.generate(self._letters[batch // _FOLDS], batch % _FOLDS)
            for batch in np.split(units, range(_BATCH, len(units), _BATCH))
        ]
        sizes = np.concatenate([np.bincount(owners) for owners, _ in listed])
        self.candidates = np.concatenate([candidates for _, candidates in listed])
        self.sizes, self._first_candidate = sizes[unit_of], starts_of(sizes)[unit_of]
        self._first_cell = starts_of(self.sizes)
        self._labels = Labels(
            self._met(self._whole, [in_full(each) for each in self._analyses], np.add),
            self._met(self._partial, self._options, np.maximum),
        )

    def rows(self, words: Ints) -> tuple[Ints, Records, Labels]:
        """For each candidate of some words: its word's place in `words`, itself, and its labels."""
        owners, rows = spread(self._first_candidate[words], self.sizes[words])
        cells = rows + (self._first_cell[words] - self._first_candidate[words])[owners]
        return owners, self.candidates.take(rows), self._labels.take(cells)

    def _gather_labels(self, examples: Sequence[Example]) -> None:
        """Each label as its word, its analysis's or option's number, and its weight."""
        self._analyses: Vocabulary[Analysis] = Vocabulary()
        options: Vocabulary[tuple[tuple[str, str], ...]] = Vocabulary()
        whole, partial = [], []
        for word, example in enumerate(examples):
            for truth, weight in example.labels:
                if isinstance(truth, Analysis):
                    whole.append((word, self._analyses.number(truth), weight))
                else:
                    partial += [(word, options.number(tuple(x.items())), weight) for x in truth]
        self._options = [dict(option) for option in options]
        self._whole, self._partial = np.array(whole, _LABEL), np.array(partial, _LABEL)
        self.confidence = np.bincount(self._whole["word"], self._whole["weight"], len(examples))

    def _add_entries(self, lexicon: Lexicon, pointing: Records) -> tuple[Floats, Ints]:
        """Each fold's weight for each entry, and each word's likeliest entry, or -1."""
        holdable = np.array([can_hold(each) for each in self._analyses], bool)
        labels = self._whole[holdable[self._whole["truth"]]]
        analyses = [each for each, held in zip(self._analyses, holdable, strict=True) if held]
        fresh = lexicon.entries_of(
            analyses, (np.cumsum(holdable) - 1)[labels["truth"]], pointing[labels["word"]]
        )
        fresh["count"] = labels["weight"]
        # Sorted by key, the entries keep no trace of the order in which the words came.
        both = np.concatenate([lexicon.entries, fresh])
        keys = key_of(*(both[name] for name in both.dtype.names or () if name != "count"))
        _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
        folds = np.r_[np.full(len(lexicon.entries), _FOLDS), self.folds[labels["word"]]]
        by_fold = np.bincount(
            folds * len(first) + numbers, both["count"], (_FOLDS + 1) * len(first)
        )
        by_fold = by_fold.reshape(_FOLDS + 1, len(first))
        order = np.argsort(labels["weight"], kind="stable")
        likeliest = np.full(len(self), -1)
        likeliest[labels["word"][order]] = numbers[len(lexicon.entries) :][order]
        lexicon.entries = both[first]
        lexicon.entries["count"] = by_fold.sum(axis=0)
        return (by_fold.sum(axis=0) - by_fold[:_FOLDS]).round(6), likeliest

    def _met(
        self, labels: Records, constraints: Sequence[Constraints], combine: np.ufunc
    ) -> Floats:
        met = np.zeros(self.sizes.sum(), np.float32)
        matcher = ConstraintMatcher(self.generator, constraints)
        for start in range(0, len(labels), _BATCH):
            some = labels[start : start + _BATCH]
            words = some["word"]
            owners, rows = spread(self._first_candidate[words], self.sizes[words])
            meets = matcher.mismatch(some["truth"][owners], self.candidates.take(rows)) == 0
            cells = rows + (self._first_cell[words] - self._first_candidate[words])[owners]
            combine.at(met, cells[meets], some["weight"][owners[meets]])
        return met


_LABEL = np.dtype([("word", np.intp), ("truth", np.intp), ("weight", np.float32)])


def _pointing_of(forms: Sequence[str]) -> Records:
    """Training data may join several editions, so each stretch of it is measured apart."""
    count = max(len(forms) // _MARKING_SAMPLE, 1)
    bounds = [len(forms) * place // count for place in range(count + 1)]
    stretches = [forms[first:last] for first, last in pairwise(bounds)]
    return np.concatenate(
        [read_pointing(each, MarkConventions.of(Marking.of(each))) for each in stretches]
    )
