"""What to search for, and how a query is written on one line."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from nuhara.corpus.dictionary.entry import ROOT
from nuhara.corpus.dictionary.roots import root_spellings
from nuhara.corpus.document import GLOSS, Flag
from nuhara.corpus.search.analysis_table import ENTRY
from nuhara.corpus.search.forms import letters_of
from nuhara.corpus.search.span import Span, parse_span
from nuhara.corpus.search.string_table import ANY_ONE, ANY_RUN
from nuhara.errors import NuharaError
from nuhara.messages import closest
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import Marks, has_syriac

FORM, STATUS, ANNOTATOR, FLAG, CONFIDENCE = "form", "status", "annotator", "flag", "confidence"
TRANSLATION = "translation"
RESTORED = "restored"
WITHIN = "within"
FLAGS = (*(flag.value for flag in Flag), "note", "apparatus", RESTORED)
LONGEST_SEQUENCE = 12


class WordStatus(IntEnum):
    """How far an analysis can be trusted."""

    SECOND = 0
    NONE = 1
    SUGGESTED = 2
    DRAFT = 3
    REVIEW = 4
    ACCEPTED = 5
    CORRECTED = 6


STATUSES = {each.name.lower(): (each,) for each in WordStatus} | {
    "decided": (WordStatus.ACCEPTED, WordStatus.CORRECTED)
}


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    """A field of the scheme, or `entry`, `form`, `status`, `annotator`, `flag` or `translation`."""
    values: tuple[str, ...]
    """Any one of them will do."""
    negated: bool = False

    @property
    def is_one_value(self) -> bool:
        has_wildcard = any(ANY_RUN in each or ANY_ONE in each for each in self.values)
        return len(self.values) == 1 and not self.negated and not has_wildcard


@dataclass(frozen=True, slots=True)
class Term:
    """One word. With no conditions it is any word."""

    conditions: tuple[Condition, ...] = ()
    below: float | None = None
    """Finds unreviewed suggestions with a lower confidence."""
    at_least: float | None = None
    near: Span | None = None
    """It begins another phrase, which must stand so near to the first."""


@dataclass(frozen=True, slots=True)
class Search:
    """A phrase, whose words follow each other within a sentence, and any that must be near it."""

    terms: tuple[Term, ...]
    marks: Marks = "none"
    text_ids: frozenset[int] | None = None
    attested: bool = False
    """Leave out a match if any of its words is only restored."""
    same_sentence: bool = False
    """Words in other sentences are not near."""

    def __post_init__(self) -> None:
        if not 0 < len(self.terms) <= LONGEST_SEQUENCE:
            raise NuharaError(
                f"A search has from 1 to {LONGEST_SEQUENCE} words, and this one has "
                f"{len(self.terms)}. Change the number of words."
            )

    @property
    def is_blank(self) -> bool:
        return set(self.terms) == {Term()}

    @property
    def finds_every_word(self) -> bool:
        return self.terms in [(Term(),), (Term((Condition(FORM, (ANY_RUN,)),)),)]

    @property
    def phrases(self) -> list[tuple[Term, ...]]:
        """The first is the match."""
        starts = [at for at, term in enumerate(self.terms) if term.near or not at]
        return [self.terms[a:b] for a, b in pairwise([*starts, len(self.terms)])]

    @property
    def annotator(self) -> str | None:
        """Whose analyses the results should show, if the search names one person."""
        conditions = (each for term in self.terms for each in term.conditions)
        names = {v for c in conditions if c.name == ANNOTATOR and not c.negated for v in c.values}
        return names.pop() if len(names) == 1 else None


_TOKEN = re.compile(r'(?:"[^"]*"|[^\s"])+')
_PART = re.compile(r'(?:"[^"]*"|[^,،"])+')
_COMPARISON = re.compile(r"([^!=<>]*)(!=|>=|=|<|>)(.*)")


def parse_terms(text: str, scheme: Scheme) -> tuple[Term, ...]:
    """Spaces part words, commas a word's conditions, and bars alternatives."""
    if text.count('"') % 2:
        raise NuharaError(f"A quotation mark in the search {text!r} is not closed. Close it.")
    tidy = re.sub(r"\s*([,،|])\s*", r"\1", text)
    terms: list[Term] = []
    near = None
    for token in filter(is_searchable, _TOKEN.findall(tidy)):
        name, _, distance = token.partition("=")
        if name.lower() != WITHIN or WITHIN in scheme or name == token:
            terms.append(replace(_term(token, scheme), near=near))
            near = None
        elif near or not terms:
            raise _misplaced_distance()
        else:
            near = parse_span(distance)
    if near:
        raise _misplaced_distance()
    return tuple(terms)


