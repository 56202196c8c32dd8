"""Changing rows so that each change can be undone, shown as history and merged."""

import json
import pickle
import time
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import chain, groupby
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, Executable, Table, bindparam, func, select

from nuhara.corpus.records import Changed
from nuhara.corpus.store.ids import random_id
from nuhara.corpus.store.rows import Row, batches, execute_many, upsert
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import recount_words
from nuhara.files import explained
from nuhara.places import cache_folder

Key: TypeAlias = tuple[Any, ...]

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_ADD_GESTURE, _ADD_CHANGES = gestures.insert(), changes.insert()
_LATEST = select(func.max(gestures.c.made_at))
MOST_IN_MEMORY = 20_000


class GestureKind(StrEnum):
    """What merging must know of a gesture. Its label is only for people to read."""

    EDIT = ""
    UNDO = "undo"
    CHOICE = "choice"
    """Between words that copies inserted at one place."""
    REPAIR = "fitting"
    """Made by a merge, where the copies' edits collide."""


class Change(NamedTuple):
    table: Table
    before: Row | None
    after: Row | None

    @property
    def row(self) -> Row:
        return self.after or self.before or {}

    @property
    def word_id(self) -> int | None:
        """A table says in its `info` which of its columns names a word."""
        return self.row.get(self.table.info.get("word", ""))

    @property
    def is_move(self) -> bool:
        """A word or a sentence has another position, and is otherwise the same."""
        before, after = self.before, self.after
        if not (before and after and "position" in after):
            return False
        return {**before, "position": after["position"]} == after


class Gesture:
    """The changes of one transaction. Tables changed through it must hold only JSON's types."""

    def __init__(
        self,
        db: Connection,
        author: str,
        label: str,
        focus: int | None = None,
        kind: GestureKind = GestureKind.EDIT,
    ) -> None:
        self.db = db
        self.id = random_id()
        self.author = author
        self.label = label
        self.focus = focus
        self.kind = kind
        self.made_at = self._now()
        self.changes: list[Change] = []
        """Of very many, those to annotations are set aside on disk, and no longer here."""
        self.size = 0
        self._aside: IO[bytes] | None = None
        self._lots_aside = self._rows_aside = 0
        self._words_aside: set[int | None] = set()

    def put(self, table: Table, rows: Iterable[Row]) -> None:
        """Insert or replace whole rows."""
        self.set_rows(table, {key_of(table, row): row for row in rows})

    def update(self, table: Table, key: Key, **values: object) -> None:
        self._take_turn(table)
        self.put(table, [{**current_rows(self.db, table, [key])[key], **values}])

    def delete(self, table: Table, keys: Iterable[Key]) -> None:
        self.set_rows(table, dict.fromkeys(keys))

    def set_rows(self, table: Table, wanted: Mapping[Key, Row | None]) -> None:
        self._take_turn(table)
        current = current_rows(self.db, table, list(wanted))
        differing = {key: row for key, row in wanted.items() if row != current.get(key)}
        write_rows(self.db, table, differing)
        self.changes += [Change(table, current.get(key), row) for key, row in differing.items()]
        self.size += len(differing)
        if table is annotations and self.size - self._rows_aside > MOST_IN_MEMORY:
            self._set_aside()

    @property
    def changed(self) -> Changed:
        tables = {change.table.name for change in self.changes}
        word_ids = chain(self._words_aside, (each.word_id for each in self.changes))
        return Changed(
            label=self.label,
            tables=frozenset(tables | {annotations.name} if self._rows_aside else tables),
            words=frozenset(word for word in word_ids if word is not None),
            focus=self.focus,
        )

    def record(self) -> None:
        """Write the journal's rows, once all changes are made."""
        head = {"id": self.id, "author": self.author, "label": self.label, "kind": self.kind.value}
        self.db.execute(_ADD_GESTURE, {**head, "made_at": self.made_at, "word_id": self.focus})
        if self._aside:
            self._aside.seek(0)
            for _ in range(self._lots_aside):
                execute_many(self.db, _ADD_CHANGES, pickle.load(self._aside))
            self._aside.close()
        for batch in batches(self._journal_rows()):
            execute_many(self.db, _ADD_CHANGES, batch)
        for text_id in {each.row["text_id"] for each in self.changes if each.table is words}:
            recount_words(self.db, text_id)

    def replay(self, recorded: Sequence[Change]) -> bool:
        """Make the changes again. False, part-way, if a row is not as they expect to find it."""
        for table, run in groupby(recorded, key=lambda change: change.table):
            expected: dict[Key, Row | None] = {}
            wanted: dict[Key, Row | None] = {}
            for change in run:
                key = key_of(table, change.row)
                expected.setdefault(key, change.before)
                wanted[key] = change.after
            current = current_rows(self.db, table, list(wanted))
            if any(current.get(key) != row for key, row in expected.items()):
                return False
            self.set_rows(table, wanted)
        return True

    def _journal_rows(self) -> Iterator[Row]:
        """For the changes since the last were set aside."""
        latest = self.changes[len(self.changes) - (self.size - self._rows_aside) :]
        for number, change in enumerate(latest, self._rows_aside):
            yield {
                "gesture_id": self.id,
                "number": number,
                "table_name": change.table.name,
                "word_id": change.word_id,
                "before": change.before and _ENCODER.encode(change.before),
                "after": change.after and _ENCODER.encode(change.after),
            }

    def _set_aside(self) -> None:
        """Not in the journal yet, since a server takes its rows only after all the changes."""
        # The usual temporary folder may itself be in memory.
        with explained(folder := cache_folder()):
            if self._aside is None:
                self._aside = TemporaryFile(dir=folder)  # noqa: SIM115
                weakref.finalize(self, self._aside.close)
            pickle.dump(list(self._journal_rows()), self._aside)
            self._aside.flush()
        self._lots_aside, self._rows_aside = self._lots_aside + 1, self.size
        self._words_aside.update(each.word_id for each in self.changes)
        self.changes = [each for each in self.changes if each.table is not annotations]

    def _now(self) -> int:
        """Later than all that this copy has seen, whatever the clock says: merging orders by it."""
        latest: int = self.db.scalar(_LATEST) or 0
        return max(time.time_ns(), latest + 1)

    def _take_turn(self, table: Table) -> None:
        """On a server, rows that belong to everyone are changed by one person at a time."""
        if self.db.dialect.name == "postgresql" and "author" not in table.primary_key.columns:
            self.db.execute(select(func.pg_advisory_xact_lock(0)))
            self.made_at = self._now()


