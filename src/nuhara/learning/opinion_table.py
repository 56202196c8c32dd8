"""Everyone's first-choice annotations as arrays, which a cache keeps up with the journal."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Integer, case, cast, func, select

from nuhara.corpus.array_cache import ArrayCache
from nuhara.corpus.records import GOLD, MAIN, SEDRA
from nuhara.corpus.search.change_detection import Checkpoint, find_changes
from nuhara.corpus.search.columns import Arrays
from nuhara.corpus.store.precedence import IS_DECIDED, IS_SETTLED
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS
from nuhara.progress import Progress, silent

Mask = NDArray[np.bool_]
Numbers = NDArray[Any]

WORTH_SAVING = 30_000
"""Fewer annotations are read again sooner than the cache is written."""
DRAFT, TO_REVIEW, SETTLED, VOTES = range(4)
"""An annotation's state. One that votes is among its word's `precedence.opinions`."""
_UNPROMPTED, _REVIEWS_SEDRA = -1, -2

_made = annotations.c
_SENTENCE = (
    select(sentences.c.id)
    .where(sentences.c.text_id == words.c.text_id, sentences.c.position <= words.c.position)
    .order_by(sentences.c.position.desc())
    .limit(1)
    .scalar_subquery()
)
_ROWS = (
    select(
        _made.word_id,
        _made.author,
        words.c.text_id,
        func.coalesce(_SENTENCE, 0),
        words.c.position,
        _made.analysis_id,
        _made.length,
        _made.entry,
        case((IS_SETTLED, SETTLED), (IS_DECIDED, TO_REVIEW), else_=DRAFT),
        case(
            (_made.shown_id.is_(None), _UNPROMPTED),
            (_made.model == SEDRA, _REVIEWS_SEDRA),
            else_=cast(_made.shown_id == _made.analysis_id, Integer),
        ),
        func.coalesce(_made.confidence, 0.0),
    )
    .join_from(annotations, words, words.c.id == _made.word_id)
    .where(_made.slot == MAIN)
)
_TYPES = ("i8", "u2", "i4", "i8", "i8", "i8", "i4", "u4", "i1", "i1", "f2")


@dataclass
class Opinions(Arrays):
    """In the order of word ids, and within a word, of authors' numbers."""

    word: Numbers
    author: Numbers
    text: Numbers
    sentence: Numbers
    position: Numbers
    analysis: Numbers
    length: Numbers
    entry: Numbers
    """A checksum, which tells a word's entries apart."""
    state: Numbers
    took: Numbers
    """1 if it is what the analyzer suggested, 0 if not, and negative if it suggested nothing."""
    confidence: Numbers
    """The analyzer's, in what it suggested."""


@dataclass
class Names:
    """What the numbers of authors and texts stand for."""

    authors: Numbers
    text_ids: Numbers
    is_present: Mask


@dataclass(frozen=True)
class Votes:
    """The opinions by word. Gold is no person's opinion."""

    rows: Numbers
    """People's, in the table."""
    starts: Numbers
    """Where in `rows` each word's begin."""
    people: Numbers
    is_gold: Mask
    """Like `people`, for each of these words."""
    gold_ids: Numbers
    """Of all gold words, some of which have no opinion."""


class OpinionTable:
    def __init__(self, rows: Opinions, names: Names) -> None:
        self.rows = rows
        self.authors: list[str] = names.authors.tolist()
        self.text_ids: list[int] = names.text_ids.tolist()

    def by(self, author: str) -> Mask:
        found: Mask = self.rows.author == (
            self.authors.index(author) if author in self.authors else len(self.authors)
        )
        return found

    @cached_property
    def votes(self) -> Votes:
        counts, is_gold = self.rows.state == VOTES, self.by(GOLD)
        rows, gold_ids = np.flatnonzero(counts & ~is_gold), self.rows.word[counts & is_gold]
        ids = self.rows.word[rows]
        starts = run_starts(ids)
        has_gold = np.zeros(len(starts), bool)
        has_gold[(at := places_of(gold_ids, ids[starts]))[at >= 0]] = True
        return Votes(rows, starts, np.diff(starts, append=len(rows)), has_gold, gold_ids)

    @cached_property
    def shared(self) -> Opinions:
        """People's opinions of the words that have several."""
        votes = self.votes
        return self.rows.take(votes.rows[np.repeat(votes.people > 1, votes.people)])

    @cached_property
    def is_disputed(self) -> Mask:
        """For each word of `votes`."""
        shared, found = self.shared, np.zeros(len(self.votes.starts), bool)
        differs = np.zeros(len(shared.word), bool)
        for column in (shared.analysis, shared.length, shared.entry):
            differs[1:] |= column[1:] != column[:-1]
        starts = run_starts(shared.word)
        differs[starts] = False
        found[self.votes.people > 1] = np.logical_or.reduceat(differs, starts)
        return found


def run_starts(values: Numbers) -> Numbers:
    """Where each run of equal values begins."""
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return np.flatnonzero(is_first)


