"""What people have written in the dictionary. Other entries follow from the analyses and SEDRA."""

from sqlalchemy import BigInteger, Boolean, Column, Table, Text

from nuhara.corpus.store.tables import Id, metadata

entries = Table(
    "entries",
    metadata,
    Column("headword", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("vocalised", Text, nullable=False),
    Column("root", Text, nullable=False),
    Column("category", Text, nullable=False),
    Column("glosses", Text, nullable=False),
    Column("note", Text, nullable=False),
)

# A pointer, because colleagues' analyses go on naming an entry after it has been merged.
merged_entries = Table(
    "merged_entries",
    metadata,
    Column("headword", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("into_headword", Text, nullable=False),
    Column("into_key", Text, nullable=False),
)

# What a person says that one word means where it stands.
word_glosses = Table(
    "word_glosses",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("author", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("headword", Text, nullable=False),
    Column("entry", Text, nullable=False),
    Column("conjugation", Text, nullable=False),
    Column("typed", Boolean, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    info={"word": "word_id"},
)
