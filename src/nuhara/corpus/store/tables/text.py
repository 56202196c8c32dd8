"""Texts, their sentences and their words."""

from sqlalchemy import BigInteger, Column, Float, Index, Integer, LargeBinary, Table, Text

from nuhara.corpus.store.tables import Id, metadata

# A text is loaded in short transactions and shown by one last change, so a crash shows no half.
LOADING, PRESENT, REMOVED = "loading", "present", "removed"

POSITION_STEP = 1 << 24
"""The gap between imported words, which leaves room to insert others."""

texts = Table(
    "texts",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("title", Text, nullable=False),
    Column("before", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("weight", Float, nullable=False),
    Column("added_at", BigInteger, nullable=False),
)

sources = Table(
    "sources",
    metadata,
    Column("text_id", Id, primary_key=True, autoincrement=False),
    Column("format", Text, nullable=False),
    Column("compressed", LargeBinary, nullable=False),
    # The author, date, source edition and licence that the file gave, as JSON.
    Column("header", Text, nullable=False, server_default=""),
)

# Derived from `words`, so that listing texts takes no longer as they grow.
text_sizes = Table(
    "text_sizes",
    metadata,
    Column("text_id", Id, primary_key=True, autoincrement=False),
    Column("words", Integer, nullable=False),
)

# A sentence runs from its position to the next one's, so a split or a join changes one row.
sentences = Table(
    "sentences",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("text_id", Id, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("label", Text, nullable=False),
    Index(None, "text_id", "position"),
    Index(None, "label"),
)

words = Table(
    "words",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("text_id", Id, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("form", Text, nullable=False),
    Column("after", Text, nullable=False),
    Column("ref", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("spelling", Text, nullable=False),
    # Its cells in a word table's own columns, as JSON.
    Column("extra", Text, nullable=False, default=""),
    Index(None, "text_id", "position"),
    info={"word": "id"},
)
