"""The second format. On a server, `versions.upgrade` also installs its rules."""

import zlib
from contextlib import suppress

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Text, text

from nuhara.corpus.formats.tei.header import source_metadata
from nuhara.corpus.store.tables import Id
from nuhara.corpus.store.text_metadata import encode_metadata
from nuhara.errors import NuharaError

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _add_gesture_kinds()
    _add_word_vowels()
    _add_word_glosses()
    _add_translations()
    _add_apparatus_and_metadata()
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


def _add_apparatus_and_metadata() -> None:
    op.create_table(
        "apparatus",
        Column("word_id", Id, primary_key=True, autoincrement=False),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "metadata_edits",
        Column("text_id", Id, primary_key=True, autoincrement=False),
        Column("field", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.add_column("sources", Column("header", Text, nullable=False, server_default=""))
    db = op.get_bind()
    for key in db.scalars(text("SELECT text_id FROM sources WHERE format = 'tei'")).all():
        source = db.scalar(
            text("SELECT compressed FROM sources WHERE text_id = :key"), {"key": key}
        )
        # A damaged source must not keep the project from opening.
        with suppress(zlib.error, NuharaError):
            header = encode_metadata(source_metadata(zlib.decompress(source)))
            update = text("UPDATE sources SET header = :header WHERE text_id = :key")
            db.execute(update, {"header": header, "key": key})
