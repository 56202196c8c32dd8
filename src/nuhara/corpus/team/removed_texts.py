"""Keeping a text that one copy removed while work on it went on in another."""

from sqlalchemy import Connection, select

from nuhara.corpus.store.journal import Gesture, GestureKind
from nuhara.corpus.store.row_history import JournalRecord, RowHistory, row_histories
from nuhara.corpus.store.rows import Row, batches
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.team import overruled
from nuhara.corpus.store.tables.text import PRESENT, texts, words


def uninformed_removals(removing: Connection, working: Connection) -> list[Row]:
    """Rows for `overruled`: one copy's removals of texts on which the other has unshared work."""
    made = select(gestures.c.id).where(gestures.c.kind != GestureKind.REPAIR.value)
    here, there = (set(db.scalars(made)) for db in (removing, working))
    removals = [
        record
        for history in row_histories(removing, changes.c.table_name == texts.name)
        for record in history.edits
        if _is_removal(record) and record.gesture_id not in there
    ]
    in_use = _texts_worked_on(working, there - here) if removals else set()
    return [
        {"gesture_id": record.gesture_id, "number": record.number}
        for record in removals
        if record.change.row["id"] in in_use
    ]


def _is_removal(record: JournalRecord) -> bool:
    return bool(record.change.row["state"] != PRESENT)


def _texts_worked_on(db: Connection, gesture_ids: set[int]) -> set[int]:
    touched = select(changes.c.word_id).distinct()
    word_ids = {
        word_id
        for batch in batches(gesture_ids)
        for word_id in db.scalars(touched.where(changes.c.gesture_id.in_(batch)))
    }
    found: set[int] = set()
    for batch in batches(word_ids - {None}):
        found.update(db.scalars(select(words.c.text_id).where(words.c.id.in_(batch)).distinct()))
        edited = row_histories(db, changes.c.word_id.in_(batch), changes.c.table_name == words.name)
        found.update(history.records[0].change.row["text_id"] for history in edited)
    return found


def keep_text(gesture: Gesture, history: RowHistory) -> None:
    """Make the text's row what it is without the removals that were overruled."""
    for record in reversed(history.edits):
        own = (overruled.c.gesture_id == record.gesture_id, overruled.c.number == record.number)
        if not (_is_removal(record) and gesture.db.execute(select(overruled).where(*own)).first()):
            if record.change.after != history.latest:
                gesture.put(texts, [record.change.row])
            return
