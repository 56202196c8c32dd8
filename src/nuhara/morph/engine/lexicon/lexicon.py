"""What a model remembers of its training data: words with their counts, and nothing of their order.

The lists only ever grow, so the numbers by which weights refer to them outlast further training.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.arrays import Ints, Records, records
from nuhara.morph.engine.lexicon.diacritics import POINTING
from nuhara.morph.engine.lexicon.letter_codes import (
    LONGEST,
    code_of,
    letters_of,
    outline_keys,
    points_of,
    spelling_keys,
    text_keys,
)
from nuhara.morph.engine.lexicon.stem_patterns import (
    ANY_RUN,
    LONGEST_STEM,
    SLOTS,
    Change,
    change_between,
    derivation,
)

STEM_FIELDS = (
    *("category", "conjugation", "aspect", "state", "number", "person", "gender"),
    *("pronoun_type", "demonstrative", "noun_type", "numeral_type", "participle_type"),
)
SUFFIX_FIELDS = ("suffix_kind", "suffix_person", "suffix_gender", "suffix_number")

Tag: TypeAlias = tuple[str, ...]
"""A value for each of the stem's fields."""
Suffix: TypeAlias = tuple[str, ...]
"""Its letters, then a value for each of its fields."""

FIRST_SLOT = 128
PATTERN = np.dtype([("change", "i4"), ("stem", "u1", LONGEST), ("headword", "u1", LONGEST)])
"""A change at one length, in letter codes. Slots are numbered from `FIRST_SLOT`."""
RULE = np.dtype([("change", "i4"), ("tag", "i4"), ("suffix", "i4")])
ENTRY = np.dtype(
    [
        *((name, "i4") for name in ("prefix", "lexeme", "change", "tag", "suffix", "size")),
        *((name, "u8") for name in ("word", "stem", "outline", "vowels", "points")),
        *((name, "u1") for name in ("seyame", "style")),
        ("count", "f4"),
    ]
)
"""One way in which one word was marked and analysed. `word`, `stem` and `outline` are keys."""


class Lexeme(NamedTuple):
    headword: str
    root: str
    kind: str


T = TypeVar("T", bound=Hashable)


