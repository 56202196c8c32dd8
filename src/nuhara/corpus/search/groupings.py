"""The fields by which matches are counted, each as a number for every row of the index."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product

import numpy as np
import regex
from sqlalchemy import Connection

from nuhara.corpus.dates import Years, century_name
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import DECIDING, HEADWORD
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import GLOSS
from nuhara.corpus.search.analysis_table import ENTRY
from nuhara.corpus.search.glosses import GlossColumn
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.matcher import flagged_words
from nuhara.corpus.search.query import (
    ANNOTATOR,
    CONFIDENCE,
    FLAG,
    FLAGS,
    FORM,
    STATUS,
    WordStatus,
    numbered,
    one_of,
)
from nuhara.corpus.search.string_table import Numbers, StringTable
from nuhara.corpus.search.subcorpus import CatalogueEntry, load_catalogue
from nuhara.corpus.store.texts import list_texts
from nuhara.errors import NuharaError
from nuhara.morph.script import RISH, SEYAME, has_syriac

WORD, MATCH = "word", "match"
TEXT, AUTHOR, DATE, CENTURY = TEXT_FIELDS = ("text", "author", "date", "century")
_NUMBERED = re.compile(r"(.+)_(\d\d?)")
_LETTER = regex.compile(r"\P{M}")
_LETTERS_SORTED = 32
_UNDATED = Years(10**6, 10**6)


def word_fields(columns: Collection[str]) -> list[str]:
    """Given a scheme's columns, which keep their names."""
    of_entries = [ENTRY, GLOSS] if HEADWORD in columns else []
    own = [name for name in columns if name != ENTRY]
    return list(dict.fromkeys([FORM, WORD, *own, *of_entries, STATUS, ANNOTATOR, CONFIDENCE, FLAG]))


def default_field(columns: Collection[str]) -> str:
    return HEADWORD if HEADWORD in columns else FORM


@dataclass(frozen=True)
class Grouping:
    name: str
    values: Sequence[str]
    """All different."""
    look_up: Callable[[Numbers], Numbers]
    """The numbers of the values at those rows, which are in order."""
    offset: int = 0
    """Which word of a match it reads."""
    reads_analysis: bool = False
    of_texts: Numbers | None = None
    """Each text's number, if all its words have the same."""
    is_ordered: bool = False
    """The values are in an order that means something, such as that of time."""
    label: Callable[[str], str] = str

    @property
    def column(self) -> str:
        return numbered(self.name, self.offset)

    def brief(self, value: str) -> str:
        """Its label where room is scarce."""
        return self._short_titles.get(value, value) if self.name == TEXT else self.label(value)

    @cached_property
    def _short_titles(self) -> dict[str, str]:
        """Without the Syriac title after a dash, unless that is what tells two texts apart."""
        parted = {title: title.partition(" - ") for title in self.values}
        uses = Counter(first for first, _, _ in parted.values())
        return {
            title: first if uses[first] == 1 and has_syriac(rest) else title
            for title, (first, _, rest) in parted.items()
        }

    def numbers(self, rows: Numbers) -> Numbers:
        return self.look_up(rows + self.offset if self.offset else rows)

    def ranks(self, numbers: Numbers) -> Numbers:
        """Their places in the values' own order, or else in the alphabet."""
        if self.is_ordered:
            return numbers
        present = np.flatnonzero(np.bincount(numbers))
        ranks = np.zeros(len(self.values), np.int64)
        # numpy lets the window's thread run while it sorts, and `sorted` does not.
        starts = np.array([self.values[each] for each in present.tolist()], f"U{_LETTERS_SORTED}")
        ranks[present[starts.argsort(kind="stable")]] = np.arange(len(present))
        return ranks[numbers]


