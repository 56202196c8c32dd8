"""Dictionary entries with one headword: which of them a word's vowels choose, or else doubt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import DOUBT_BELOW, DOUBTED, Doubt, Query, Ranking, Reading
from nuhara.morph.dictionary_words import Homograph
from nuhara.morph.headword_vowels import closest_by_vowels

Analyse: TypeAlias = Callable[[Sequence[Query], int], list[list[Ranking]]]

_TEMPERING = 0.5
"""The power of a count in the New Testament that is taken for the odds elsewhere."""
_USUAL = 0.7
"""An entry with this share is settled by a person's having accepted the word before."""
_MOST_CACHED = 50_000


class _Choice(NamedTuple):
    share: float
    """Of the meaning that is shown, among those that are left."""
    constraints: Constraints
    """What the entry that the vowels choose says, if the reading disagrees with it."""


class HomographEntries:
    def __init__(self, homographs: Iterable[Homograph]) -> None:
        self._by_headword: dict[str, list[Homograph]] = {}
        for each in homographs:
            self._by_headword.setdefault(each.said["headword"], []).append(each)
        self._is_homograph: dict[Analysis, bool] = {}
        self._choices: dict[tuple[str, Analysis], _Choice] = {}

    def analyse(
        self, analyse: Analyse, queries: Sequence[Query], limit: int
    ) -> list[list[Ranking]]:
        answers = analyse(queries, limit)
        if len(self._is_homograph) + len(self._choices) > _MOST_CACHED:
            self._is_homograph, self._choices = {}, {}
        known = self._is_homograph
        for analysis in {r[0].analysis for rankings in answers for r in rankings}.difference(known):
            known[analysis] = analysis["headword"] in self._by_headword
        places = [
            (number, at)
            for number, rankings in enumerate(answers)
            for at, ranking in enumerate(rankings)
            if known[ranking[0].analysis]
        ]
        self._follow_vowels(analyse, queries, answers, places)
        for number, at in places:
            query, (best, *others) = queries[number], answers[number][at]
            share = self._choice(query.words[at], best.analysis).share
            is_usual = query.precedents and best.analysis in query.precedents[at] and share > _USUAL
            if share < 1 and not is_usual and not (query.constraints and query.constraints[at]):
                doubt = best.doubt or (Doubt.HOMOGRAPH if share < DOUBT_BELOW else None)
                first = _scaled(best, share).noted(doubt, best.expansion)
                answers[number][at] = [first, *(_scaled(each, share) for each in others)]
        return answers

    def _follow_vowels(
        self,
        analyse: Analyse,
        queries: Sequence[Query],
        answers: list[list[Ranking]],
        places: Sequence[tuple[int, int]],
    ) -> None:
        """Read a word again within the entry that its vowels choose. A person's choices stay."""
        asked: dict[int, dict[int, Constraints]] = {}
        for number, at in places:
            query = queries[number]
            wanted = self._choice(query.words[at], answers[number][at][0].analysis).constraints
            is_told = any(each and each[at] for each in (query.constraints, query.precedents))
            if wanted and not is_told:
                asked.setdefault(number, {})[at] = wanted
        again = [_constrained(queries[number], wanted) for number, wanted in asked.items()]
        for number, rankings in zip(asked, analyse(again, 1) if again else (), strict=True):
            for at in asked[number]:
                old = answers[number][at]
                best = rankings[at][0]
                # The model thought otherwise, so a person should look.
                best = _scaled(best, DOUBTED).noted(Doubt.HOMOGRAPH, best.expansion)
                left = min(1 - best.probability, best.probability)
                others = (_scaled(each, left) for each in old if each.analysis != best.analysis)
                answers[number][at] = [best, *others][: len(old)]

    def _choice(self, form: str, analysis: Analysis) -> _Choice:
        if (form, analysis) not in self._choices:
            self._choices[form, analysis] = self._choose(form, analysis)
        return self._choices[form, analysis]

    def _choose(self, form: str, analysis: Analysis) -> _Choice:
        entries = self._by_headword.get(analysis["headword"], [])
        pointed = tuple(each.vocalised for each in entries)
        left = [entries[at] for at in closest_by_vowels(form, analysis, pointed)] if entries else []
        allowed = [each for each in left if each.allows(analysis)]
        if not allowed:
            is_chosen = len(left) == 1 and any(each.allows(analysis) for each in entries)
            if not is_chosen or left[0].conjugations:
                return _Choice(1.0, {})
            # A plural can have other vowels than its headword, so the root alone is not changed.
            differs = not left[0].allows(analysis.replace({"root": ""}))
            return _Choice(DOUBTED, left[0].said.as_dict() if differs else {})
        weights = [(each.frequency + 1) ** _TEMPERING for each in allowed]
        pairs = zip(allowed, weights, strict=True)
        shown = sum(weight for each, weight in pairs if each.meaning == allowed[0].meaning)
        return _Choice(shown / sum(weights), {})


def _scaled(reading: Reading, share: float) -> Reading:
    return reading.with_probability(reading.probability * share)


def _constrained(query: Query, wanted: dict[int, Constraints]) -> Query:
    given = query.constraints or [{}] * len(query.words)
    return replace(query, constraints=[wanted.get(at, each) for at, each in enumerate(given)])
