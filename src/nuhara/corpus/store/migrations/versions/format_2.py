"""The second format. On a server, `versions.upgrade` also installs its rules."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Text

from nuhara.corpus.store.tables import Id

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _add_gesture_kinds()
    _add_word_vowels()
    _add_word_glosses()
    _add_translations()
    op.create_table(
        "revisions",
        Column("copy_id", Id, primary_key=True, autoincrement=False),
        Column("writes", BigInteger, nullable=False),
    )


def _add_word_glosses() -> None:
    op.create_table(
        "word_glosses",
        Column("word_id", Id, primary_key=True, autoincrement=False),
        Column("author", Text, primary_key=True),
        Column("text", Text, nullable=False),
        Column("headword", Text, nullable=False),
        Column("entry", Text, nullable=False),
        Column("conjugation", Text, nullable=False),
        Column("typed", Boolean, nullable=False),
        Column("made_at", BigInteger, nullable=False),
    )


def _add_word_vowels() -> None:
    op.create_table(
        "word_vowels",
        Column("word_id", Id, primary_key=True, autoincrement=False),
        Column("author", Text, primary_key=True),
        Column("form", Text, nullable=False),
        Column("made_at", BigInteger, nullable=False),
    )


def _add_gesture_kinds() -> None:
    """Format 1 told them apart only by their labels."""
    op.add_column("gestures", Column("kind", Text, nullable=False, server_default=""))
    op.execute("UPDATE gestures SET kind = 'fitting' WHERE label = 'Fit merged edits together'")
    op.execute(
        "UPDATE gestures SET kind = 'choice' "
        "WHERE label IN ('Choose inserted words', 'Redo: Choose inserted words')"
    )


def _add_translations() -> None:
    op.create_table(
        "translations",
        Column("word_id", Id, primary_key=True, autoincrement=False),
        Column("text_id", Id, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_index("translations_by_text_id", "translations", ["text_id"])
