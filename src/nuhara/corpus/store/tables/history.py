"""The record of what happened: the journal of changes, the event log, and settings."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from nuhara.corpus.store.tables import Id, metadata

# Append-only. Undoing is a gesture of its own, so history and merges see it like any other.
# Only a merge's own repair is ever withdrawn, while no edit has built on it.
gestures = Table(
    "gestures",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("author", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False, index=True),
    Column("word_id", Id),
    Column("kind", Text, nullable=False, server_default=""),
)

# One row of any table, as JSON, before and after a gesture. NULL means that it did not exist.
changes = Table(
    "changes",
    metadata,
    Column("gesture_id", Id, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("table_name", Text, nullable=False),
    Column("word_id", Id, index=True),
    Column("before", Text),
    Column("after", Text),
)

undo_steps = Table(
    "undo_steps",
    metadata,
    Column("author", Text, primary_key=True),
    Column("depth", Integer, primary_key=True, autoincrement=False),
    Column("gesture_id", Id, nullable=False),
    Column("undone", Boolean, nullable=False),
    Index(None, "author", "undone", "depth"),
)

# Monotonic times compare only within one sitting: one run of the program for one person.
events = Table(
    "events",
    metadata,
    Column("sitting", Id, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("author", Text, nullable=False, index=True),
    Column("monotonic_ns", BigInteger, nullable=False),
    Column("wall_ns", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("sentence_id", Id),
    Column("word_id", Id),
    Column("field", Text, nullable=False),
    Column("detail", Text, nullable=False),
)

# The author is "" for a setting of the whole project.
settings = Table(
    "settings",
    metadata,
    Column("author", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# How many transactions of each working copy this state includes: a version vector.
revisions = Table(
    "revisions",
    metadata,
    Column("copy_id", Id, primary_key=True, autoincrement=False),
    Column("writes", BigInteger, nullable=False),
    info={"derived": True},
)

format_version = Table("alembic_version", metadata, Column("version_num", Text, primary_key=True))
