"""The append-only log of raw events, from which all durations are derived."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, func, select

from nuhara.corpus.store.ids import random_id
from nuhara.corpus.store.rows import Row, insert_new
from nuhara.corpus.store.tables.history import events

Clock: TypeAlias = Callable[[], int]
"""Gives nanoseconds."""

SECOND = 1_000_000_000
HEARTBEAT_SECONDS = 5
SUSPENSION_SECONDS = 2 * HEARTBEAT_SECONDS
"""With no event for longer, not even a heartbeat, the program was not running."""
IDLE_SECONDS = 120

AWAY_RECORDED = "away_recorded"
"""In the detail of `SENTENCE_SHOWN`. The first release lacks it, and logged no `WINDOW_LEFT`."""
UNBROKEN = "unbroken"
"""In the detail of a heartbeat that stands for all since the event before it, none missed."""
_UNBROKEN_DETAIL = json.dumps({UNBROKEN: True})


def monotonic_ns() -> int:
    """Goes on counting while the machine sleeps, so that a suspension shows as a gap."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC)
    return time.perf_counter_ns()


class Kind(StrEnum):
    SENTENCE_REQUESTED = "sentence_requested"
    SENTENCE_SHOWN = "sentence_shown"
    SENTENCE_COMMITTED = "sentence_committed"
    SENTENCE_LEFT = "sentence_left"
    """Uncommitted: for another sentence or view, or because the window closed."""
    FOCUS = "focus"
    """On a word, and on one of its fields or none."""
    KEY = "key"
    CLICK = "click"
    SUGGESTION_SHOWN = "suggestion_shown"
    SUGGESTION_TAKEN = "suggestion_taken"
    LINK_SHOWN = "link_shown"
    LINK_TAKEN = "link_taken"
    FIELD_CHOSEN = "field_chosen"
    WORD_ACCEPTED = "word_accepted"
    WORD_RESET = "word_reset"
    ALL_SHOWN = "all_shown"
    """Every field, and the values that a tag dictionary had left out."""
    KEYBOARD_TOGGLED = "keyboard_toggled"
    PAUSED = "paused"
    RESUMED = "resumed"
    WINDOW_LEFT = "window_left"
    """Another window is in front, or this one is minimised or takes no input."""
    WINDOW_ENTERED = "window_entered"
    HEARTBEAT = "heartbeat"
    """The program is running. Where these stop, the machine slept or the program died."""


@dataclass(frozen=True, slots=True)
class Event:
    sitting: int
    """One run of the program for one person. Monotonic times compare only within it."""
    number: int
    author: str
    monotonic_ns: int
    wall_ns: int
    kind: str
    sentence_id: int | None
    word_id: int | None
    field: str
    detail: Mapping[str, Any]


class EventLog:
    """Holds events until the editor's next transaction, so that logging never waits for a disk."""

    def __init__(
        self, author: str, clock: Clock = monotonic_ns, wall_clock: Clock = time.time_ns
    ) -> None:
        self.clock = clock
        self.sitting = random_id()
        self._author = author
        self._wall_clock = wall_clock
        self._count = 0
        self.pending: list[Row] = []
        self._held: list[Row] | None = None

    def log(
        self,
        kind: str,
        sentence_id: int | None = None,
        word_id: int | None = None,
        field: str = "",
        *,
        at: int | None = None,
        **detail: object,
    ) -> None:
        """`at` is the clock's time of an event that is logged late."""
        self._count += 1
        self._add(
            {
                "sitting": self.sitting,
                "number": self._count,
                "author": self._author,
                "monotonic_ns": self.clock() if at is None else at,
                "wall_ns": self._wall_clock(),
                "kind": str(kind),
                "sentence_id": sentence_id,
                "word_id": word_id,
                "field": field,
                "detail": json.dumps(detail, ensure_ascii=False) if detail else "",
            }
        )

    def hold(self) -> None:
        """Keep further events out of `pending` until `release`, so that they cause no write."""
        if self._held is None:
            self._held = []

    def release(self) -> None:
        self.pending += self._held or []
        self._held = None

    def write(self, db: Connection) -> None:
        """The caller clears `pending` once the transaction has succeeded."""
        insert_new(db, events, self.pending)

    def _add(self, row: Row) -> None:
        if self._held and row["kind"] == Kind.HEARTBEAT:
            last = self._held[-1]
            if row["monotonic_ns"] - last["monotonic_ns"] <= SUSPENSION_SECONDS * SECOND:
                row = {**row, "detail": _UNBROKEN_DETAIL}
                if last["detail"] == _UNBROKEN_DETAIL:
                    self._held.pop()
        (self.pending if self._held is None else self._held).append(row)


class Sitting(NamedTuple):
    id: int
    author: str
    last: int
    """The number of its last event, and so how many it has."""


def list_sittings(db: Connection) -> list[Sitting]:
    """Oldest first. It steps along the primary key, where grouping would read every event."""
    each = select(func.min(events.c.sitting).label("id")).cte(recursive=True)
    following = select(func.min(events.c.sitting)).where(events.c.sitting > each.c.id)
    each = each.union_all(select(following.scalar_subquery()).where(each.c.id.is_not(None)))
    author, last, began = (
        select(column).where(events.c.sitting == each.c.id).order_by(order).limit(1)
        for column, order in (
            (events.c.author, events.c.number),
            (events.c.number, events.c.number.desc()),
            (events.c.wall_ns, events.c.number),
        )
    )
    query = select(each.c.id, author.scalar_subquery(), last.scalar_subquery())
    query = query.where(each.c.id.is_not(None)).order_by(began.scalar_subquery(), each.c.id)
    return [Sitting(*row) for row in db.execute(query)]


def read_events(db: Connection, author: str | None = None) -> Iterator[Event]:
    """Sitting by sitting, oldest first, and each in the order of logging."""
    for sitting in list_sittings(db):
        if author in (None, sitting.author):
            yield from read_sitting(db, sitting.id)


def read_sitting(db: Connection, sitting: int, after: int = -1) -> Iterator[Event]:
    """Its events whose numbers are above `after`, in the order of logging."""
    query = select(events).where(events.c.sitting == sitting, events.c.number > after)
    for row in db.execute(query.order_by(events.c.number)):
        values: list[Any] = [*row[:-1], json.loads(row[-1]) if row[-1] else {}]
        yield Event(*values)
