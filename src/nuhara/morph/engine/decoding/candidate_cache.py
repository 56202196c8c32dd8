"""A cache of each word's candidates and scored options."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.arrays import (
    Bools,
    Floats,
    Ints,
    Keys,
    Records,
    records,
    spread,
    starts_of,
)
from nuhara.morph.engine.candidates.generator import (
    CANDIDATE,
    GUESS,
    WORD_SEEN,
    CandidateGenerator,
    familiarity_of,
)
from nuhara.morph.engine.candidates.root_guesser import RootGuesser
from nuhara.morph.engine.lexicon.diacritics import POINTING, MarkConventions, read_pointing
from nuhara.morph.engine.lexicon.letter_codes import letters_of, spelling_keys
from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS, SUFFIX_FIELDS
from nuhara.morph.engine.lexicon.stem_patterns import LONGEST_STEM, apply
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.lattice import OPTION, options_of
from nuhara.morph.engine.scoring.recent_words import signals_of
from nuhara.morph.engine.scoring.weights import Weights
from nuhara.morph.engine.scoring.word_scorer import WordScorer
from nuhara.morph.script import consonants

WORD = np.dtype(
    [
        *(("spelling", "u8"), ("first", "i4"), ("listed", "i4"), ("weighed", "i4")),
        *(("reach", "f4"), ("signals", "u2"), ("may_be_name", "?"), ("pointing", POINTING)),
    ],
    align=True,
)
"""Where a word's options are, and the chance that the truth is among them.

It `may_be_name` if it is new, or if it reads best as a proper noun but has rivals.
"""
_TYPE = np.dtype([("spelling", "u8"), ("first", "i4"), ("size", "i4")])
_BATCH = 2000
_MOST_CANDIDATES, _MOST_OPTIONS, _MOST_WORDS, _MOST_ANSWERS = 600_000, 900_000, 140_000, 70_000
"""Together these come to about 130 MB, in each of an import's two processes."""
_FEW_ANSWERS = 3000
"""A caller that asks a sentence at a time, as the lens does, gains little from more."""


class ScoredAnalysis(NamedTuple):
    analysis: Analysis
    guessed: bool
    confidence: float = 1.0
    """Of its root."""


