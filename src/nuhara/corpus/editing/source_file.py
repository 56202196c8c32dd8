"""The file that a text came from, and replacing it by a later one."""

import base64
import zlib
from collections.abc import Sequence

from sqlalchemy import Connection, select

from nuhara.corpus.document import Document, Metadata, Word
from nuhara.corpus.editing.text_metadata import adopt_metadata
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.tables.editing import editions
from nuhara.corpus.store.tables.text import sources, texts, words

WITH_MARKUP = "tei"


def load_source(db: Connection, text_id: int) -> tuple[str, bytes]:
    """Its format and its content."""
    if edition := db.execute(select(editions).where(editions.c.text_id == text_id)).first():
        return edition.format, zlib.decompress(base64.b64decode(edition.source))
    source = db.execute(select(sources).where(sources.c.text_id == text_id)).one()
    return source.format, zlib.decompress(source.compressed)


def put_source(gesture: Gesture, text_id: int, document: Document) -> None:
    from nuhara.corpus.formats.tei.header import source_metadata

    kind, former = load_source(gesture.db, text_id)
    header = source_metadata(former) if kind == WITH_MARKUP else Metadata()
    adopt_metadata(gesture, text_id, document.metadata, header)
    source = base64.b64encode(zlib.compress(document.source)).decode()
    gesture.put(
        editions, [{"text_id": text_id, "format": document.source_format, "source": source}]
    )
    gesture.update(texts, (text_id,), before=document.before)


def adopt_markup(
    gesture: Gesture, text_id: int, document: Document, identified: Sequence[tuple[int, Word]]
) -> None:
    """Give a text that came without markup its TEI edition, if that has just the same words."""
    if document.source_format != WITH_MARKUP or any(word.labels for _, word in identified):
        return
    if load_source(gesture.db, text_id)[0] == WITH_MARKUP:
        return
    query = select(words).where(words.c.text_id == text_id).order_by(words.c.position)
    rows = gesture.db.execute(query).mappings().all()
    if [(row["id"], row["form"]) for row in rows] == [(key, w.form) for key, w in identified]:
        placed = [
            {**row, "after": word.after, "ref": word.ref, "place": word.place}
            for row, (_, word) in zip(rows, identified, strict=True)
        ]
        gesture.put(words, placed)
        put_source(gesture, text_id, document)
