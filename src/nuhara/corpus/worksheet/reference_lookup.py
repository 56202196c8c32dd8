"""Finding a place in a text by its sentence's label, or by its chapter, verse, page or line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from nuhara.corpus.citation import capitalised, division_of, in_words
from nuhara.corpus.ranges import TEXT_END, TEXT_START, Range
from nuhara.corpus.store.progress_queries import next_open_word
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import sentences_after, sentences_before
from nuhara.corpus.verse import is_verse
from nuhara.corpus.worksheet.sentence_index import END_OF_TEXT
from nuhara.errors import NuharaError

_PART = re.compile(r"\d+|[^\W\d_]+")
_OFFERED = 40
_MOST_RANKED = 20_000
_OPENING_WORDS = 5
_FOLLOWING_WORDS = 20
_SENTENCE = "sentence"
_UNWRITTEN = frozenset((_SENTENCE, "stanza", "section", "chapter", "verse", "after"))
"""People say these, and references leave them out."""


class _Place(NamedTuple):
    name: str
    position: int
    is_ref: bool = False


class _Match(NamedTuple):
    depth: int
    position: int
    is_counted: bool
    name: str
    is_ref: bool


class Destination(NamedTuple):
    name: str
    word_id: int
    opening: str
    """The first words from there on."""


def find_destinations(db: Connection, author: str, text_id: int, typed: str) -> list[Destination]:
    """The likeliest first. With nothing typed, where the author's work stops and the two ends."""
    sought = _parts(typed)
    places = _matching(db, text_id, sought) if sought else _default_places(db, author, text_id)
    found, times = [], Counter[str]()
    for name, position, is_ref in places:
        query = (
            select(*words.c["id", "form", "after", "ref"])
            .where(words.c.text_id == text_id, words.c.position >= position)
            .order_by(words.c.position)
        )
        if following := db.execute(query.limit(_FOLLOWING_WORDS)).all():
            name = capitalised(in_words(name, is_verse=_is_verse(following))) if is_ref else name
            times[name] += 1
            name += f" ({times[name]})" * (times[name] > 1)
            opening = " ".join(each.form for each in following[:_OPENING_WORDS])
            found.append(Destination(name, following[0].id, opening))
    return found


def _is_verse(following: Sequence[Any]) -> bool:
    """Judged by the first lines of the stanza or section."""
    division = division_of(following[0].ref)
    own = list(takewhile(lambda word: division_of(word.ref) == division, following))
    return is_verse(own)


def _default_places(db: Connection, author: str, text_id: int) -> Iterator[_Place]:
    if word_id := next_open_word(db, author, text_id):
        position = db.execute(select(words.c.position).where(words.c.id == word_id)).scalar_one()
        yield _Place("The first word that you have not accepted", position)
    yield _Place("The beginning", -END_OF_TEXT)
    for last in sentences_before(db, text_id, END_OF_TEXT, 1):
        yield _Place("The last sentence", last.position)


def find_range(db: Connection, text_id: int, first: str, last: str) -> Range:
    """The whole sentences from one typed place through another. An empty one is the text's end."""
    start, stop = TEXT_START, TEXT_END
    if first.strip():
        opening = _extent(db, text_id, first, start)[0]
        earlier = sentences_before(db, text_id, opening + 1, 2)
        start = earlier[-1].position if len(earlier) > 1 else start
    if last.strip():
        following = sentences_after(db, text_id, _extent(db, text_id, last, start)[1] - 1, 1)
        stop = following[0].position if following else stop
    return Range(start, stop)


def _extent(db: Connection, text_id: int, typed: str, start: int) -> tuple[int, int]:
    """The positions at which the first such place from `start` on begins and ends."""
    found = _ranked(db, text_id, _parts(typed), start) if _parts(typed) else []
    if not found:
        if start != TEXT_START:
            _extent(db, text_id, typed, TEXT_START)
            raise NuharaError(f"The range ends at “{typed.strip()}”, before it begins. Swap them.")
        raise NuharaError(
            f"There is no “{typed.strip()}” in this text. Type a reference such as 3:1, or a "
            "sentence such as “sentence 12”."
        )
    # Chapter 7 is meant sooner than the seventh sentence.
    best = min(found, key=lambda each: (each.depth, not each.is_ref, each.position))
    names = {each.name for each in found if (each.depth, each.is_ref) == (best.depth, best.is_ref)}
    name = words.c.ref if best.is_ref else sentences.c.label
    position = name.table.c.position
    later = (name.table.c.text_id == text_id, position > best.position, name.not_in(names))
    stop = db.scalar(select(position).where(*later).order_by(position).limit(1))
    return best.position, TEXT_END if stop is None else stop


def _matching(db: Connection, text_id: int, typed: Sequence[str]) -> list[_Place]:
    places: dict[int, _Place] = {}
    for _, position, is_counted, name, is_ref in _ranked(db, text_id, typed)[: 2 * _OFFERED]:
        name = f"Sentence {name}" if is_counted else name
        places.setdefault(position, _Place(name, position, is_ref))
    return list(places.values())[:_OFFERED]


def _ranked(
    db: Connection, text_id: int, typed: Sequence[str], start: int = TEXT_START
) -> list[_Match]:
    sought = [part for part in typed if part not in _UNWRITTEN]
    if "stanza" in typed:
        sought = [part for part in sought if part != "line"]
    if "after" in typed:
        # As in "refrain after stanza 4", whose reference is "4 refrain".
        sought[:2] = sought[1::-1]
    numbers = f"%{'%'.join(part for part in sought if part.isdecimal())}%"
    labels = select(sentences.c.label, sentences.c.position).where(
        sentences.c.text_id == text_id,
        sentences.c.position >= start,
        sentences.c.label.like(numbers),
    )
    references = (
        select(words.c.ref, func.min(words.c.position).label("position"))
        .where(words.c.text_id == text_id, words.c.position >= start, words.c.ref.like(numbers))
        .group_by(words.c.ref)
    )
    queries = {False: labels, True: references}
    if _SENTENCE in typed:
        del queries[True]
    elif "stanza" in typed or "section" in typed:
        del queries[False]
    return sorted(
        _Match(depth, position, name.isdecimal() and not is_ref, name, is_ref)
        for is_ref, query in queries.items()
        for name, position in db.execute(query.order_by("position").limit(_MOST_RANKED))
        if name and (depth := _depth(sought, _parts(name))) is not None
    )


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
