"""What a text's words were before people respelt them."""

from itertools import groupby

from sqlalchemy import Connection, exists, or_, select

from nuhara.corpus.store.journal import decode_change
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import words


def source_spellings(db: Connection, text_id: int) -> dict[int, str]:
    """By word. Dividing or joining words emends nothing, and nor does a corrected edition."""
    sibling = changes.alias()
    divides = exists().where(
        sibling.c.gesture_id == changes.c.gesture_id,
        sibling.c.table_name == words.name,
        or_(sibling.c.before.is_(None), sibling.c.after.is_(None)),
    )
    query = (
        select(changes, words.c.form, or_(gestures.c.word_id.is_(None), divides).label("resets"))
        .join_from(words, changes, changes.c.word_id == words.c.id)
        .join(gestures, gestures.c.id == changes.c.gesture_id)
        .where(words.c.text_id == text_id, changes.c.table_name == words.name)
        .order_by(words.c.id, gestures.c.made_at)
    )
    spellings = {}
    for (word_id, form), rows in groupby(db.execute(query), lambda row: (row.word_id, row.form)):
        first = ""
        for row in rows:
            _, before, after = decode_change(row)
            if before and after and before["form"] != after["form"]:
                first = "" if row.resets else first or before["form"]
        if first and first != form:
            spellings[word_id] = first
    return spellings