def places_of(wanted: Numbers, among: Numbers) -> Numbers:
    """Where each stands in a sorted array, or -1."""
    if not len(among):
        return np.full(len(wanted), -1)
    at = np.searchsorted(among, wanted).clip(max=len(among) - 1)
    return np.where(among[at] == wanted, at, -1)


def current_opinions(store: Store, progress: Progress = silent) -> OpinionTable:
    cache = ArrayCache(store, "opinions.1", Opinions, Names, Checkpoint)
    saved = cache.load()
    with store.snapshot() as db:
        stale = find_changes(db, saved[2] if saved else Checkpoint(), has_words=bool(saved))
        rows, names, _ = (None,) * 3 if stale.everything or not saved else saved
        del saved
        reader = _Reader(db, names)
        present = set(db.scalars(PRESENT_TEXT_IDS))
        held = set() if names is None else set(names.text_ids[names.is_present].tolist())
        outdated = (held ^ present) | stale.text_ids
        fresh = reader.read(outdated & present, stale.word_ids if held else (), progress)
    names = reader.names(present)
    fresh = fresh.take(names.is_present[fresh.text])
    if rows is None:
        rows = fresh
    else:
        is_outdated = np.isin(names.text_ids, list(outdated))
        _replace_rows(rows, is_outdated[rows.text], stale.word_ids, fresh)
    if len(fresh.word) > WORTH_SAVING:
        cache.save(rows, names, stale.seen)
    return OpinionTable(rows, names)


def _replace_rows(rows: Opinions, gone: Mask, word_ids: Iterable[int], fresh: Opinions) -> None:
    """In place and column by column, so that memory never holds the table twice."""
    ids = np.fromiter(word_ids, np.int64)
    low, high = (np.searchsorted(rows.word, ids, side) for side in ("left", "right"))
    for offset in range((high - low).max(initial=0)):
        gone[(low + offset)[low + offset < high]] = True
    kept = ~gone if gone.any() else slice(None)
    at = np.searchsorted(rows.word[kept], fresh.word)
    for name, column in fresh.named().items():
        setattr(rows, name, np.insert(getattr(rows, name)[kept], at, column))


class _Reader:
    def __init__(self, db: Connection, names: Names | None) -> None:
        self._db = db
        self._authors = _numbering(names.authors.tolist() if names else [])
        self._texts = _numbering(names.text_ids.tolist() if names else [])

    def names(self, present: set[int]) -> Names:
        ids = np.array(list(self._texts), np.int64)
        return Names(np.array(list(self._authors), str), ids, np.isin(ids, list(present)))

    def read(self, text_ids: set[int], word_ids: Iterable[int], progress: Progress) -> Opinions:
        """Those texts' annotations, and those words' in other texts."""
        parts = [Opinions(*(np.zeros(0, kind) for kind in _TYPES))]
        for number, batch in enumerate(batches(sorted(text_ids), 50)):
            progress("Reading the project's work", 50 * number / len(text_ids))
            parts += self._parts(_made.text_id.in_(batch))
        whole = [self._texts[each] for each in text_ids]
        for batch in batches(sorted(word_ids)):
            found = self._parts(_made.word_id.in_(batch))
            parts += [each.take(~np.isin(each.text, whole)) for each in found]
        rows = Opinions.join(parts)
        del parts
        order = np.lexsort((rows.author, rows.word))
        for name in rows.named():
            setattr(rows, name, getattr(rows, name)[order])
        return replace(rows, state=self._with_votes(rows), took=rows.took.clip(_UNPROMPTED))

    def _parts(self, where: ColumnElement[bool]) -> list[Opinions]:
        parts = []
        for batch in self._db.execute(_ROWS.where(where)).partitions(20_000):
            columns: list[Any] = list(zip(*batch, strict=True))
            columns[1] = list(map(self._authors.__getitem__, columns[1]))
            columns[2] = list(map(self._texts.__getitem__, columns[2]))
            columns[7] = list(map(crc32, map(str.encode, columns[7])))
            parts.append(Opinions(*map(np.array, columns, _TYPES)))
        return parts

    def _with_votes(self, rows: Opinions) -> Numbers:
        starts, is_settled = run_starts(rows.word), rows.state == SETTLED
        is_sedra = rows.author == self._authors.get(SEDRA, len(self._authors))

        def at_word(of_rows: Mask) -> Mask:
            found = np.logical_or.reduceat(of_rows, starts)
            return np.repeat(found, np.diff(starts, append=len(of_rows)))

        is_reopened = at_word(~is_sedra) & ~at_word(~is_sedra & is_settled)
        is_reviewed = at_word(is_settled & (rows.took == _REVIEWS_SEDRA))
        votes = is_settled & ~(is_sedra & (is_reopened | is_reviewed))
        return np.where(votes, np.int8(VOTES), rows.state)


def _numbering(known: list[Any]) -> defaultdict[Any, int]:
    """Gives anything new the next number."""
    return defaultdict(count(len(known)).__next__, zip(known, count()))
