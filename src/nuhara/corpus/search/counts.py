"""Tables of counts. A frequency list, collocates and keywords differ only in what is counted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from nuhara.corpus.formats.spreadsheet.writer import write_sheet
from nuhara.corpus.search.association import log_likelihood, log_ratio
from nuhara.corpus.search.groupings import Grouping, Groupings
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.matcher import find, in_texts, resting_on
from nuhara.corpus.search.proximity import Proximity, covered
from nuhara.corpus.search.query import Search
from nuhara.corpus.search.span import USUAL_SPAN, Span
from nuhara.corpus.search.string_table import Numbers
from nuhara.corpus.search.tally import Keys
from nuhara.errors import NuharaError

PER = 10_000
VALUE, COUNT, UNREVIEWED, RATE, WORDS = "value", "count", "unreviewed", "per_10000", "words"
REFERENCE = "reference_"
"""Begins the names of the columns for the words that are compared with."""
LOG_LIKELIHOOD, LOG_RATIO = "log_likelihood", "log_ratio"


class Kind(StrEnum):
    COUNTS = "counts"
    COLLOCATES = "collocates"
    """The words near the matches, against the other words of the same texts."""
    KEYWORDS = "keywords"
    """The matches, against those in other texts."""


@dataclass(frozen=True, slots=True)
class Question:
    search: Search
    fields: tuple[str, ...]
    kind: Kind = Kind.COUNTS
    span: Span = USUAL_SPAN
    reference_ids: frozenset[int] | None = None
    """The texts that keywords are compared with, less those that are searched."""
    least: int = 1
    """With 0, texts that have no match are listed, and keywords that only the others have."""
    only_hapaxes: bool = False
    sort: str = ""
    """A column, to be sorted from the greatest, or `VALUE` from the first."""
    reverse: bool = False


class Cell(NamedTuple):
    """One count of a table."""

    values: tuple[str, ...] | None = None
    """Its row's, or None for all the rows."""
    column: str = COUNT


class Sample(NamedTuple):
    hits: Hits
    words: Hits
    """Those among which they were found."""


@dataclass
class Counts:
    question: Question
    matches: Hits
    """Those of the search."""
    samples: Sequence[Sample]
    """What is counted, and then what it is compared with, if anything."""
    coding: Keys
    keys: Numbers
    """For each row."""
    columns: dict[str, NDArray[Any]]
    different: int
    """How many values were found, whether they are listed or not."""
    hapaxes: int

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def groupings(self) -> Sequence[Grouping]:
        return self.coding.groupings

    @cached_property
    def _numbers(self) -> list[Numbers]:
        return self.coding.split(self.keys)

    def values(self, row: int) -> tuple[str, ...]:
        pairs = zip(self.groupings, self._numbers, strict=True)
        return tuple(each.values[numbers[row]] for each, numbers in pairs)

    def labels(self, values: Sequence[str], *, brief: bool = False) -> list[str]:
        pairs = zip(self.groupings, values, strict=True)
        return [each.brief(value) if brief else each.label(value) for each, value in pairs]

    def row_of(self, values: Sequence[str]) -> int | None:
        has_them = np.ones(len(self), bool)
        for each, numbers, value in zip(self.groupings, self._numbers, values, strict=True):
            has_them &= numbers == (each.values.index(value) if value in each.values else -1)
        return int(has_them.argmax()) if has_them.any() else None

    @cached_property
    def totals(self) -> dict[str, float]:
        """Of the rows that are listed."""
        totals: dict[str, float] = {}
        for prefix, sample in zip(("", REFERENCE), self.samples, strict=False):
            for name in (prefix + COUNT, prefix + UNREVIEWED):
                totals[name] = int(self.columns[name].sum())
            totals[prefix + WORDS] = sample.words.total
            totals[prefix + RATE] = totals[prefix + COUNT] * PER / max(sample.words.total, 1)
        return totals

    def sample_of(self, cell: Cell) -> Sample:
        return self.samples[cell.column.startswith(REFERENCE)]

    def lines(self, cell: Cell) -> Hits:
        """Exactly as many as the cell says."""
        hits, keys = self.sample_of(cell).hits, self.keys
        if cell.values is not None:
            row = self.row_of(cell.values)
            keys = keys[[] if row is None else [row]]
        hits = self.coding.having(hits, keys)
        return hits.only_unreviewed() if cell.column.endswith(UNREVIEWED) else hits

    def header(self) -> list[str]:
        """Where there are several fields, each has a column after `value`, which joins them."""
        names = [each.column for each in self.groupings] if len(self.groupings) > 1 else []
        return [
            VALUE,
            *(name + "_" * (name in (VALUE, *self.columns)) for name in names),
            *self.columns,
        ]

    def rows(self, limit: int | None = None) -> Iterator[list[str | float]]:
        figures = (column[:limit].round(4).tolist() for column in self.columns.values())
        for row, cells in enumerate(zip(*figures, strict=True)):
            labels = self.labels(self.values(row))
            yield [" ".join(filter(None, labels)), *(labels if len(labels) > 1 else ()), *cells]

    def export(self, path: Path) -> None:
        write_sheet(path, self.header(), self.rows())


