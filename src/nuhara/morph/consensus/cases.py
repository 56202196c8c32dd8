"""What is known of each word, as arrays over its candidate truths and its opinions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Ranking
from nuhara.morph.scheme import LENGTH, Scheme

# An analyzer is surer than it should be on a new kind of text, so its odds are flattened.
_TEMPER = 0.8
_LEAST_UNLISTED = 0.02
_ONE_UNLISTED = 0.1
"""If the truth is none of the analyzer's readings, the chance that it is this very one."""
_UNHEARD_OF = 0.02
"""How much less likely is a combination of tags that the analyzer offers for no word."""
_ONE_SLIP, _FURTHER_SLIP = 0.04, 0.15
_ANY_WILD = 1e-3
_TEMPTATION = 0.3
"""Mistakes follow the analyzer's ranking, but only faintly: its probabilities to this power."""

UNFORESEEN = Analysis((("", "unforeseen"),))
"""Stands for a truth that neither a person nor the analyzer has proposed. It is analysis 0."""


class Opinion(NamedTuple):
    annotator: str
    analysis: Analysis
    took_suggestion: bool | None = None
    """None where there was no suggestion, or nobody knows."""


class Case(NamedTuple):
    opinions: Sequence[Opinion]
    readings: Ranking = ()
    gold: Analysis | None = None


class Evidence:
    """A *candidate* is a word with one possible truth. A *pair* is a candidate and an opinion."""

    def __init__(self, cases: Sequence[Case], scheme: Scheme) -> None:
        numbers = {UNFORESEEN: 0}
        people: dict[str, int] = {}
        candidates: list[tuple[int, int, float, bool]] = []
        opinions: list[tuple[int, int, int, int]] = []
        for word, (said, readings, gold) in enumerate(cases):
            listed = {each.analysis: each.probability for each in readings}
            offered = [*(each.analysis for each in said), *listed, gold or UNFORESEEN]
            places = {each: len(candidates) + at for at, each in enumerate(dict.fromkeys(offered))}
            candidates += [
                (word, numbers.setdefault(a, len(numbers)), listed.get(a, 0.0), gold in (None, a))
                for a in places
            ]
            opinions += [
                (
                    word,
                    people.setdefault(name, len(people)),
                    places[a],
                    -1 if took is None else took,
                )
                for name, a, took in said
            ]
        self.analyses, self.people = list(numbers), list(people)
        self.word, self.analysis, probability, possible = map(
            np.array, zip(*candidates, strict=True)
        )
        opinion_word, self.person, self.answer, self.took = map(
            np.array, zip(*opinions, strict=True)
        )
        self.starts = np.flatnonzero(np.diff(self.word, prepend=-1))
        sizes = np.diff(self.starts, append=len(self.word))[opinion_word]
        self.pair_opinion = np.repeat(np.arange(len(sizes)), sizes)
        within = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        self.pair_truth = self.starts[opinion_word][self.pair_opinion] + within
        pair_answer = self.answer[self.pair_opinion]
        self.pair_is_right = pair_answer == self.pair_truth

        self.names = [*scheme.columns, LENGTH]
        self.values = _numbered(self.analyses, self.names)
        tags = [self.names.index(each.name) for each in scheme.fields if each.kind == "choice"]
        combination = np.unique(self.values[:, [*tags, -1]], axis=0, return_inverse=True)[1]
        is_listed = probability > 0
        is_heard_of = np.isin(combination[self.analysis], combination[self.analysis[is_listed]])
        plausible = np.where(is_heard_of | ~is_listed.any(), 1.0, _UNHEARD_OF)
        unlisted = np.maximum(1 - self.sums(probability), _LEAST_UNLISTED)
        one_unlisted = np.where(self.analysis == 0, 1.0, _ONE_UNLISTED * plausible)
        prior = probability**_TEMPER + unlisted * one_unlisted * ~is_listed
        self.log_prior = np.where(possible, np.log(np.maximum(prior, 1e-4 * plausible)), -np.inf)

        tempting = probability**_TEMPTATION
        rivals = (self.sums(tempting) - tempting)[self.pair_truth]
        slips = self.differing(range(len(self.names)))
        self.pair_mistakes = (
            np.stack(
                [
                    tempting[pair_answer] / np.maximum(rivals, 1e-9),
                    _ONE_SLIP * _FURTHER_SLIP ** (slips - 1.0),
                    np.full(len(slips), _ANY_WILD),
                ],
                axis=1,
            )
            * ~self.pair_is_right[:, None]
        )
        """The chance of this answer by each kind of mistake: rival reading, slip, anything."""
        # About an unforeseen truth, an unlisted answer is as likely a mistake as it is a truth.
        blind = (self.analysis[self.pair_truth] == 0) & ~is_listed[pair_answer]
        self.pair_mistakes[blind] = one_unlisted[pair_answer[blind], None]

    def sums(self, of_candidates: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each candidate gets its word's total."""
        totals: NDArray[np.float64] = np.add.reduceat(of_candidates, self.starts)[self.word]
        return totals

    def differing(self, fields: Sequence[int]) -> NDArray[np.int8]:
        """For each pair, in how many of those fields the answer differs from the truth."""
        said, true = self.analysis[self.answer[self.pair_opinion]], self.analysis[self.pair_truth]
        counts = np.zeros(len(said), np.int8)
        for field in fields:
            counts += self.values[said, field] != self.values[true, field]
        return counts


def _numbered(analyses: Sequence[Analysis], names: Sequence[str]) -> NDArray[np.intp]:
    numbers: dict[str, int] = {}
    rows = (
        [numbers.setdefault(values.get(name, ""), len(numbers)) for name in names]
        for values in map(Analysis.as_dict, analyses)
    )
    return np.array(list(rows), np.int32)
