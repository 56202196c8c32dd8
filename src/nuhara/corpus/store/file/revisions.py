"""Version vectors, which tell whether one state of a project includes all of another."""

import sqlite3
from collections.abc import Mapping
from typing import TypeAlias

from sqlalchemy import Connection, select

from nuhara.corpus.store.rows import upsert
from nuhara.corpus.store.tables.history import revisions

Revision: TypeAlias = Mapping[str, int]
"""For each working copy's id, how many of its transactions the state includes."""

UNITED = "revisions united"
"""In a connection's `info`. A merge that counted as a write of its own would have two computers
that share a synced file answer each other without end."""


def includes(revision: Revision, other: Revision) -> bool:
    return all(revision.get(copy_id, 0) >= writes for copy_id, writes in other.items())


def read_revision(db: sqlite3.Connection) -> Revision:
    """Empty in format 1."""
    if not has_table(db, revisions.name):
        return {}
    return {str(key): writes for key, writes in db.execute("SELECT copy_id, writes FROM revisions")}


def has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchall())


def count_write(db: Connection, copy_id: int) -> None:
    db.exec_driver_sql(
        "INSERT INTO revisions VALUES (?, 1) "
        "ON CONFLICT (copy_id) DO UPDATE SET writes = writes + 1",
        (copy_id,),
    )


def unite_revisions(db: Connection, other: Connection) -> None:
    """Record that `db` now has all that `other` has."""
    if db.dialect.name == other.dialect.name == "sqlite":
        include_revision(db, {str(key): writes for key, writes in other.execute(select(revisions))})


def include_revision(db: Connection, revision: Revision) -> None:
    own = {str(key): writes for key, writes in db.execute(select(revisions))}
    newer = [
        {"copy_id": int(key), "writes": writes}
        for key, writes in revision.items()
        if writes > own.get(key, 0)
    ]
    upsert(db, revisions, newer)
    if newer:
        db.info[UNITED] = True
