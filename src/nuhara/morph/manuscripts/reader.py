"""Analysing words that are not written out, by asking the engine about the full words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Protocol

from nuhara.morph.analysis import Constraints
from nuhara.morph.analyzer import DOUBTED, Doubt, Query, Ranking, Reading
from nuhara.morph.constraint_repair import SEGMENTS, conform
from nuhara.morph.editorial_signs import has_lost_letters
from nuhara.morph.engine.lexicon.lexicon import Lexicon
from nuhara.morph.manuscripts import marks
from nuhara.morph.manuscripts.expansions import (
    Expansion,
    conventional,
    cut_to_written,
    expansions_of,
)
from nuhara.morph.manuscripts.numerals import BEFORE_A_NUMBER, BEFORE_A_YEAR, Numeral, read_numeral
from nuhara.morph.manuscripts.word_index import WordIndex
from nuhara.morph.script import consonants, keep_marks

_STAND_IN_NUMERAL = "ܥܣܪܝܢ"
"""What a number's neighbours are analysed beside."""
_AROUND = 3
"""The words on either side with which a less likely expansion is analysed."""
_UNEXPANDED = 0.3
_PRECEDENT = 0.95
_MOST_FORMS, _MOST_ABBREVIATIONS = 50_000, 2000


class Engine(Protocol):
    def analyse_as_written(self, queries: Sequence[Query], limit: int) -> list[list[Ranking]]: ...

    def knows(self, word: str) -> bool: ...


@dataclass(frozen=True)
class _Word:
    form: str
    fixed: Constraints
    expansions: Sequence[Expansion]
    """Never empty. If nothing fits, it holds the letters as they stand."""
    doubt: Doubt | None
    numeral: Numeral | None = None
    numeral_share: float = 0.0

    @property
    def is_number(self) -> bool:
        return self.numeral_share >= 0.5


class ManuscriptReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._seen: set[str] = set()
        self._notable: set[str] = set()
        """Those of the forms seen that are incomplete, or that a year follows."""
        self._found: dict[object, list[Expansion]] = {}

    def analyse(self, engine: Engine, queries: Sequence[Query], limit: int) -> list[list[Ranking]]:
        found = self._incomplete_words(engine, queries)
        if not found:
            return engine.analyse_as_written(queries, limit)
        asked = list(queries)
        for (number, at), word in found.items():
            asked[number] = _with_word(asked[number], at, word, None if word.is_number else 0)
        further = [
            (number, at, rank)
            for (number, at), word in found.items()
            for rank in range(not word.is_number, len(word.expansions) if limit > 1 else 0)
        ]
        asked += [
            _near(_with_word(asked[n], at, found[n, at], rank), at) for n, at, rank in further
        ]
        answers = engine.analyse_as_written(asked, limit)
        rankings = {
            (number, at): [] if word.is_number else [answers[number][at]]
            for (number, at), word in found.items()
        }
        for (number, at, _), answer in zip(further, answers[len(queries) :], strict=True):
            rankings[number, at].append(answer[min(at, _AROUND)])
        for (number, at), word in found.items():
            ranking = _readings(word, rankings[number, at])
            answers[number][at] = self._after_precedent(queries[number], at, word, ranking)[:limit]
        return answers[: len(queries)]

    def _incomplete_words(
        self, engine: Engine, queries: Sequence[Query]
    ) -> dict[tuple[int, int], _Word]:
        if len(self._seen) > _MOST_FORMS:
            self._seen, self._notable = set(), set()
        if len(self._found) > _MOST_ABBREVIATIONS:
            self._found = {}
        new = set(chain.from_iterable([query.words for query in queries])) - self._seen
        self._seen |= new
        self._notable.update(_incomplete(engine, list(filter(marks.MAY_BE_MARKED.search, new))))
        years = (form for form in new if "ܫ" in form and "ܬ" in form)
        self._notable.update(form for form in years if consonants(form) in BEFORE_A_YEAR)
        return {
            (number, at): word
            for number, query in enumerate(queries)
            if any(query.expansions) or not self._notable.isdisjoint(query.words)
            for at in self._places(query)
            if (word := self._word_at(engine, query, at))
        }

    def _places(self, query: Query) -> list[int]:
        """Where a word is notable or follows such a word, or a person has written it out."""
        notable = [at for at, form in enumerate(query.words) if form in self._notable]
        following = (at + 1 for at in notable if at + 1 < len(query.words))
        return sorted({*notable, *following, *(at for at, e in enumerate(query.expansions) if e)})

    def _word_at(self, engine: Engine, query: Query, at: int) -> _Word | None:
        form, fixed = query.words[at], query.constraints[at] if query.constraints else {}
        if query.expansions and query.expansions[at]:
            return _Word(form, fixed, [Expansion(query.expansions[at], 1.0)], None)
        before = consonants(query.words[at - 1]) if at else ""
        is_marked = form in self._notable and consonants(form) not in BEFORE_A_YEAR
        if not is_marked and (before not in BEFORE_A_YEAR or engine.knows(form)):
            return None
        as_written = [Expansion(keep_marks(form, "seyame"), _UNEXPANDED)]
        expansions = self._expansions(form, tuple(fixed.items())) if is_marked else []
        if has_lost_letters(form):
            return _Word(form, fixed, expansions or as_written, Doubt.LOST_LETTERS)
        word = _Word(form, fixed, expansions or as_written, Doubt.ABBREVIATION)
        numeral = read_numeral(form, is_year=before in BEFORE_A_YEAR)
        if numeral is None or fixed.get("category", "numeral") != "numeral":
            return word if is_marked else None
        if not (headword := fixed.get("headword", "0")).isdigit():
            return word if is_marked else None
        if "category" in fixed or headword != "0":
            share = 1.0
        elif is_marked:
            share = _numeral_share(form, numeral, expansions, before in BEFORE_A_NUMBER)
        else:
            share = DOUBTED
        return replace(word, numeral=numeral, numeral_share=share)

    def _after_precedent(
        self, query: Query, at: int, word: _Word, ranking: list[Reading]
    ) -> list[Reading]:
        """What a person made of the same abbreviation comes first."""
        precedents = query.precedents[at] if query.precedents else ()
        if word.doubt is not Doubt.ABBREVIATION or not precedents:
            return ranking
        usual = precedents[0]
        if not usual.meets(word.fixed) or (word.numeral_share > _PRECEDENT and word.is_number):
            return ranking
        likeliest = self._expansions(word.form, usual.pairs)[:1]
        full = usual["headword"] if usual["headword"].isdigit() else ""
        chance = _PRECEDENT if len(precedents) == 1 else DOUBTED
        first = Reading(usual, chance).noted(word.doubt, likeliest[0].word if likeliest else full)
        others = (each for each in ranking if each.analysis != usual)
        return [first, *(e.with_probability(e.probability * (1 - chance)) for e in others)]

    def _expansions(self, form: str, fixed: tuple[tuple[str, str], ...]) -> list[Expansion]:
        if (form, fixed) not in self._found:
            self._found[form, fixed] = expansions_of(form, self._index, dict(fixed))
        return self._found[form, fixed]

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self._lexicon)