def key_of(table: Table, row: Row) -> Key:
    return tuple([row[name] for name in _key_names(table)])


@cache
def _key_names(table: Table) -> list[str]:
    return table.primary_key.columns.keys()


def current_rows(db: Connection, table: Table, keys: Sequence[Key]) -> dict[Key, Row]:
    """Those of the keys' rows that exist, and perhaps others with the same first key column."""
    names = table.c.keys()
    found: dict[Key, Row] = {}
    for batch in batches({key[0] for key in keys}):
        for row in db.execute(_by_leading_key(table), {"keys": batch}):
            values = dict(zip(names, row, strict=True))
            found[key_of(table, values)] = values
    return found


@cache
def _by_leading_key(table: Table) -> Executable:
    leading = next(iter(table.primary_key))
    return select(table).where(leading.in_(bindparam("keys", expanding=True)))


def write_rows(db: Connection, table: Table, wanted: Mapping[Key, Row | None]) -> None:
    """Make the table so, without a record. None deletes."""
    names = [f"key_{column.name}" for column in table.primary_key]
    if gone := [dict(zip(names, key, strict=True)) for key, row in wanted.items() if row is None]:
        matches = [column == bindparam(f"key_{column.name}") for column in table.primary_key]
        db.execute(table.delete().where(*matches), gone)
    upsert(db, table, [row for row in wanted.values() if row is not None])


def decode_change(row: Any) -> Change:
    """From a row of `changes`."""
    before, after = (text and json.loads(text) for text in (row.before, row.after))
    return Change(metadata.tables[row.table_name], before, after)


def changes_of(db: Connection, gesture_id: int) -> list[Change]:
    query = select(changes).where(changes.c.gesture_id == gesture_id).order_by(changes.c.number)
    return [decode_change(row) for row in db.execute(query)]


def changes_in_lots(db: Connection, gesture_id: int, *, undoing: bool) -> Iterator[list[Change]]:
    """For `Gesture.replay`. Those that undo a gesture are its own, reversed and in reverse."""
    own = changes.c.gesture_id == gesture_id
    last = db.scalar(select(func.max(changes.c.number)).where(own)) or 0
    starts = range(0, last + 1, MOST_IN_MEMORY)
    for start in reversed(starts) if undoing else starts:
        query = select(changes).where(own, changes.c.number.between(start, start + starts.step - 1))
        lot = [decode_change(row) for row in db.execute(query.order_by(changes.c.number))]
        yield [Change(c.table, c.after, c.before) for c in reversed(lot)] if undoing else lot
