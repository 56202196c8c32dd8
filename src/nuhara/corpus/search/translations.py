"""Searching by what a sentence or a line of verse says in translation."""

import re
import unicodedata

import regex
from sqlalchemy import Connection, select

from nuhara.corpus.search.string_table import ANY_ONE, ANY_RUN
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.store.translations import line_around

_WILDCARDS = {ANY_RUN: r"\w*", ANY_ONE: r"\w"}


def translated_words(db: Connection, phrase: str, *, whole_lines: bool) -> list[int]:
    """The ids that begin the lines whose translations have that phrase, or all the lines' ids."""
    letters = re.sub(rf"\{ANY_RUN}+", ANY_RUN, _folded(phrase))
    body = "".join(_WILDCARDS.get(each) or regex.escape(each) for each in letters)
    pattern = regex.compile(rf"(?<!\w){body}(?!\w)")
    rows = db.execute(select(translations.c.word_id, translations.c.text))
    found = [key for key, text in rows if pattern.search(_folded(text))]
    if not whole_lines:
        return found
    return [row.id for key in found for row in line_around(db, key)]


def _folded(text: str) -> str:
    """Without capitals and accents, so that "sheol" finds "Sheʾōl"."""
    decomposed = unicodedata.normalize("NFD", " ".join(text.casefold().split()))
    return regex.sub(r"[\p{M}ʾʿ]", "", decomposed).replace("’", "'")
