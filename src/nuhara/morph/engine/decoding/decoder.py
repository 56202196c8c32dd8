"""Decoding sentences: ranking the analyses of each word, given the fields that the user fixed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias

import numpy as np

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import WORDS_BEFORE, Doubt, Query, Ranking, Reading
from nuhara.morph.engine.arrays import Bools, Floats, Ints, Records, best_first, spread, starts_of
from nuhara.morph.engine.candidates.generator import CandidateGenerator
from nuhara.morph.engine.decoding.candidate_cache import CandidateCache
from nuhara.morph.engine.decoding.constraints import ConstrainedWord, constrained_words
from nuhara.morph.engine.lexicon.counts import Counts
from nuhara.morph.engine.lexicon.diacritics import MarkConventions
from nuhara.morph.engine.lexicon.lexicon import Lexicon
from nuhara.morph.engine.lexicon.rules import Rules
from nuhara.morph.engine.lexicon.tags import Tags
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.lattice import Lattice
from nuhara.morph.engine.scoring.recent_words import RecentWords
from nuhara.morph.engine.scoring.sentence_ranker import SentenceRanker
from nuhara.morph.engine.scoring.weights import Weights
from nuhara.morph.mark_levels import Marking

_WINDOW = 3000
"""Words are ranked this many at a time, which keeps the arrays in the processor's cache."""
_MARGIN = 30
"""How far the words on either side of a window reach into it."""
_TEMPERATURE = 1.3
"""Undoes the overconfidence that training with a margin leaves."""


_reading = partial(tuple.__new__, Reading)
"""Three times as fast as calling the class."""


class RankedWords(NamedTuple):
    lattice: Lattice
    words: Records
    probabilities: Floats
    """Of the lattice's options, in context."""
    best: Ints
    """Each word's best option."""
    wanted: slice
    """The words that are not there only as context."""


Assess: TypeAlias = Callable[[RankedWords, Bools], tuple[Floats, Mapping[int, Doubt]]]
"""Given also which wanted words are guessed, it gives their confidence, and doubts by place."""


