"""Loading translations, and finding the words that each one covers."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.store.texts import sentence_of, sentences_after
from nuhara.corpus.verse import is_verse, line_at


class TextTranslations:
    """All those of one text, by the positions of their words."""

    def __init__(self, db: Connection, text_id: int) -> None:
        query = (
            select(words.c.position, translations.c.text)
            .join_from(translations, words, words.c.id == translations.c.word_id)
            .where(translations.c.text_id == text_id)
        )
        rows = sorted(map(tuple, db.execute(query)))
        self._positions = [position for position, _ in rows]
        self._texts = [text for _, text in rows]

    def __bool__(self) -> bool:
        return bool(self._texts)

    def between(self, first: int, last: int) -> str:
        """Of the line whose first and last words have those positions."""
        start, stop = (bisect_left(self._positions, at) for at in (first, last + 1))
        return " ".join(self._texts[start:stop])


def line_around(db: Connection, word_id: int) -> Sequence[Any]:
    """The rows of the word's line of verse, or else of its sentence. None if it is gone.

    Each has the word's `id` and `text_id`, and its part of the `translation`.
    """
    if (head := sentence_of(db, word_id)) is None:
        return ()
    inside = [words.c.text_id == head.text_id, words.c.position >= head.position]
    for following in sentences_after(db, head.text_id, head.position, 1):
        inside.append(words.c.position < following.position)
    query = (
        select(*words.c["id", "text_id", "form", "after", "ref"])
        .add_columns(translations.c.text.label("translation"))
        .outerjoin(translations, translations.c.word_id == words.c.id)
        .where(*inside)
        .order_by(words.c.position, words.c.id)
    )
    rows: Sequence[Any] = db.execute(query).all()
    if not is_verse(rows):
        return rows
    line = line_at(rows, [row.id for row in rows].index(word_id))
    return rows[line.start : line.stop]
