"""The translations of sentences and of lines of verse."""

from sqlalchemy import Column, Index, Table, Text

from nuhara.corpus.store.tables import Id, metadata

# A line's translation is all that its words hold, so splitting or joining sentences changes no row.
# A text has one translation, which is everyone's. The history says who wrote each part.
translations = Table(
    "translations",
    metadata,
    Column("word_id", Id, primary_key=True, autoincrement=False),
    Column("text_id", Id, nullable=False),
    Column("text", Text, nullable=False),
    Index(None, "text_id"),
    info={"word": "word_id"},
)
