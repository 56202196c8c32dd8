"""The journal read row by row: all that happened to each row, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, select

from nuhara.corpus.store.journal import (
    Change,
    GestureKind,
    Key,
    current_rows,
    decode_change,
    key_of,
)
from nuhara.corpus.store.rows import Row
from nuhara.corpus.store.tables.history import changes, gestures


class JournalRecord(NamedTuple):
    gesture_id: int
    number: int
    author: str
    made_at: int
    change: Change
    kind: GestureKind
    focus: int | None
    """The word at which the gesture was made."""


@dataclass(frozen=True, slots=True)
class RowHistory:
    table: Table
    key: Key
    records: list[JournalRecord]
    """Oldest first, in an order on which all copies agree."""

    @property
    def latest(self) -> Row | None:
        return self.records[-1].change.after

    @property
    def edits(self) -> list[JournalRecord]:
        """What people did, without what merges did to fit it together."""
        return [record for record in self.records if record.kind is not GestureKind.REPAIR]


def row_histories(db: Connection, *where: ColumnElement[bool]) -> Iterator[RowHistory]:
    query = (
        select(changes, gestures.c.author, gestures.c.made_at, gestures.c.kind)
        .add_columns(gestures.c.word_id.label("focus"))
        .join(gestures, gestures.c.id == changes.c.gesture_id)
        .where(*where)
        .order_by(changes.c.word_id, gestures.c.made_at, gestures.c.id, changes.c.number)
        .execution_options(yield_per=5000)
    )
    for _, rows in groupby(db.execute(query), key=lambda row: row.word_id):
        by_row: dict[tuple[Table, Key], list[JournalRecord]] = {}
        for row in rows:
            change = decode_change(row)
            made = (row.gesture_id, row.number, row.author, row.made_at)
            record = JournalRecord(*made, change, GestureKind(row.kind), row.focus)
            by_row.setdefault((change.table, key_of(change.table, change.row)), []).append(record)
        yield from (RowHistory(*identity, records) for identity, records in by_row.items())


def out_of_step(
    db: Connection, histories: Iterable[RowHistory]
) -> dict[Table, dict[Key, Row | None]]:
    """The rows that are not as their last change left them, with what they should be."""
    by_table: dict[Table, dict[Key, Row | None]] = {}
    for history in histories:
        by_table.setdefault(history.table, {})[history.key] = history.latest
    stale = {}
    for table, expected in by_table.items():
        current = current_rows(db, table, list(expected))
        stale[table] = {key: row for key, row in expected.items() if current.get(key) != row}
    return stale
