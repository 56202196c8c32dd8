"""The repair that ends a merge, which depends only on which edits there are.

A repair is provisional until someone edits on top of it. Till then it stays in its own copy,
and the next merge withdraws it and works it out again from all the edits. Were it kept, it would
record the order in which the copies happened to be merged.
"""

import json
from collections.abc import Collection, Sequence
from typing import TypeAlias

from sqlalchemy import Connection, Table, select

from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.journal import (
    Change,
    Gesture,
    GestureKind,
    Key,
    changes_of,
    decode_change,
    key_of,
    write_rows,
)
from nuhara.corpus.store.row_history import RowHistory
from nuhara.corpus.store.rows import Row
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import sentences, texts, words
from nuhara.corpus.team.conflicts import reopen_crossed_decisions
from nuhara.corpus.team.merge_repair import repair_text
from nuhara.corpus.team.removed_texts import keep_text

Repairs: TypeAlias = dict[int, list[Change]]
"""Each one's changes by its id, the latest first."""

LAYOUT = (words, sentences)
IS_REPAIR = gestures.c.kind == GestureKind.REPAIR.value


def provisional_repairs(db: Connection) -> Repairs:
    query = select(gestures.c.id, gestures.c.made_at).where(IS_REPAIR)
    repairs = db.execute(query.order_by(gestures.c.made_at.desc(), gestures.c.id.desc())).all()
    made = ((key, made_at, changes_of(db, key)) for key, made_at in repairs)
    return {key: each for key, made_at, each in made if not _is_built_on(db, made_at, each)}


def _is_built_on(db: Connection, made_at: int, repaired: Sequence[Change]) -> bool:
    """Someone has since changed the words or sentences of its text, or another of its rows."""
    places = set(map(_place, repaired))
    names = {change.table.name for change in repaired} | {table.name for table in LAYOUT}
    later = select(gestures.c.id).where(gestures.c.made_at > made_at, ~IS_REPAIR)
    query = select(changes).where(changes.c.gesture_id.in_(later), changes.c.table_name.in_(names))
    with db.execute(query) as rows:
        return any(_place(decode_change(row)) in places for row in rows)


def _place(change: Change) -> int | tuple[Table, Key]:
    if change.table in LAYOUT:
        return int(change.row["text_id"])
    return change.table, key_of(change.table, change.row)


def withdraw_repairs(db: Connection, repairs: Repairs) -> set[int]:
    """Returns the texts that they had changed."""
    text_ids = {c.row["text_id"] for made in repairs.values() for c in made if c.table in LAYOUT}
    restore_rows(db, repairs, text_ids)
    db.execute(changes.delete().where(changes.c.gesture_id.in_(repairs)))
    db.execute(gestures.delete().where(gestures.c.id.in_(repairs)))
    return text_ids


def restore_rows(db: Connection, repairs: Repairs, text_ids: Collection[int]) -> None:
    """Make those texts' words and sentences as they were. Other rows follow their own histories."""
    for change in (each for made in repairs.values() for each in reversed(made)):
        if change.table in LAYOUT and change.row["text_id"] in text_ids:
            write_rows(db, change.table, {key_of(change.table, change.row): change.before})


def newly_repaired(db: Connection, known: Repairs) -> list[int]:
    """The words at the places that are now repaired otherwise than they were by `known`."""
    found: list[int] = []
    former = {_summary(change) for made in known.values() for change in made}
    for change in (each for made in provisional_repairs(db).values() for each in made):
        if change.table in LAYOUT and _summary(change) not in former:
            own = select(words.c.id).where(words.c.text_id == change.row["text_id"])
            place = words.c.position
            if change.table is words:
                found += db.scalars(own.where(place.in_([r["position"] for r in change[1:] if r])))
            else:
                following = own.where(place >= change.row["position"]).order_by(place)
                found += db.scalars(following.limit(1))
    return found


def _summary(change: Change) -> str:
    return json.dumps([change.table.name, change.before, change.after], sort_keys=True)


def repair_again(
    db: Connection, author: str, text_id: int, histories: Sequence[RowHistory]
) -> None:
    """`histories` are those of the text, its words and its sentences."""
    gesture = Gesture(db, author, "Fit merged edits together", kind=GestureKind.REPAIR)
    for table in LAYOUT:
        own = (each for each in sorted(histories, key=lambda h: h.key) if each.table is table)
        gesture.set_rows(table, {h.key: row for h in own if (row := _combined(h)) != h.latest})
    for history in (each for each in histories if each.table is texts):
        keep_text(gesture, history)
    reopen_crossed_decisions(gesture, {each.key[0] for each in histories if each.table is words})
    repair_text(gesture, text_id, histories)
    if gesture.changes:
        # Every copy that has these edits makes the very same gesture.
        if all(change.table in (*LAYOUT, texts) for change in gesture.changes):
            gesture.made_at = max((each.records[-1].made_at for each in histories), default=0) + 1
        gesture.id = content_id(f"{gesture.made_at} {list(map(_summary, gesture.changes))}")
        gesture.record()


def _combined(history: RowHistory) -> Row | None:
    """One copy may have moved a word or a sentence that another changed or deleted."""
    row, position = history.records[0].change.before, None
    for record in history.records:
        _, before, after = record.change
        if after and after["position"] != (before or {}).get("position"):
            position = after["position"]
        is_repaired = before and after and record.kind is GestureKind.REPAIR
        if not (record.change.is_move or is_repaired):
            row = after
    return row if row is None or position is None else {**row, "position": position}