class Groupings:
    def __init__(self, db: Connection, index: Index, annotator: str | None = None) -> None:
        self._db, self._index, self._annotator = db, index, annotator
        self._readings = index.vocabulary.readings

    def named(self, names: Iterable[str], length: int) -> list[Grouping]:
        """For matches of so many words. `headword_2` is the second's, and `match` all the forms."""
        found: dict[str, Grouping] = {}
        of_words = word_fields(self._readings.values)
        for given in names:
            name, number = given, 1
            if given not in of_words and (later := _NUMBERED.fullmatch(given)):
                name, number = later[1], int(later[2])
            name = one_of(name, [*of_words, MATCH, *TEXT_FIELDS], "something to count by")
            if not 0 < number <= length:
                raise NuharaError(
                    f"{given!r} is a field of word {number}, and what is counted has {length}. "
                    f"Count by {name}, or search for more words in a row."
                )
            if name in of_words:
                parts = [(self._of_words(name), number - 1)]
            elif name == MATCH:
                parts = [(self._of_words(FORM), offset) for offset in range(length)]
            else:
                parts = [(self._of_texts(name), 0)]
            for part, offset in parts:
                found[numbered(part.name, offset)] = replace(part, offset=offset)
        return list(found.values())

    def _of_words(self, name: str) -> Grouping:
        index, forms = self._index, self._index.vocabulary.forms
        if name in self._readings.values or name not in (FORM, WORD, FLAG):
            return replace(self._of_analyses(name), reads_analysis=True)
        if name == FORM:
            return Grouping(
                name, forms.spellings.texts, _through(index.wording.form, forms.spelling)
            )
        if name == WORD:
            return Grouping(name, forms.keys.texts, index.wording.form.take, label=_with_seyame)
        bits: Numbers = np.zeros(len(index), np.uint16)
        for flag in FLAGS:
            bits = bits << 1 | flagged_words(self._db, index, flag)
        sets = product(*(("", flag) for flag in FLAGS))
        return Grouping(name, [", ".join(filter(None, each)) for each in sets], bits.take)

    def _of_analyses(self, name: str) -> Grouping:
        judged = self._index.analyses_by(self._annotator)
        if name == ENTRY:
            labels, of_readings = self._entries()
            return Grouping(name, labels, _through(judged.reading, of_readings))
        if name in self._readings.values:
            values, column = self._readings.merged(Merges.load(self._db), name)
            return Grouping(name, values.texts, _through(judged.reading, column))
        if name == GLOSS:
            glosses, numbers = GlossColumn(self._db, self._index).column
            distinct = (values := StringTable()).number(glosses)
            return Grouping(name, values.texts, _through(numbers, distinct))
        if name == STATUS:
            return Grouping(name, [each.name.lower() for each in WordStatus], judged.status.take)
        if name == ANNOTATOR:
            return Grouping(name, self._index.vocabulary.authors.texts, judged.author.take)
        bands = [f"{low}–{low + 10}%" for low in range(0, 100, 10)]
        limits = np.append(np.arange(1, 10) / 10, np.inf).astype(np.float32)
        return Grouping(
            name,
            [*bands, ""],
            lambda rows: limits.searchsorted(judged.confidence.take(rows), "right"),
            is_ordered=True,
        )

    def _entries(self) -> tuple[list[str], Numbers]:
        """Homographs apart, as the dictionary has them."""
        groups, analyses = self._readings.grouped((*DECIDING, ENTRY))
        dictionary = Dictionary.load(self._db)
        entries = [dictionary.entry_for(each, each[ENTRY]) for each in analyses]
        # In an order that is the same in every index, since a child process finds a row by name.
        distinct = dict(sorted({each.id: each for each in entries if each}.items()))
        numbers = {key: number for number, key in enumerate(distinct, 1)}
        labels = (f"{each.title} {each.category}".strip() for each in distinct.values())
        of_groups = np.array([numbers[each.id] if each else 0 for each in entries])
        return ["", *_told_apart(labels)], of_groups[groups]

    def _of_texts(self, name: str) -> Grouping:
        ids = self._index.text_ids.tolist()
        if name == TEXT:
            titles = {text.id: text.title for text in list_texts(self._db)}
            own = values = _told_apart(titles.get(key, "") for key in ids)
        else:
            dated = [_header_value(self._catalogue.get(key), name) for key in ids]
            own = [value for _, value in dated]
            values = list(dict.fromkeys(value for _, value in sorted(dated)))
        places = {value: number for number, value in enumerate(values)}
        numbers = np.array([places[value] for value in own], np.int64)
        look_up = partial(_by_text, self._index.bounds, numbers)
        return Grouping(name, values, look_up, of_texts=numbers, is_ordered=name in (DATE, CENTURY))

    @cached_property
    def _catalogue(self) -> dict[int, CatalogueEntry]:
        return {text.id: text for text in load_catalogue(self._db)}


def _through(column: Numbers, table: Numbers) -> Callable[[Numbers], Numbers]:
    return lambda rows: table.take(column.take(rows))


def _by_text(bounds: Numbers, numbers: Numbers, rows: Numbers) -> Numbers:
    return np.repeat(numbers, np.diff(np.searchsorted(rows, bounds)))


def _header_value(text: CatalogueEntry | None, name: str) -> tuple[Years, str]:
    """With the years by which it is put in order."""
    if text is None or name == AUTHOR:
        return _UNDATED, text.author if text else ""
    if name == DATE:
        return text.years or _UNDATED, text.date
    if text.years is None or text.years.is_open:
        return _UNDATED, ""
    return text.years.centuries(), century_name(text.years.centuries())


def _told_apart(labels: Iterable[str]) -> list[str]:
    """A label that comes again gets a number."""
    found: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for label in labels:
        unique = label
        while unique in found:
            seen[label] += 1
            unique = f"{label} ({seen[label] + 1})"
        found[unique] = None
    return list(found)


def _with_seyame(key: str) -> str:
    """A form's key has its seyame in front. It is put on a rish, or on the last letter but one."""
    if not key.startswith(SEYAME):
        return key
    word = key[1:]
    ends = [0, *(each.end() for each in _LETTER.finditer(word))]
    place = word.rfind(RISH) + 1 or ends[-2 if len(ends) > 2 else -1]
    return word[:place] + SEYAME + word[place:]
