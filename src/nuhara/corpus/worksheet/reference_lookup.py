"""Finding a place in a text by its sentence's label, or by its chapter, verse, page or line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from nuhara.corpus.store.progress_queries import next_open_word
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import sentences_before
from nuhara.corpus.worksheet.sentence_index import END_OF_TEXT

_PART = re.compile(r"\d+|[^\W\d_]+")
_OFFERED = 40
_MOST_RANKED = 20_000
_OPENING_WORDS = 5


class Destination(NamedTuple):
    name: str
    word_id: int
    opening: str
    """The first words from there on."""


def find_destinations(db: Connection, author: str, text_id: int, typed: str) -> list[Destination]:
    """The likeliest first. With nothing typed, where the author's work stops and the two ends."""
    sought = _parts(typed)
    named = _matching(db, text_id, sought) if sought else _default_places(db, author, text_id)
    found = []
    for name, position in named:
        query = (
            select(words.c.id, words.c.form)
            .where(words.c.text_id == text_id, words.c.position >= position)
            .order_by(words.c.position)
        )
        if opening := db.execute(query.limit(_OPENING_WORDS)).all():
            found.append(Destination(name, opening[0].id, " ".join(each.form for each in opening)))
    return found


def _default_places(db: Connection, author: str, text_id: int) -> Iterator[tuple[str, int]]:
    if word_id := next_open_word(db, author, text_id):
        position = db.execute(select(words.c.position).where(words.c.id == word_id)).scalar_one()
        yield "The first word that you have not accepted", position
    yield "The beginning", -END_OF_TEXT
    for last in sentences_before(db, text_id, END_OF_TEXT, 1):
        yield "The last sentence", last.position


def _matching(db: Connection, text_id: int, sought: Sequence[str]) -> list[tuple[str, int]]:
    numbers = f"%{'%'.join(part for part in sought if part.isdecimal())}%"
    labels = select(sentences.c.label, sentences.c.position).where(
        sentences.c.text_id == text_id, sentences.c.label.like(numbers)
    )
    references = (
        select(words.c.ref, func.min(words.c.position).label("position"))
        .where(words.c.text_id == text_id, words.c.ref.like(numbers))
        .group_by(words.c.ref)
    )
    ranked = sorted(
        (depth, position, name)
        for query in (labels, references)
        for name, position in db.execute(query.order_by("position").limit(_MOST_RANKED))
        if (depth := _depth(sought, _parts(name))) is not None
    )
    names: dict[int, str] = {}
    for _, position, name in ranked[: 2 * _OFFERED]:
        names.setdefault(position, f"Sentence {name}" if name.isdecimal() else name)
    return [(name, position) for position, name in names.items()][:_OFFERED]


def _parts(name: str) -> list[str]:
    return _PART.findall(name.casefold())


def _depth(sought: Sequence[str], parts: Sequence[str]) -> int | None:
    """How many numbers precede what is sought, so that 12 is chapter 12 before it is 1:12."""
    for start in range(len(parts) - len(sought) + 1):
        if all(map(_is_same, sought, parts[start:])):
            return sum(part.isdecimal() for part in parts[:start])
    return None


def _is_same(one: str, other: str) -> bool:
    """A word may be abbreviated on either side: "page" finds "p.", and "mat" finds "Matthew"."""
    return one == other or (one.isalpha() and (one.startswith(other) or other.startswith(one)))
