"""Finding out what has changed in a project since the index last read it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from nuhara.corpus.store.change_markers import EVERYTHING
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.annotation import annotations, stamps
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import sentences, words


@dataclass
class Checkpoint:
    """What the index had read when it was last brought up to date."""

    gestures: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    """Their ids, with the latest last."""
    stamps: NDArray[np.int64] = field(default_factory=lambda: np.zeros((0, 2), np.int64))


@dataclass
class PendingChanges:
    seen: Checkpoint
    """What the index will have seen once it has read all this again."""
    everything: bool = False
    text_ids: set[int] = field(default_factory=set)
    word_ids: set[int] = field(default_factory=set)
    blocks: set[int] = field(default_factory=set)


def find_changes(db: Connection, seen: Checkpoint, *, has_words: bool) -> PendingChanges:
    known, new = _gestures(db, seen.gestures)
    pending = PendingChanges(Checkpoint(known, _stamps(db, seen.stamps)))
    if pending.seen.stamps is not seen.stamps:
        before, now = (set(map(tuple, each.stamps.tolist())) for each in (seen, pending.seen))
        blocks = {block for block, _ in before ^ now}
        pending.blocks = {block for block in blocks if block >= EVERYTHING}
        pending.text_ids = {-block for block in blocks - pending.blocks}
    # Gestures vanish when a backup takes the project's place.
    has_lost = len(known) != len(seen.gestures) + len(new)
    pending.everything = has_lost or EVERYTHING in pending.blocks or not has_words
    if not pending.everything:
        _read_changes(db, new, pending)
    return pending


def _gestures(db: Connection, seen: NDArray[np.int64]) -> tuple[NDArray[np.int64], list[int]]:
    """All of them, and the new ones."""
    in_order = select(gestures.c.id).order_by(gestures.c.made_at)
    if len(seen):
        last = select(gestures.c.made_at).where(gestures.c.id == int(seen[-1])).scalar_subquery()
        since = list(db.scalars(in_order.where(gestures.c.made_at >= last)))
        total = db.scalar(select(func.count()).select_from(gestures))
        if since[:1] == [seen[-1]] and total == len(seen) + len(since) - 1:
            return np.append(seen[:-1], since), since[1:]
    # Merges, and colleagues on a server, add gestures that are older than the latest.
    known = np.array(db.scalars(in_order).all(), np.int64)
    return known, np.setdiff1d(known, seen).tolist()


def _stamps(db: Connection, seen: NDArray[np.int64]) -> NDArray[np.int64]:
    if db.scalar(select(func.coalesce(func.sum(stamps.c.stamp), 0))) == seen[:, 1].sum():
        return seen
    return np.array(list(map(tuple, db.execute(select(stamps)))), np.int64).reshape(-1, 2)


def _read_changes(db: Connection, gesture_ids: Sequence[int], pending: PendingChanges) -> None:
    for batch in batches(gesture_ids):
        theirs = changes.c.gesture_id.in_(batch)
        judged = select(changes.c.word_id).where(theirs, changes.c.table_name == annotations.name)
        pending.word_ids.update(db.scalars(judged))
        reshaped = select(func.coalesce(changes.c.after, changes.c.before)).where(
            theirs, changes.c.table_name.in_([words.name, sentences.name])
        )
        pending.text_ids.update(json.loads(row)["text_id"] for row in db.scalars(reshaped))