class Vocabulary(list[T], Generic[T]):
    """A list without repeats, which gives each item's place."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        super().__init__(items)
        self.places = {item: place for place, item in enumerate(self)}

    def __reduce__(self) -> tuple[type["Vocabulary[T]"], tuple[list[T]]]:
        return Vocabulary, (list(self),)

    def number(self, item: T) -> int:
        place = self.places.setdefault(item, len(self))
        if place == len(self):
            self.append(item)
        return place


@dataclass
class Lexicon:
    prefixes: Vocabulary[str] = field(default_factory=lambda: Vocabulary([""]))
    suffixes: Vocabulary[Suffix] = field(default_factory=Vocabulary)
    tags: Vocabulary[Tag] = field(default_factory=Vocabulary)
    values: Vocabulary[tuple[str, str]] = field(default_factory=Vocabulary)
    """Each field and value that some tag or suffix has."""
    lexemes: Vocabulary[Lexeme] = field(default_factory=Vocabulary)
    changes: Vocabulary[Change] = field(default_factory=Vocabulary)
    derivations: Vocabulary[Change] = field(default_factory=Vocabulary)
    """Changes from a headword, in the stem's place, to its root."""
    derivation_of: Ints = field(default_factory=lambda: np.zeros(0, np.int32))
    """For each lexeme."""
    patterns: Records = field(default_factory=lambda: np.zeros(0, PATTERN))
    grammar: Records = field(default_factory=lambda: np.zeros(0, RULE))
    """Rules that hold whether or not the training data shows them."""
    entries: Records = field(default_factory=lambda: np.zeros(0, ENTRY))

    def copy(self) -> "Lexicon":
        lists = {name: part for name, part in vars(self).items() if isinstance(part, list)}
        copies: dict[str, Any] = {name: Vocabulary(part) for name, part in lists.items()}
        return replace(self, **copies)

    def is_valid(self) -> bool:
        """Whether every number in the arrays refers to something in the lists."""
        bounds = {"prefix": len(self.prefixes), "suffix": len(self.suffixes), "tag": len(self.tags)}
        bounds |= {"lexeme": len(self.lexemes), "change": len(self.changes), "size": LONGEST}
        numbers = [(self.derivation_of, len(self.derivations))] + [
            (table[name], bound)
            for table in (self.entries, self.grammar, self.patterns)
            for name, bound in bounds.items()
            if name in (table.dtype.names or ())
        ]
        return all(((column >= 0) & (column < bound)).all() for column, bound in numbers)

    def rule_of(self, stem: str, suffix: str, headword: str, tags: Analysis) -> tuple[int, ...]:
        tag, suffix_tag, kind, preformative = split_tags(tags)
        return (
            self.changes.number(change_between(stem, headword, kind, preformative)),
            self.tags.number(tag),
            self.suffixes.number((suffix, *suffix_tag)),
        )

    def entries_of(self, analyses: Sequence[Analysis], which: Ints, pointing: Records) -> Records:
        """An uncounted entry for each of `which`, the places of some of the analyses."""
        assert pointing.dtype == POINTING
        numbers = np.array([self._numbers(each) for each in analyses], np.int32).reshape(-1, 5)
        stems = letters_of([each["stem"] for each in analyses])
        entries = records(
            ENTRY,
            len(analyses),
            **dict(zip(("prefix", "lexeme", "change", "tag", "suffix"), numbers.T, strict=True)),
            size=np.count_nonzero(stems, axis=1),
            word=text_keys([each["prefix"] + each["stem"] + each["suffix"] for each in analyses]),
            stem=spelling_keys(stems),
            outline=outline_keys(stems),
        ).take(which)
        for name in ("vowels", "points", "seyame", "style"):
            entries[name] = pointing[name]
        self.update_derived()
        return entries

    def add_words(self, words: Iterable[Analysis]) -> None:
        """Count each as seen once, with no marks."""
        listed = [word for word in dict.fromkeys(words) if can_hold(word)]
        entries = self.entries_of(listed, np.arange(len(listed)), np.zeros(len(listed), POINTING))
        entries["count"] = 1
        self.entries = np.concatenate([self.entries, entries])

    def update_derived(self) -> None:
        """Derive the patterns and values of changes, tags and suffixes that are new."""
        done = int(self.patterns["change"].max(initial=-1)) + 1
        fresh = [
            (number, *pair)
            for number, change in enumerate(self.changes[done:], done)
            for pair in change.at_each_length()
        ]
        if fresh:
            numbers, stems, headwords = zip(*fresh, strict=True)
            columns = {"stem": _pattern_codes(stems), "headword": _pattern_codes(headwords)}
            added = records(PATTERN, len(fresh), change=numbers, **columns)
            self.patterns = np.concatenate([self.patterns, added])
        derived = [
            self.derivations.number(derivation(*lexeme))
            for lexeme in self.lexemes[len(self.derivation_of) :]
        ]
        self.derivation_of = np.concatenate([self.derivation_of, np.array(derived, np.int32)])
        suffix_tags = [suffix[1:] for suffix in self.suffixes]
        for names, rows in ((STEM_FIELDS, self.tags), (SUFFIX_FIELDS, suffix_tags)):
            for name, column in zip(names, zip(*rows, strict=True), strict=False):
                for value in dict.fromkeys(column):
                    self.values.number((name, value))

    def _numbers(self, analysis: Analysis) -> tuple[int, ...]:
        values = analysis.as_dict()
        prefix, stem, suffix, headword, root = (values.pop(name, "") for name in _SPELLED)
        tags = Analysis(tuple(values.items()))
        return (
            self.prefixes.number(prefix),
            self.lexemes.number(Lexeme(headword, root, split_tags(tags)[2])),
            *self.rule_of(stem, suffix, headword, tags),
        )


_SPELLED = ("prefix", "stem", "suffix", "headword", "root")
_SIGNS = frozenset(SLOTS + ANY_RUN)


def can_hold(analysis: Analysis) -> bool:
    stem, headword = analysis["stem"], analysis["headword"]
    fits = 0 < len(stem) <= LONGEST_STEM and len(headword) <= LONGEST_STEM
    return fits and _SIGNS.isdisjoint(stem + headword + analysis["root"])


def kind_of(category: str, noun_type: str) -> str:
    return "proper" if noun_type == "proper" else category


@lru_cache(maxsize=1 << 14)
def split_tags(tags: Analysis) -> tuple[Tag, tuple[str, ...], str, bool]:
    """The stem's tag, the suffix's, the lexeme's kind, and whether the stem has a preformative."""
    aspect, conjugation = tags["aspect"], tags["conjugation"]
    preformative = (
        aspect in ("imperfect", "infinitive")
        or (aspect == "participle" and conjugation != "peal")
        or conjugation.startswith(("e", "a"))
    )
    return (
        tuple(tags[name] for name in STEM_FIELDS),
        tuple(tags[name] for name in SUFFIX_FIELDS),
        kind_of(tags["category"], tags["noun_type"]),
        preformative,
    )


def _pattern_codes(patterns: Sequence[str]) -> Ints:
    points = points_of(patterns)
    slots = points - ord(SLOTS[0])
    return np.where(slots < len(SLOTS), slots + FIRST_SLOT, code_of(points))
