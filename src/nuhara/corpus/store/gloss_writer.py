"""Storing what people say that words mean where they stand."""

from collections.abc import Iterable
from dataclasses import asdict

from nuhara.corpus.records import WordGloss
from nuhara.corpus.store.journal import Gesture, Key
from nuhara.corpus.store.rows import Row
from nuhara.corpus.store.tables.dictionary import word_glosses


def put_glosses(gesture: Gesture, glosses: Iterable[tuple[int, str, WordGloss | None]]) -> None:
    """Each comes with its word's id and its author. None removes it."""
    rows: dict[Key, Row | None] = {}
    for word_id, author, gloss in glosses:
        own = {"word_id": word_id, "author": author, "made_at": gesture.made_at}
        rows[word_id, author] = asdict(gloss) | own if gloss else None
    gesture.set_rows(word_glosses, rows)
