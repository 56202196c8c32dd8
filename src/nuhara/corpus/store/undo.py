"""Each author's stack of gestures to undo and redo, which outlives the program."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, true

from nuhara.corpus.store.tables.history import changes, gestures, undo_steps


class Step(NamedTuple):
    depth: int
    gesture_id: int
    label: str
    focus: int | None
    kind: str
    made_at: int


_MERGE = 0
"""In the place of a gesture's id: the author's steps end at a merge."""

# Built once, since every keystroke that changes anything runs them.
_OWN = undo_steps.c.author == bindparam("whose")
_DROP_UNDONE = undo_steps.delete().where(_OWN, undo_steps.c.undone == true())
_DEPTH = select(func.max(undo_steps.c.depth)).where(_OWN)
_PUSH = undo_steps.insert()


def push_step(db: Connection, author: str, gesture_id: int) -> None:
    db.execute(_DROP_UNDONE, {"whose": author})
    depth = (db.scalar(_DEPTH, {"whose": author}) or 0) + 1
    db.execute(_PUSH, {"author": author, "depth": depth, "gesture_id": gesture_id, "undone": False})


def end_at_merge(db: Connection, author: str) -> None:
    """A merge cannot be undone, and the steps before it knew nothing of the merged work."""
    drop_steps(db, author)
    push_step(db, author, _MERGE)


def ends_at_merge(db: Connection, author: str) -> bool:
    query = select(undo_steps.c.depth).where(_OWN, undo_steps.c.gesture_id == _MERGE)
    return db.scalar(query, {"whose": author}) is not None


def top_step(db: Connection, author: str, *, undone: bool) -> Step | None:
    """The step that undo would take, or with `undone`, the one that redo would."""
    depth = undo_steps.c.depth
    query = (
        select(depth, *gestures.c["id", "label", "word_id", "kind", "made_at"])
        .join(gestures, gestures.c.id == undo_steps.c.gesture_id)
        .where(undo_steps.c.author == author, undo_steps.c.undone == undone)
        .order_by(depth.asc() if undone else depth.desc())
    )
    row = db.execute(query.limit(1)).first()
    return None if row is None else Step(*row)


def size_of(db: Connection, step: Step) -> int:
    """How many rows it changes."""
    last = select(func.max(changes.c.number)).where(changes.c.gesture_id == step.gesture_id)
    return (db.scalar(last) or 0) + 1


def mark_step(db: Connection, author: str, step: Step, *, undone: bool) -> None:
    where = (undo_steps.c.author == author, undo_steps.c.depth == step.depth)
    db.execute(undo_steps.update().where(*where).values(undone=undone))


def drop_steps(db: Connection, author: str, step: Step | None = None) -> None:
    """One step, or all of the author's."""
    which = [] if step is None else [undo_steps.c.depth == step.depth]
    db.execute(undo_steps.delete().where(undo_steps.c.author == author, *which))