def _incomplete(engine: Engine, forms: Sequence[str]) -> list[str]:
    found, longer = [], {}
    for form in forms:
        letters = consonants(form)
        if marks.is_incomplete(form) or not marks.has_final_macron(form):
            found += [form] * (marks.is_incomplete(form) and bool(letters))
        elif form.endswith("ܘ" + marks.MACRON) and engine.knows(letters + "ܗܝ"):
            longer[form] = Query([letters + "ܗܝ"])
        elif not engine.knows(form) and (conventional(letters) or read_numeral(form)):
            found.append(form)
    # The macron may only show that a letter is silent, as is the waw of a plural verb.
    answers = engine.analyse_as_written(list(longer.values()), 1) if longer else []
    return found + [
        form
        for form, [[best]] in zip(longer, answers, strict=True)
        if best.analysis["category"] != "verb"
    ]


def _numeral_share(
    form: str, numeral: Numeral, expansions: Sequence[Expansion], is_expected: bool
) -> float:
    """The chance that marked letters which spell a number are one."""
    letters = consonants(form)
    if is_expected:
        return 0.97
    if conventional(letters):
        return 0.05
    has_rival = bool(expansions) and expansions[0].share > 0.5
    drops_ending = has_rival and len(letters) > 2 and letters.endswith("ܘ")
    # The mark begins before a number's first letter, but often near the end of an abbreviation.
    unmarked = consonants(form.partition(marks.ABBREVIATION_MARK)[0])
    is_whole = marks.ABBREVIATION_MARK in form and unmarked == numeral.prefix
    if has_rival and (not numeral.is_usual or (drops_ending and not is_whole)):
        return 0.2
    return 0.92 if is_whole and numeral.is_usual and not drops_ending else 0.7


def _with_word(query: Query, at: int, word: _Word, rank: int | None) -> Query:
    """With one of the word's expansions in its place, or without a rank, a numeral."""
    full = _STAND_IN_NUMERAL if rank is None else word.expansions[rank].word
    fixed = {name: value for name, value in word.fixed.items() if name not in SEGMENTS}
    if word.fixed.get("prefix") is not None and full.startswith(consonants(word.form)):
        fixed["prefix"] = word.fixed["prefix"]
    constraints, precedents = list(query.constraints), list(query.precedents)
    constraints[at : at + 1] = [{} if rank is None else fixed] * bool(constraints)
    precedents[at : at + 1] = [()] * bool(precedents)
    words = [*query.words[:at], full, *query.words[at + 1 :]]
    return replace(query, words=words, constraints=constraints, precedents=precedents)


def _near(query: Query, at: int) -> Query:
    near = slice(max(at - _AROUND, 0), at + _AROUND + 1)
    return replace(
        query,
        words=query.words[near],
        constraints=query.constraints[near],
        precedents=(),
        before=(),
    )


def _readings(word: _Word, rankings: Sequence[Ranking]) -> list[Reading]:
    """The first is the same however many are asked for."""
    letters, readings = consonants(word.form), []
    scale = (1 - word.numeral_share) * (DOUBTED if word.doubt is Doubt.LOST_LETTERS else 1)
    for (full, share), ranking in zip(word.expansions, rankings, strict=False):
        shown = full if consonants(full) != letters else ""
        for each in ranking:
            analysis = conform(cut_to_written(each.analysis, word.form), letters, word.fixed)
            chance = each.probability * share * scale
            readings.append(
                Reading(analysis, chance, each.guessed).noted(word.doubt or each.doubt, shown)
            )
    if word.numeral:
        analysis = conform(word.numeral.analysis, letters, word.fixed)
        number = Reading(analysis, word.numeral_share).noted(Doubt.NUMBER, analysis["headword"])
        readings.insert(0 if word.is_number else len(readings), number)
    first, *others = readings
    distinct = {first.analysis: first}
    for each in sorted(others, key=lambda each: -each.probability):
        chance = min(each.probability, first.probability)
        distinct.setdefault(each.analysis, each.with_probability(chance))
    return list(distinct.values())