class GrowingArray:
    """An append-only array of records."""

    def __init__(self, dtype: np.dtype[np.void], expected: int) -> None:
        # Room that is never written to takes no memory.
        self.rows, self.size = np.empty(expected * 5 // 4, dtype), 0

    def add(self, rows: Records) -> int:
        """The place of the first."""
        first, self.size = self.size, self.size + len(rows)
        if self.size > len(self.rows):
            larger = np.empty(2 * self.size, self.rows.dtype)
            larger[:first] = self.rows[:first]
            self.rows = larger
        # As bytes, since numpy copies records field by field.
        self.rows[first : self.size].view(np.uint8)[:] = rows.view(np.uint8)
        return first


class CandidateCache:
    def __init__(
        self, generator: CandidateGenerator, weights: Weights, feature_set: FeatureSet
    ) -> None:
        self.generator, self.roots = generator, RootGuesser(generator.lexicon)
        self._scorer = WordScorer(generator, weights, feature_set)
        covered, total = weights["reach"]
        self._reach: Floats = np.minimum(covered / total, 1)
        lexicon = generator.lexicon
        self._tags = [_pairs(STEM_FIELDS, tag) for tag in lexicon.tags]
        self._suffixes = [_pairs(("suffix", *SUFFIX_FIELDS), each) for each in lexicon.suffixes]
        self.is_proper = generator.tags.has("noun_type", "proper")
        self._longest_call = 0
        self.words, self.options = (
            GrowingArray(WORD, _MOST_WORDS),
            GrowingArray(OPTION, _MOST_OPTIONS),
        )
        self.candidates, self._types = (
            GrowingArray(CANDIDATE, _MOST_CANDIDATES),
            GrowingArray(_TYPE, _MOST_WORDS),
        )
        self._clear()

    def _clear(self) -> None:
        # New arrays would each land on other pages of the heap, which would grow.
        for array in (self.words, self.options, self.candidates, self._types):
            array.size = 0
        self._type_of: dict[str, int] = {}
        self._spelled: list[str] = []
        self._shared_pairs: dict[tuple[str, str], tuple[str, str]] = {}
        """Copies of the same stems, headwords and roots would be half of the answers' memory."""
        self._word_of: dict[MarkConventions, dict[str, int]] = {}
        self.constrained: dict[object, int] = {}
        """The words that have constraints or precedents."""
        self.answers: dict[int, ScoredAnalysis] = {}
        """By an option's source. Those that no candidate gives have negative numbers."""

    def evict_if_full(self, words: int) -> None:
        """Before a call with so many words. Eviction invalidates every row number given out."""
        self._longest_call = max(self._longest_call, words)
        if (
            self.candidates.size > _MOST_CANDIDATES
            or self.options.size > _MOST_OPTIONS
            or self.words.size > _MOST_WORDS
            or len(self.answers) > min(_MOST_ANSWERS, _FEW_ANSWERS + 20 * self._longest_call)
        ):
            self._clear()

    def numbers(self, forms: Sequence[str], conventions: MarkConventions) -> Ints:
        known = self._word_of.setdefault(conventions, {})
        new = [form for form in dict.fromkeys(forms) if form not in known]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            owners, sources, spellings = self.candidates_of(batch)
            candidates = self.candidates.rows.take(sources)
            pointing = read_pointing(batch, conventions)
            scores = self.score(owners, candidates, pointing)
            options, listed, weighed = options_of(owners, candidates, scores, sources)
            best = self.candidates.rows.take(options["source"][starts_of(listed)])
            first = self.add_words(spellings, pointing, options, listed, weighed, self.reach(best))
            is_doubtful_name = self.is_proper[best["tag"]] & (weighed > 1)
            may_be_name = self._is_unseen(best) | is_doubtful_name
            self.words.rows["may_be_name"][first : first + len(batch)] = may_be_name
            known.update(zip(batch, range(first, first + len(batch)), strict=True))
        return np.fromiter(map(known.__getitem__, forms), np.intp, len(forms))

    def add_words(
        self,
        spellings: Keys,
        pointing: Records,
        options: Records,
        listed: Ints,
        weighed: Ints,
        reach: Floats,
    ) -> int:
        first = self.options.add(options) + starts_of(listed)
        columns = {"first": first, "listed": listed, "weighed": weighed, "reach": reach}
        likely = options.take(spread(starts_of(listed), weighed)[1])
        columns["signals"] = signals_of(likely, weighed, self.generator.tags)
        return self.words.add(
            records(WORD, len(listed), spelling=spellings, pointing=pointing, **columns)
        )

    def _is_unseen(self, best_candidates: Records) -> Bools:
        """A known lexeme with a suffix is no new word, even if that form is."""
        has_suffix = self.generator.tags.suffix_size[best_candidates["suffix"]] > 0
        is_new = best_candidates["evidence"][:, WORD_SEEN] == 0
        found: Bools = is_new & ((best_candidates["lexeme"] == GUESS) | ~has_suffix)
        return found

    def reach(self, best_candidates: Records) -> Floats:
        return self._reach[familiarity_of(best_candidates)]

    def score(self, owners: Ints, candidates: Records, pointing: Records) -> Floats:
        scores = np.zeros(len(owners), np.float32)
        rivals = np.flatnonzero(np.bincount(owners)[owners] > 1)
        scores[rivals] = self._scorer.score(
            candidates.take(rivals), pointing.take(owners[rivals]), np.zeros_like(rivals)
        )[0]
        return scores

    def candidates_of(self, forms: Sequence[str]) -> tuple[Ints, Ints, Keys]:
        """Each candidate's word and its row in `candidates`, and each word's spelling as a key."""
        spelled = list(map(consonants, forms))
        if new := [each for each in dict.fromkeys(spelled) if each not in self._type_of]:
            letters = letters_of(new)
            owners, candidates = self.generator.generate(letters, np.zeros(len(new), np.intp))
            sizes = np.bincount(owners)
            first = self.candidates.add(candidates) + starts_of(sizes)
            keys = spelling_keys(letters)
            number = self._types.add(
                records(_TYPE, len(new), spelling=keys, first=first, size=sizes)
            )
            self._type_of.update(zip(new, range(number, number + len(new)), strict=True))
            self._spelled += new
        types = self._types.rows.take([self._type_of[each] for each in spelled])
        return *spread(types["first"], types["size"]), types["spelling"]

    def answers_of(self, sources: Ints) -> list[ScoredAnalysis]:
        numbers = sources.tolist()
        if new := list(set(numbers).difference(self.answers)):
            types = self._types.rows["first"][: self._types.size].searchsorted(
                np.array(new, np.int32), "right"
            )
            spelled = [self._spelled[each - 1] for each in types.tolist()]
            answers = self.to_analyses(self.candidates.rows.take(new), spelled)
            self.answers.update(zip(new, answers, strict=True))
        return list(map(self.answers.__getitem__, numbers))

    def to_analyses(self, candidates: Records, spelled: Sequence[str]) -> list[ScoredAnalysis]:
        lexicon, shared, answers = self.generator.lexicon, self._shared_pairs.setdefault, []
        columns = (candidates[name].tolist() for name in _SPELLED_FROM)
        for letters, start, tag, suffix, lexeme, change in zip(spelled, *columns, strict=True):
            stem = letters[start : len(letters) - len(lexicon.suffixes[suffix][0])]
            if lexeme == GUESS:
                stem_pattern, headword_pattern, kind = lexicon.changes[change]
                headword = apply(stem_pattern, headword_pattern, stem)
                root, confidence = self.roots.guess(headword, kind)
                confidence *= 0 < len(stem) <= LONGEST_STEM
            else:
                (headword, root, _), confidence = lexicon.lexemes[lexeme], 1.0
            pairs = [*self._tags[tag], *self._suffixes[suffix]]
            prefix = ("prefix", letters[:start])
            for pair in (prefix, ("stem", stem), ("headword", headword), ("root", root)):
                if pair[1]:
                    pairs.append(shared(pair, pair))
            pairs.sort()
            guessed = lexeme == GUESS and self.roots.known(headword) is None
            answers.append(ScoredAnalysis(Analysis(tuple(pairs)), guessed, confidence))
        return answers


_SPELLED_FROM = ("start", "tag", "suffix", "lexeme", "change")


def _pairs(names: Sequence[str], values: Sequence[str]) -> tuple[tuple[str, str], ...]:
    return tuple(pair for pair in zip(names, values, strict=True) if pair[1])
