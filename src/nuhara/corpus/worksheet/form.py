"""A scheme as a form: its rows, and how a person's choices and a suggestion share them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.scheme import LENGTH, SEGMENTATION, Field, Scheme
from nuhara.morph.script import consonants, has_syriac

ENTRY = "entry"
"""The row that chooses between homographs."""
MEANING = "meaning of the word"
"""The row for what the word means here. No field can have this name."""
ROOT = "root"
_CACHE_SIZE = 1024
_FORMS: dict[tuple[str, bool], "Form"] = {}


class EntrySummary(NamedTuple):
    """As much of a dictionary entry as the lens shows."""

    id: str
    label: str
    """The headword as the dictionary prints it, with its vowels if they are known."""
    gloss: str
    """Short, and in the conjugation of the analysis that was looked up."""
    meanings: tuple[str, ...] = ()
    """Those that a person can choose among, that conjugation's first."""
    glosses: str = ""
    """All that the entry says, for every conjugation."""
    source: str = ""
    """Whose the meanings are."""
    links: tuple[tuple[str, str], ...] = ()
    """The name and the address of its page in each lexicon on the web."""
    analysis: Analysis = Analysis()
    """What choosing it says about a word."""
    fits: bool = True
    """The analysis has no tag that its words are known not to have."""
    remembered: str = ""
    """What the person last said that such a word means."""
    warning: str = ""
    """Set if the dictionary knows the headword only in another category."""


EntryLookup: TypeAlias = Callable[[Analysis], Sequence[EntrySummary]]
"""The entries that an analysis may refer to, likeliest first. Called at every redraw."""


class Form:
    def __init__(self, scheme: Scheme, *, root: bool = True) -> None:
        self.scheme = scheme
        self.has_spans = scheme.target == "span"
        self.fields = tuple(each for each in scheme.fields if root or each.name != ROOT)
        self.names = tuple(each.name for each in self.fields) + (LENGTH,) * self.has_spans
        self.texts = tuple(each.name for each in self.fields if each.kind == "text")
        self.headword = self.texts[0] if self.texts else None
        self.is_syriac = bool(scheme.segments) and "headword" in scheme and "category" in scheme
        """Its analyses are of the kind that vowels and paradigms are made from."""
        self._dependent = tuple(each for each in self.fields if each.when)
        # Every key asks these again for each word on screen.
        self._rows = lru_cache(_CACHE_SIZE)(self._list_rows)
        self._filled = lru_cache(_CACHE_SIZE)(self._fill)

    @classmethod
    def of(cls, scheme: Scheme, *, root: bool = True) -> "Form":
        """One for all sentences, so that they share its caches."""
        if (key := (scheme.source, root)) not in _FORMS:
            _FORMS[key] = cls(scheme, root=root)
        return _FORMS[key]

    def rows(self, values: Analysis, *, every: bool = False) -> list[str]:
        """The decisions that a person makes, in order. The segments are one."""
        return list(self._rows(values, every))

    def _list_rows(self, values: Analysis, every: bool) -> list[str]:
        shown = (each for each in self.fields if every or each.applies_to(values))
        names = (SEGMENTATION if each.kind == "segment" else each.name for each in shown)
        return [LENGTH] * self.has_spans + list(dict.fromkeys(names))

    def names_in(self, row: str) -> tuple[str, ...]:
        return self.scheme.segments if row == SEGMENTATION else (row,)

    def part(self, values: Analysis, *rows: str) -> dict[str, str]:
        return {name: values[name] for row in rows for name in self.names_in(row)}

    def letters(self, word: str) -> str:
        return consonants(word) or word

    def tidy(self, name: str, typed: str) -> str:
        """A Syriac headword or root is its consonants, however it was typed."""
        # Capitals type vowels, and vowels alone are no headword.
        is_mere_marks = bool(self.scheme.segments) and not any(map(str.isalnum, typed))
        is_letters = name in (self.headword, ROOT) and (has_syriac(typed) or is_mere_marks)
        return consonants(typed) if is_letters else " ".join(typed.split())

    def spells(self, values: Analysis, word: str) -> bool:
        segments = self.scheme.segments
        return not segments or "".join(values[name] for name in segments) == self.letters(word)

    def stem_of(self, values: Analysis) -> tuple[int, int]:
        """The stem's first letter, and the letter after its last."""
        prefix, stem, _ = (len(values[name]) for name in self.scheme.segments)
        return prefix, prefix + stem

    def cut(self, word: str, start: int, end: int) -> dict[str, str]:
        letters = self.letters(word)
        parts = letters[:start], letters[start:end], letters[end:]
        return dict(zip(self.scheme.segments, parts, strict=True))

    def missing(self, values: Analysis) -> Field | None:
        """The first required field that is empty. A word that begins no span needs none."""
        if self.has_spans and not self.is_span(values):
            return None
        return next((each for each in self.fields if each.required and not values[each.name]), None)

    def is_span(self, values: Analysis) -> bool:
        return any(name != LENGTH for name, _ in values.pairs)

    def fill(self, word: str, suggested: Analysis, fixed: Constraints) -> Analysis:
        """The person's choices, and of the suggestion whatever still makes sense beside them."""
        return self._filled(word, suggested, tuple(fixed.items()))

    def _fill(self, word: str, suggested: Analysis, pairs: tuple[tuple[str, str], ...]) -> Analysis:
        fixed = dict(pairs)
        known = {name: value for name, value in suggested.pairs if name in self.names}
        values = Analysis.of({LENGTH: "1" * self.has_spans, **known, **fixed})
        if not self.spells(values, word):
            values = values.replace(self.cut(word, 0, len(self.letters(word))))
        for each in self._dependent if fixed else ():
            if values[each.name] and each.name not in fixed and not _is_usual(each, values):
                grounds = {name for condition in each.when for name in condition}
                if any(values[name] != suggested[name] for name in grounds):
                    values = values.replace({each.name: ""})
        return values

    def fix(self, values: Analysis, fixed: Constraints, choices: Constraints) -> dict[str, str]:
        """The fixed fields after more choices, without those that the choices make pointless."""
        kept, after = {**fixed, **choices}, values.replace(choices)
        for each in self._dependent:
            if each.name not in choices and _is_usual(each, values) and not _is_usual(each, after):
                kept.pop(each.name, None)
                after = after.replace({each.name: ""})
        return kept


def _is_usual(field: Field, values: Analysis) -> bool:
    return field.applies_to(values.replace({field.name: ""}))