class Decoder:
    def __init__(self, lexicon: Lexicon, weights: Weights, feature_set: FeatureSet) -> None:
        tags = Tags(lexicon)
        rules = Rules(lexicon, tags)
        counts = Counts(lexicon, tags, rules, lexicon.entries["count"][None])
        self.cache = CandidateCache(
            CandidateGenerator(lexicon, tags, rules, counts), weights, feature_set
        )
        self._ranker = SentenceRanker(weights, tags, feature_set)
        self._finds_names = feature_set.finds_names

    def analyse(
        self, queries: Sequence[Query], limit: int, assess: Assess | None = None
    ) -> list[list[Ranking]]:
        lengths = np.array([len(query.words) for query in queries], np.intp)
        self.cache.evict_if_full(int(lengths.sum()))
        conventions = _conventions(queries)
        text, starts, firsts = self._running_text(queries, conventions)
        sentence_of, places = spread(starts, lengths)
        numbers = text[places]
        names = self._names(queries, numbers, sentence_of, places - starts[sentence_of])
        self._constrain(numbers, queries, conventions, names)
        recent = RecentWords(self.cache.words.rows["signals"][text])
        rankings: list[Ranking] = []
        for window, wanted in _windows(lengths):
            owners = sentence_of[window]
            cues = recent.cues(places[window], firsts[owners], starts[owners] + lengths[owners])
            words = self.cache.words.rows.take(numbers[window])
            sizes = np.bincount(owners - owners[0])
            rankings += self._rank(words, sizes, cues, wanted, limit, assess)
        ends = np.cumsum(lengths).tolist()
        return [rankings[first:last] for first, last in zip([0, *ends], ends, strict=False)]

    def _running_text(
        self, queries: Sequence[Query], conventions: Sequence[MarkConventions]
    ) -> tuple[Ints, Ints, Ints]:
        """The words' numbers in the cache, and where each sentence and the words before it start.

        A sentence that follows on from the last shares its words, so that each is looked up once.
        """
        numbers: list[Ints] = [np.zeros(0, np.intp)]
        starts, firsts, done = [], [], 0
        for shared, alike in groupby(zip(conventions, queries, strict=True), itemgetter(0)):
            forms: list[str] = []
            for _, query in alike:
                before = list(query.before[-WORDS_BEFORE:])
                if before and forms[-len(before) :] != before:
                    forms += before
                starts.append(done + len(forms))
                firsts.append(starts[-1] - len(before))
                forms += query.words
            numbers.append(self.cache.numbers(forms, shared))
            done += len(forms)
        return np.concatenate(numbers), np.array(starts, np.intp), np.array(firsts, np.intp)

    def _names(
        self, queries: Sequence[Query], numbers: Ints, sentence_of: Ints, index_of: Ints
    ) -> dict[int, dict[int, Analysis]]:
        """The words that their texts use as names, by query and by place in it."""
        names: dict[int, dict[int, Analysis]] = {}
        maybe = np.flatnonzero(self.cache.words.rows["may_be_name"][numbers] & self._finds_names)
        for number, at in zip(sentence_of[maybe].tolist(), index_of[maybe].tolist(), strict=True):
            query = queries[number]
            if query.sample and (name := query.sample.as_name(query.words[at])):
                names.setdefault(number, {})[at] = name
        return names

    def _constrain(
        self,
        numbers: Ints,
        queries: Sequence[Query],
        conventions: Sequence[MarkConventions],
        names: Mapping[int, Mapping[int, Analysis]],
    ) -> None:
        """Renumber the words that have constraints or precedents, or that are names."""
        constrained, places, place = [], [], 0
        for number, (query, shared) in enumerate(zip(queries, conventions, strict=True)):
            if any(query.constraints) or any(query.precedents) or number in names:
                for at, form in enumerate(query.words):
                    fixed = query.constraints[at] if query.constraints else {}
                    precedents = query.precedents[at] if query.precedents else ()
                    name = None if precedents else names.get(number, {}).get(at)
                    if fixed or precedents or name:
                        told = tuple(fixed.items()), tuple(precedents)
                        constrained.append(ConstrainedWord(form, shared, *told, name))
                        places.append(place + at)
            place += len(query.words)
        numbers[places] = constrained_words(self.cache, constrained)

    def _rank(
        self,
        words: Records,
        lengths: Ints,
        recent: Mapping[str, Ints],
        wanted: slice,
        limit: int,
        assess: Assess | None,
    ) -> list[Ranking]:
        cached = self.cache.options.rows
        weighed = words["weighed"].astype(np.intp)
        options = cached.take(spread(words["first"], weighed)[1])
        lattice = Lattice(options, weighed, words["spelling"], lengths, recent)
        in_context = lattice.normalised(
            np.log(self._ranker.probabilities(lattice) + 1e-30) / _TEMPERATURE
        )
        # The options that were too unlikely to weigh keep the little that they had.
        share = np.add.reduceat(np.exp(options["score"].astype(float)), lattice.starts).clip(max=1)
        owners, sources = lattice.owners, options["source"]
        probabilities = weighed_probabilities = np.exp(in_context) * share[owners]
        if limit > 1:
            others, rows = spread(words["first"] + weighed, words["listed"] - weighed)
            owners, sources = np.r_[owners, others], np.r_[sources, cached["source"][rows]]
            best = np.maximum.reduceat(probabilities, lattice.starts)
            left = np.minimum(np.exp(cached["score"][rows]), best[others] / 2)
            probabilities = np.r_[probabilities, left]
        order, ranks = best_first(owners, np.log(probabilities + 1e-30))
        first, last, _ = wanted.indices(len(words))
        firsts = order[ranks == 0]
        order = order[(ranks < limit) & (owners[order] >= first) & (owners[order] < last)]
        owners, probabilities = owners[order], probabilities[order] * words["reach"][owners[order]]
        analyses, guessed, confidence = zip(*self.cache.answers_of(sources[order]), strict=True)
        starts = starts_of(np.bincount(owners - first))
        doubts: Mapping[int, Doubt] = {}
        if assess:
            ranked = RankedWords(lattice, words, weighed_probabilities, firsts, wanted)
            assessed, doubts = assess(ranked, np.array(guessed)[starts])
            probabilities = _rescaled(probabilities, owners - first, starts, assessed)
        else:
            probabilities *= np.array(confidence)[starts][owners - first]
        readings = list(map(_reading, zip(analyses, probabilities.tolist(), guessed, strict=True)))
        for word, doubt in doubts.items():
            readings[starts[word]] = readings[starts[word]].noted(doubt)
        if limit == 1:
            return [[reading] for reading in readings]
        bounds = starts.tolist()
        return [readings[a:b] for a, b in zip(bounds, [*bounds[1:], None], strict=True)]


def _conventions(queries: Sequence[Query]) -> list[MarkConventions]:
    shared = Marking.of(chain.from_iterable(each.words for each in queries if each.marking is None))
    conventions: list[MarkConventions] = []
    for marking, alike in groupby(queries, lambda query: query.marking or shared):
        conventions += [MarkConventions.of(marking)] * len(list(alike))
    return conventions


def _windows(lengths: Ints) -> Iterator[tuple[slice, slice]]:
    """The words to rank together, and which of those are wanted.

    Only a very long sentence is cut, and at the same places whatever sentences come with it.
    """
    start = end = 0
    for length in lengths.tolist():
        if end > start and end - start + length > _WINDOW:
            yield slice(start, end), slice(None)
            start = end
        end += length
        if length > _WINDOW:
            for at in range(start, end, _WINDOW):
                first = max(at - _MARGIN, start)
                window = slice(first, min(at + _WINDOW + _MARGIN, end))
                yield window, slice(at - first, at - first + _WINDOW)
            start = end
    if end > start:
        yield slice(start, end), slice(None)


def _rescaled(probabilities: Floats, owners: Ints, starts: Ints, best: Floats) -> Floats:
    """Each word's best reading gets that probability, and its rivals share what is left."""
    scale = (1 - best) / np.maximum(1 - probabilities[starts], 1e-3)
    rescaled: Floats = np.minimum(probabilities * scale[owners], best[owners])
    rescaled[starts] = best
    return rescaled
