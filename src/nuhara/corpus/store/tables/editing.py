"""What people say about words beside analysing them, and the editions that replace a source."""

from sqlalchemy import BigInteger, Column, Table, Text

from nuhara.corpus.store.tables import Id, metadata

notes = Table(
    "notes",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("author", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    info={"word": "word_id"},
)

doubts = Table(
    "doubts",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("author", Text, primary_key=True),
    info={"word": "word_id"},
)

# The whole word as a person points it, or writes it out if it is abbreviated. It lapses if the
# word's letters are edited.
word_vowels = Table(
    "word_vowels",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("author", Text, primary_key=True),
    Column("form", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    info={"word": "word_id"},
)

# That a word is foreign or illegible is a fact of the text, so like its letters it has no author.
word_flags = Table(
    "word_flags",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("flag", Text, primary_key=True),
    info={"word": "word_id"},
)

# Stands in for the text's row in `sources`. The source is in base 64, so that undo can restore it.
editions = Table(
    "editions",
    metadata,
    Column("text_id", Id, primary_key=True, autoincrement=False),
    Column("format", Text, nullable=False),
    Column("source", Text, nullable=False),
)

# Each stands in for one value in the header of the text's row in `sources`.
metadata_edits = Table(
    "metadata_edits",
    metadata,
    Column("text_id", Id, primary_key=True, autoincrement=False),
    Column("field", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# The edition's variants and notes on a word, between blank lines. They are no annotator's.
apparatus = Table(
    "apparatus",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("text", Text, nullable=False),
    info={"word": "word_id"},
)
