"""Storing an edition's variants and notes with their words."""

from collections.abc import Iterable, Mapping

from nuhara.corpus.document import Word
from nuhara.corpus.store.journal import Gesture, current_rows
from nuhara.corpus.store.tables.editing import apparatus
from nuhara.corpus.store.tables.text import words

SEPARATOR = "\n\n"


def add_apparatus(gesture: Gesture, identified: Iterable[tuple[int, Word]]) -> None:
    """For the words that still exist and have none yet."""
    given = {(key,): word.apparatus for key, word in identified if word.apparatus}
    if given:
        present, known = (
            current_rows(gesture.db, each, list(given)) for each in (words, apparatus)
        )
        set_apparatus(gesture, {key[0]: given[key] for key in present if key not in known})


def set_apparatus(gesture: Gesture, by_word: Mapping[int, tuple[str, ...]]) -> None:
    rows = {
        (key,): {"word_id": key, "text": SEPARATOR.join(said).replace("\0", "")} if said else None
        for key, said in by_word.items()
    }
    gesture.set_rows(apparatus, rows)


def hand_on_apparatus(gesture: Gesture, givers: Iterable[int | None], taker: int | None) -> None:
    """The taker gets what all the givers have. It may be one of them."""
    keys = [(key,) for key in givers]
    rows = current_rows(gesture.db, apparatus, keys)
    if rows and taker is not None:
        set_apparatus(gesture, {taker: tuple(rows[key]["text"] for key in keys if key in rows)})