def _misplaced_distance() -> NuharaError:
    return NuharaError(f"{WITHIN}= needs a word on each side. Write it so: ܡܠܟܐ {WITHIN}=5 ܐܡܪ")


def numbered(name: str, offset: int) -> str:
    """What tables call a field of that word of a match."""
    return f"{name}_{offset + 1}" if offset else name


def is_searchable(pattern: str) -> bool:
    """Punctuation that was copied along with a phrase is not."""
    return any(each.isalnum() or each in "*?؟" for each in pattern)


def condition(name: str, values: Sequence[str], scheme: Scheme, negated: bool = False) -> Condition:
    """A checked condition, from values as a person writes them."""
    names = [*scheme.columns, FORM, ENTRY, STATUS, ANNOTATOR, FLAG, CONFIDENCE, TRANSLATION, GLOSS]
    name = one_of(name, names, "something to search by")
    checked = [_value(name, each, scheme) for each in values]
    if name == ROOT:
        checked = [spelling for each in checked for spelling in root_spellings(each)]
    return Condition(name, tuple(checked), negated)


def _term(token: str, scheme: Scheme) -> Term:
    conditions = []
    limits: dict[str, float] = {}
    for part in _PART.findall(token):
        comparison = _COMPARISON.fullmatch(part.replace('"', ""))
        name, sign, value = comparison.groups() if comparison else (FORM, "=", part.strip('"'))
        if (name.lower() == CONFIDENCE) == (sign in ("=", "!=")):
            raise NuharaError(
                f"{part!r} cannot be searched for. Confidence is compared with < or >=, as in "
                "confidence<0.5, and all else with = or !=."
            )
        if sign in ("=", "!="):
            conditions.append(condition(name, value.split("|"), scheme, sign == "!="))
        else:
            limits[sign[0]] = _share(value)
    return Term(tuple(conditions), limits.get("<"), limits.get(">"))


def _share(text: str) -> float:
    if number := re.fullmatch(r"(\d*\.?\d+)(%?)", text):
        share = float(number[1]) / (100 if number[2] else 1)
        if share <= 1:
            return share
    raise NuharaError(f"{text!r} is not a confidence. Write it as 0.5 or as 50%.")


def _value(name: str, value: str, scheme: Scheme) -> str:
    value = value.strip().replace("؟", ANY_ONE)
    if name in scheme and scheme[name].kind == "choice":
        field = scheme[name]
        if not value or ANY_RUN in value or ANY_ONE in value:
            return value
        spelt_out = {short: whole for whole, short in field.short.items()}.get(value, value)
        return one_of(spelt_out, field.values, f"a value of {name}")
    if name in scheme:
        return letters_of(value) if has_syriac(value) else value
    if name in (STATUS, FLAG):
        return one_of(value, STATUSES if name == STATUS else FLAGS, f"a {name}")
    return value


def one_of(value: str, options: Collection[str], what: str) -> str:
    folded = {option.casefold(): option for option in options}
    if value in options or value.casefold() in folded:
        return value if value in options else folded[value.casefold()]
    close = closest(value, options, 0.6)
    cure = f"Did you mean {close!r}?" if close else f"Use one of: {', '.join(options)}."
    raise NuharaError(f"{value!r} is not {what}. {cure}")
