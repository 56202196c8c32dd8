"""What the machine suggests and what people decide. The two never share a table."""

from sqlalchemy import BigInteger, Boolean, Column, Float, Index, Integer, Table, Text

from nuhara.corpus.store.tables import Id, metadata
from nuhara.corpus.store.tables.text import words

# Each distinct analysis stands once, as JSON, under an id derived from it.
analyses = Table(
    "analyses",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("content", Text, nullable=False),
)

suggestions = Table(
    "suggestions",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("analysis_id", Id, nullable=False),
    Column("confidence", Float),
    Column("model", Text, nullable=False),
    Column("guessed", Boolean, nullable=False),
    Column("length", Integer, nullable=False),
)

annotations = Table(
    "annotations",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("author", Text, primary_key=True),
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("analysis_id", Id, nullable=False),
    Column("status", Text, nullable=False),
    Column("fixed", Text, nullable=False),
    Column("length", Integer, nullable=False),
    Column("entry", Text, nullable=False),
    Column("shown_id", Id),
    Column("model", Text, nullable=False),
    Column("confidence", Float),
    Column("review", Boolean, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    # Copied from the word, so that progress and precedents each read one index.
    Column("text_id", Id, nullable=False),
    Column("spelling", Text, nullable=False),
    # The word as it was written then, so that an edit flags analyses without touching their rows.
    Column("form", Text, nullable=False),
    Index(None, "text_id", "author", "slot", "status"),
    Index(None, "spelling", "author", "made_at"),
    info={"word": "word_id"},
)

NEEDS_REVIEW = annotations.c.review | (annotations.c.form != words.c.form)
"""For queries that join `annotations` to `words`."""

# Suggestions have no journal, so a changed stamp is how the search index hears of new ones.
stamps = Table(
    "stamps",
    metadata,
    Column("block", Id, primary_key=True, autoincrement=False),
    Column("stamp", Integer, nullable=False),
    info={"derived": True},
)

commits = Table(
    "commits",
    metadata,
    Column("sentence_id", Id, primary_key=True, autoincrement=False),
    Column("author", Text, primary_key=True),
    Column("made_at", BigInteger, nullable=False),
)