def count(db: Connection, index: Index, question: Question) -> Counts:
    search = question.search
    matches = find(db, index, search)
    samples = [Sample(matches, words_searched(index, search))]
    if question.kind is Kind.COLLOCATES:
        samples = _near_and_far(samples[0], question)
    elif question.kind is Kind.KEYWORDS:
        other = _reference_search(index, question)
        samples.append(Sample(find(db, index, other), words_searched(index, other)))
    return tabulate(db, question, matches, samples)


def words_searched(index: Index, search: Search) -> Hits:
    words = in_texts(index, search.text_ids)
    return Hits(index, words & ~index.wording.restored if search.attested else words)


def _near_and_far(found: Sample, question: Question) -> list[Sample]:
    """A word near several matches counts once, and the matches' own words not at all."""
    if question.search.finds_every_word:
        raise NuharaError("Collocates are the words near another word. Search for that word.")
    hits, index = found.hits, found.hits.index
    proximity = Proximity(index, question.search.same_sentence)
    own = covered(hits.mask, hits.length)
    others = found.words.mask & ~own
    window = proximity.around(hits.mask, hits.length, question.span)
    near = Hits(index, others & window, marked=own, reach=max(question.span) + hits.length - 1)
    if hits.unreviewed is not None:
        near.unreviewed = ~proximity.around(hits.reviewed(), hits.length, question.span)
    return [Sample(each, each) for each in (near, Hits(index, others & ~window))]


def _reference_search(index: Index, question: Question) -> Search:
    searched, everything = question.search.text_ids, frozenset(index.text_ids.tolist())
    others = everything if question.reference_ids is None else everything & question.reference_ids
    if searched is None or others <= searched:
        raise NuharaError(
            "Keywords compare some texts with others, and no others are left. "
            "Choose fewer texts, by author, date or title."
        )
    return replace(question.search, text_ids=others - searched)


def tabulate(
    db: Connection, question: Question, matches: Hits, samples: Sequence[Sample]
) -> Counts:
    annotator, is_compared = question.search.annotator, len(samples) > 1
    groupings = Groupings(db, matches.index, annotator).named(
        question.fields, samples[0].hits.length
    )
    of_texts = [each for each in groupings if each.of_texts is not None]
    if is_compared and of_texts:
        raise NuharaError(
            f"{question.kind.capitalize()} are words, and {of_texts[0].name} belongs to a text. "
            "Count them by a field of words, such as form."
        )
    analysed = [each.offset for each in groupings if each.reads_analysis]
    samples = [Sample(resting_on(hits, analysed, annotator), words) for hits, words in samples]
    coding = Keys(groupings)
    tallies = [coding.tally(sample.hits) for sample in samples]
    keys = tallies[0][0].keys
    if question.kind is Kind.KEYWORDS:
        keys = np.union1d(keys, tallies[1][0].keys)
    numbers = coding.split(keys)
    columns: dict[str, NDArray[Any]] = {}
    for prefix, sample, (whole, unreviewed) in zip(("", REFERENCE), samples, tallies, strict=False):
        found, words = whole.of(keys), _words_of_rows(groupings, numbers, sample.words)
        own = {COUNT: found, UNREVIEWED: unreviewed.of(keys), RATE: found * PER / words.clip(1)}
        columns |= {prefix + name: column for name, column in (own | {WORDS: words}).items()}
    if is_compared:
        sizes = [sample.words.total for sample in samples]
        table = columns[COUNT], sizes[0], columns[REFERENCE + COUNT], sizes[1]
        columns |= {LOG_LIKELIHOOD: log_likelihood(*table), LOG_RATIO: log_ratio(*table)}
    # The words that have no value are not one word.
    first = groupings[0].values
    has_value = numbers[0] != (first.index("") if "" in first else -1)
    is_hapax = has_value & (columns[COUNT] == 1)
    listed = (
        (columns[COUNT] >= question.least) & (columns[WORDS] > 0) & (has_value | (not is_compared))
    )
    rows = np.flatnonzero(is_hapax if question.only_hapaxes else listed)
    ranks = [each.ranks(own[rows]) for each, own in zip(groupings, numbers, strict=True)]
    usual = LOG_LIKELIHOOD if is_compared else VALUE if groupings[0].is_ordered else COUNT
    by = columns.get(question.sort or usual)
    order = np.lexsort([*ranks[::-1], *([] if by is None else [-by[rows]])])
    rows = rows[order[::-1] if question.reverse else order]
    return Counts(
        question,
        matches,
        samples,
        coding,
        keys[rows],
        {name: column[rows] for name, column in columns.items()},
        int(np.count_nonzero(has_value & (columns[COUNT] > 0))),
        int(np.count_nonzero(is_hapax)),
    )


def _words_of_rows(groupings: Sequence[Grouping], numbers: list[Numbers], words: Hits) -> Numbers:
    """What each row's rate is out of: an author's row, for one, out of that author's words."""
    of_texts = [at for at, each in enumerate(groupings) if each.of_texts is not None]
    if not of_texts:
        return np.full(len(numbers[0]), words.total)
    coding = Keys([groupings[at] for at in of_texts])
    sizes = coding.tally(words)[0]
    return sizes.of(coding.join([numbers[at] for at in of_texts]))
