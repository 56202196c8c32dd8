"""Every wording that a text's sentences have had, since a file may be older than an edit."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, select

from nuhara.corpus.store.journal import Change, decode_change
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import sentences, words

Wording = tuple[tuple[int, str], ...]
"""A sentence's words, as their ids and forms."""
Edits = list[list[Change]]
"""Each gesture's changes to words and sentences, the latest first."""

_Placed = tuple[int, int, str]
"""A position, an id, and a word's form or a sentence's label."""


def edits_by_text(db: Connection) -> dict[int, Edits]:
    query = (
        select(changes)
        .join(gestures, gestures.c.id == changes.c.gesture_id)
        .where(changes.c.table_name.in_([words.name, sentences.name]))
        .order_by(gestures.c.made_at.desc(), gestures.c.id.desc(), changes.c.number.desc())
    )
    edits: dict[int, Edits] = defaultdict(list)
    for _, rows in groupby(db.execute(query), lambda row: row.gesture_id):
        for text_id, run in groupby(map(decode_change, rows), lambda each: each.row["text_id"]):
            edits[text_id].append(list(run))
    return edits


class TextHistory:
    def __init__(self, db: Connection, text_id: int, edits: Edits) -> None:
        self._words = _Ordered(db, words, "form", text_id)
        self._heads = _Ordered(db, sentences, "label", text_id)
        self.present: Wording = tuple((key, form) for _, key, form in self._words.rows)
        """The whole text as it now is."""
        self.by_label: dict[str, dict[Wording, None]] = defaultdict(dict)
        """The wordings of the sentences with each label, the latest first."""
        self._note(range(len(self._heads.rows)))
        for gesture in edits:
            self._take_back(gesture)

    def _take_back(self, gesture: Sequence[Change]) -> None:
        touched = [
            position
            for change in gesture
            for position in (self._words if change.table is words else self._heads).undo(change)
        ]
        following = {bisect_left(self._heads.rows, (position + 1,)) for position in touched}
        # A sentence break also changes the sentence before it.
        self._note({at - back for at in following for back in (1, 2) if at >= back})

    def _note(self, numbers: Iterable[int]) -> None:
        heads, rows = self._heads.rows, self._words.rows
        for number in numbers:
            start, *stop = (bisect_left(rows, head[:1]) for head in heads[number : number + 2])
            inside = rows[start : stop[0] if stop else None]
            self.by_label[heads[number][2]].setdefault(tuple(row[1:] for row in inside))


class _Ordered:
    """A text's words or sentences, as the journal is run backwards."""

    def __init__(self, db: Connection, table: Any, column: str, text_id: int) -> None:
        self._column = column
        query = select(*table.c["position", "id", column]).where(table.c.text_id == text_id)
        self.rows: list[_Placed] = sorted((row[0], row[1], row[2]) for row in db.execute(query))
        self._by_id = {row[1]: row for row in self.rows}

    def undo(self, change: Change) -> list[int]:
        """Returns the positions that it touched."""
        key, before = change.row["id"], change.before
        touched = []
        if present := self._by_id.pop(key, None):
            del self.rows[bisect_left(self.rows, present)]
            touched.append(present[0])
        if before:
            self._by_id[key] = (before["position"], key, before[self._column])
            insort(self.rows, self._by_id[key])
            touched.append(before["position"])
        return touched
