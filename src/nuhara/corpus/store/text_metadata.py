"""Each text's author, date, source edition and licence: as imported, and then as people edit it."""

import json

from sqlalchemy import Connection, select

from nuhara.corpus.document import Metadata
from nuhara.corpus.store.tables.editing import metadata_edits
from nuhara.corpus.store.tables.text import sources


def encode_metadata(metadata: Metadata) -> str:
    given = {name: value for name, value in metadata._asdict().items() if value}
    return json.dumps(given, ensure_ascii=False) if given else ""


def metadata_by_text(db: Connection, text_id: int | None = None) -> dict[int, Metadata]:
    """Of that text, or of all."""
    imported, edited = select(sources.c.text_id, sources.c.header), select(metadata_edits)
    if text_id is not None:
        imported = imported.where(sources.c.text_id == text_id)
        edited = edited.where(metadata_edits.c.text_id == text_id)
    values = {key: json.loads(header or "{}") for key, header in db.execute(imported)}
    for key, name, value in db.execute(edited):
        values.setdefault(key, {})[name] = value
    return {
        key: Metadata(*(given.get(name, "") for name in Metadata._fields))
        for key, given in values.items()
    }


def load_metadata(db: Connection, text_id: int) -> Metadata:
    return metadata_by_text(db, text_id).get(text_id, Metadata())
