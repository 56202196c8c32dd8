"""Reading who is to do which texts, and which ranges of them.

A row of `assignments` gives a person a whole text, unless a setting narrows it to ranges. Each end
of a range names the sentence that begins there, and so follows edits to the text. If that sentence
is gone, the end stays at the position that it had.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, false, or_, select

from nuhara.corpus.ranges import Assignment, Range
from nuhara.corpus.store.rows import Row, batches
from nuhara.corpus.store.settings import setting_row
from nuhara.corpus.store.tables.history import settings
from nuhara.corpus.store.tables.team import assignments
from nuhara.corpus.store.tables.text import sentences
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS

RANGES = "ranges."
"""Begins the setting's name, which goes on with the text's id, a dot and the person."""
_ENDS = ("start", "stop")


def list_assignments(
    db: Connection, text_id: int | None = None, person: str | None = None
) -> list[Assignment]:
    """As the texts now are."""
    query = select(assignments).order_by(*assignments.primary_key)
    if text_id is None:
        query = query.where(assignments.c.text_id.in_(PRESENT_TEXT_IDS))
    else:
        query = query.where(assignments.c.text_id == text_id)
    if person is not None:
        query = query.where(assignments.c.person == person)
    return [
        Assignment(row.text_id, row.person, tuple(now for _, now in ranges))
        for row, ranges in _with_ranges(db, db.execute(query).all())
    ]


def own_ranges(db: Connection, person: str, text_id: int) -> tuple[Range, ...]:
    return next((each.ranges for each in list_assignments(db, text_id, person)), ())


def blind_ranges(db: Connection) -> list[tuple[int, int, int]]:
    """Each with its text's id, in removed texts too. No edit makes one narrower than it was."""
    rows = db.execute(select(assignments).where(assignments.c.blind)).all()
    return [
        (row.text_id, min(then.start, now.start), max(then.stop, now.stop))
        for row, ranges in _with_ranges(db, rows)
        for then, now in ranges
        if now.blind
    ]


def boundary_sentences(db: Connection, text_id: int) -> set[int]:
    """The ids of those at which a range begins or ends."""
    people = db.scalars(select(assignments.c.person).where(assignments.c.text_id == text_id))
    return _boundaries(_stored(db, [setting_name(text_id, each) for each in people]).values())


def covers(ranges: Iterable[Range], position: int) -> bool:
    return any(each.start <= position < each.stop for each in ranges)


def within(position: ColumnElement[int], ranges: Iterable[Range]) -> ColumnElement[bool]:
    """As `covers`, for a query."""
    return or_(false(), *(position.between(each.start, each.stop - 1) for each in ranges))


def setting_name(text_id: int, person: str) -> str:
    return f"{RANGES}{text_id}.{person}"


def ranges_row(db: Connection, given: Assignment) -> Row:
    """For the table of settings."""
    ends = {end for each in given.ranges for end in (each.start, each.stop)}
    query = select(sentences.c.position, sentences.c.id).where(
        sentences.c.text_id == given.text_id, sentences.c.position.in_(ends)
    )
    ids = {row.position: row.id for row in db.execute(query)}
    stored = [
        {**each._asdict(), "start_id": ids.get(each.start), "stop_id": ids.get(each.stop)}
        for each in given.ranges
    ]
    return setting_row(setting_name(given.text_id, given.person), {"ranges": stored})


def _with_ranges(
    db: Connection, rows: Sequence[Any]
) -> Iterable[tuple[Any, list[tuple[Range, Range]]]]:
    """Each row of `assignments` with its ranges, as they were given and as they are now."""
    stored = _stored(db, [setting_name(row.text_id, row.person) for row in rows])
    query = select(sentences.c.id, sentences.c.position)
    positions: dict[int, int] = {
        row.id: row.position
        for batch in batches(_boundaries(stored.values()))
        for row in db.execute(query.where(sentences.c.id.in_(batch)))
    }
    for row in rows:
        ranges = []
        for each in stored.get(setting_name(row.text_id, row.person), ()):
            start, stop = (positions.get(each[f"{end}_id"], int(each[end])) for end in _ENDS)
            blind = row.blind and each["blind"]
            ranges.append((Range(each["start"], each["stop"], blind), Range(start, stop, blind)))
        yield row, ranges or [(whole := Range(blind=row.blind), whole)]


def _stored(db: Connection, names: Iterable[str]) -> dict[str, list[Row]]:
    query = select(settings.c.name, settings.c.value).where(settings.c.author == "")
    return {
        name: json.loads(value)["ranges"]
        for batch in batches(names)
        for name, value in db.execute(query.where(settings.c.name.in_(batch)))
    }


def _boundaries(stored: Iterable[list[Row]]) -> set[int]:
    ids = (each[f"{end}_id"] for ranges in stored for each in ranges for end in _ENDS)
    return set(filter(None, ids))
