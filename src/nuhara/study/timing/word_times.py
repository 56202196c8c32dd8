"""The time that each person spent on each word of a project, as arrays that a cache keeps.

A long log is sampled by sentence. Every visit to a sampled sentence counts.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, case, func, select

from nuhara.corpus.array_cache import ArrayCache
from nuhara.corpus.events import IDLE_SECONDS, Event, Kind, list_sittings
from nuhara.corpus.search.columns import Arrays
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.history import events
from nuhara.corpus.store.tables.text import sentences, text_sizes
from nuhara.learning.opinion_table import Mask, Numbers
from nuhara.progress import Progress
from nuhara.study.timing.durations import derive
from nuhara.study.timing.everyday_log import MOST_EVENTS_READ

_WORTH_SAVING = 10_000
_ONE_IN = (1, 3, 7, 19, 53, 149)
"""Primes, since the ids of sentences of one length are evenly spaced."""
_LEAST_WORDS = 200
"""Of a short text, the sample has about so many."""


@dataclass
class WordTimes(Arrays):
    """An entry for each word in each sitting."""

    sitting: Numbers
    word: Numbers
    active: Numbers
    """In nanoseconds."""
    includes_away: Mask


@dataclass
class Sittings(Arrays):
    id: Numbers
    author: Numbers
    events: Numbers
    one_in: Numbers
    """Of the sentences, so few were read."""


def word_times(store: Store, progress: Progress) -> tuple[WordTimes, Sittings]:
    cache = ArrayCache(store, "times.1", WordTimes, Sittings)
    none = WordTimes(*(np.zeros(0, kind) for kind in (np.int64, np.int64, np.int64, bool)))
    parts, read = [none], 0
    with store.snapshot() as db:
        sittings = _sittings(db)
        known: set[tuple[int, int, int]] = set()
        if saved := cache.load():
            known = set(_states(saved[1])) & set(_states(sittings))
            parts.append(saved[0].take(np.isin(saved[0].sitting, [each[0] for each in known])))
        unread = [each for each in _states(sittings) if each not in known]
        for number, (sitting, size, one_in) in enumerate(unread):
            progress("Timing", number / len(unread))
            parts.append(_times(db, sitting, one_in))
            read += size
    times = WordTimes.join(parts)
    if read > _WORTH_SAVING:
        cache.save(times, sittings)
    return times, sittings


def _states(sittings: Sittings) -> list[tuple[int, int, int]]:
    columns = (sittings.id, sittings.events, sittings.one_in)
    return list(zip(*(each.tolist() for each in columns), strict=True))


def _sittings(db: Connection) -> Sittings:
    rows = list_sittings(db)
    ids, authors = [each.id for each in rows], [each.author for each in rows]
    sizes = [each.last for each in rows]
    one_in = next((k for k in _ONE_IN if sum(sizes) <= k * MOST_EVENTS_READ), _ONE_IN[-1])
    return Sittings(
        np.array(ids, np.int64), np.array(authors, str), np.array(sizes), np.full(len(ids), one_in)
    )


def _times(db: Connection, sitting: int, one_in: int) -> WordTimes:
    spent = derive(_events(db, sitting, one_in), IDLE_SECONDS).words
    return WordTimes(
        np.full(len(spent), sitting, np.int64),
        np.fromiter(spent, np.int64),
        np.array([each.active for each in spent.values()], np.int64),
        np.array([each.includes_away for each in spent.values()], bool),
    )


def _events(db: Connection, sitting: int, one_in: int) -> Iterator[Event]:
    """Without the details that no duration depends on, which are slow to decode."""
    detail = case((events.c.kind.in_([Kind.SENTENCE_SHOWN, Kind.HEARTBEAT]), events.c.detail))
    query = select(*list(events.c)[:-1], detail).where(events.c.sitting == sitting)
    if one_in > 1:
        query = query.where(_is_sampled(one_in))
    for row in db.execute(query.order_by(events.c.number)).all():
        columns: list[Any] = list(row)
        columns[-1] = json.loads(columns[-1]) if columns[-1] else {}
        yield Event(*columns)


def _is_sampled(one_in: int) -> ColumnElement[bool]:
    size = text_sizes.c.words
    step = case((size < one_in * _LEAST_WORDS, 1 + size // _LEAST_WORDS), else_=one_in)
    of_text = (
        select(step)
        .join_from(sentences, text_sizes, text_sizes.c.text_id == sentences.c.text_id)
        .where(sentences.c.id == events.c.sentence_id)
    )
    return events.c.sentence_id % func.coalesce(of_text.scalar_subquery(), one_in) == 0
