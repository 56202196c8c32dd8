"""Who is to do which text, and where merged copies disagree."""

from sqlalchemy import Boolean, Column, Integer, Table, Text

from nuhara.corpus.store.tables import Id, metadata

assignments = Table(
    "assignments",
    metadata,
    Column("text_id", Id, primary_key=True, autoincrement=False),
    Column("person", Text, primary_key=True),
    Column("blind", Boolean, nullable=False),
)

# Rows that copies changed apart from each other. Each merge finds them anew in the journal.
forks = Table(
    "forks",
    metadata,
    Column("table_name", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("word_id", Id),
    info={"derived": True},
)

# The changes that lost when a person decided a conflict, and removals of texts that were in use.
overruled = Table(
    "overruled",
    metadata,
    Column("gesture_id", Id, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
)
