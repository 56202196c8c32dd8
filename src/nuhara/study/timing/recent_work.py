"""The words that each person timed in their latest sittings, however long the log has grown."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from nuhara.corpus.array_cache import ArrayCache
from nuhara.corpus.events import IDLE_SECONDS, SECOND, Kind, list_sittings, read_sitting
from nuhara.corpus.records import MAIN
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.study.timing.durations import derive
from nuhara.study.timing_table import TimingRow

TIMED_WORD = np.dtype(
    [
        ("day", np.int64),
        ("sentence", np.int64),
        ("seconds", float),
        ("decided", bool),
        ("corrected", bool),
        ("doubt", float),
        ("includes_away", bool),
    ]
)
"""A word without a suggestion counts as corrected. `doubt` is that of the suggestion, or NaN."""
TimedWords: TypeAlias = NDArray[np.void]
"""Of `TIMED_WORD`, in the order of work."""

_SITTINGS = 20
_MOST_EVENTS = 5000
"""Of one sitting: its last few hours."""
_DAY = 86_400 * SECOND


@dataclass
class _Saved:
    sittings: NDArray[np.int64]
    """A row for each: its id, its last event, and the end of its words."""
    words: TimedWords

    def by_sitting(self) -> dict[tuple[int, int], TimedWords]:
        parts = np.split(self.words, self.sittings[:-1, 2])
        return dict(zip(map(tuple, self.sittings[:, :2].tolist()), parts, strict=True))


def recent_work(store: Store) -> dict[str, TimedWords]:
    """Only sentences in which the person decided a word count, so that browsing does not."""
    cache, read = ArrayCache(store, "recent-work.1", _Saved), {}
    cached = saved[0].by_sitting() if (saved := cache.load()) else {}
    work: dict[str, list[TimedWords]] = defaultdict(list)
    with store.read() as db:
        for sitting, author, last in reversed(list_sittings(db)):
            if len(work[author]) < _SITTINGS:
                key = sitting, last
                read[key] = cached[key] if key in cached else _timed(db, author, sitting, last)
                if len(read[key]):
                    work[author].append(read[key])
    if read.keys() - cached.keys():
        ends = np.cumsum([len(each) for each in read.values()])
        cache.save(_Saved(np.column_stack([list(read), ends]), np.concatenate(list(read.values()))))
    return {author: np.concatenate(own[::-1]) for author, own in work.items() if own}


def work_of_rows(rows: Iterable[TimingRow]) -> dict[str, TimedWords]:
    """The same from a timing table."""
    numbers: dict[str, int] = {}
    work = defaultdict(list)
    for row in rows:
        day, sentence = (
            numbers.setdefault(label, len(numbers)) for label in (row.started[:10], row.sentence)
        )
        work[row.annotator].append(
            (day, sentence, row.seconds, True, bool(row.corrected), np.nan, row.includes_away)
        )
    return {author: np.array(own, TIMED_WORD) for author, own in work.items()}


def _timed(db: Connection, author: str, sitting: int, last: int) -> TimedWords:
    logged = list(read_sitting(db, sitting, last - _MOST_EVENTS))
    sentence_of = {event.word_id: event.sentence_id for event in logged}
    accepted = {e.word_id or 0: e for e in logged if e.kind == Kind.WORD_ACCEPTED}
    worked_on = {event.sentence_id for event in accepted.values()}
    unaided, doubts = _suggested(db, author, list(accepted))
    return np.array(
        [
            (
                (spent.started or 0) // _DAY,
                sentence_of[word],
                spent.active / SECOND,
                word in accepted,
                word in unaided or (word in accepted and accepted[word].detail.get("corrected")),
                doubts.get(word, np.nan),
                spent.includes_away,
            )
            for word, spent in derive(logged, IDLE_SECONDS).words.items()
            if sentence_of.get(word) in worked_on
        ],
        TIMED_WORD,
    )


def _suggested(
    db: Connection, author: str, word_ids: Sequence[int]
) -> tuple[set[int], dict[int, float]]:
    """The words that had no suggestion, and the analyzer's doubt about the others."""
    query = select(*annotations.c["word_id", "author", "shown_id", "confidence"])
    query = query.where(annotations.c.slot == MAIN)
    rows = [
        row
        for batch in batches(word_ids)
        for row in db.execute(query.where(annotations.c.word_id.in_(batch)))
        if row[1] == author
    ]
    return (
        {word for word, _, shown, _ in rows if shown is None},
        {word: 1 - confidence for word, _, _, confidence in rows if confidence is not None},
    )
