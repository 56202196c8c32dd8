"""Searching by what a sentence or a line of verse says in translation."""

from sqlalchemy import Connection, select

from nuhara.corpus.search.phrases import phrase_test
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.store.translations import line_around


def translated_words(db: Connection, phrase: str, *, whole_lines: bool) -> list[int]:
    """The ids that begin the lines whose translations have that phrase, or all the lines' ids."""
    has_phrase = phrase_test(phrase)
    rows = db.execute(select(translations.c.word_id, translations.c.text))
    found = [key for key, text in rows if has_phrase(text)]
    if not whole_lines:
        return found
    return [row.id for key in found for row in line_around(db, key)]
