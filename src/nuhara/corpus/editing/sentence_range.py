"""Replacing a range of sentences, so that each word that stays keeps its id and its analyses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sqlalchemy import Connection, func, select

from nuhara.corpus.editing.spans import extend_spans
from nuhara.corpus.editing.translations import hand_on_translations
from nuhara.corpus.records import spelling_of
from nuhara.corpus.store.ids import content_id, random_id
from nuhara.corpus.store.journal import Gesture, current_rows, key_of
from nuhara.corpus.store.rows import Row
from nuhara.corpus.store.tables.annotation import annotations, commits
from nuhara.corpus.store.tables.dictionary import word_glosses
from nuhara.corpus.store.tables.editing import apparatus, doubts, notes, word_flags, word_vowels
from nuhara.corpus.store.tables.text import POSITION_STEP, sentences, words
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.verse import lines_of

# A new word stands close behind its neighbour, which leaves the room for those typed after it.
NEW_STEP = POSITION_STEP >> 10
ATTACHED_TO_WORDS = (
    apparatus,
    annotations,
    word_glosses,
    translations,
    notes,
    doubts,
    word_flags,
    word_vowels,
)


@dataclass
class NewWord:
    """A word as it is to be."""

    form: str
    after: str
    ref: str = ""
    place: str = ""
    extra: str = ""
    id: int | None = None
    position: int | None = None
    """None for a word that is new or has moved."""
    opens: str | None = None
    """The label of the sentence that begins here."""
    sentence_id: int | None = None
    part_of: int | None = None
    """The word from which it was split."""


@dataclass(frozen=True)
class SentenceRange:
    """Whole sentences, as they are."""

    text_id: int
    words: list[Row]
    sentences: list[Row]
    low: int
    high: int
    """The positions between which its words may stand."""

    def as_new_words(self) -> list[NewWord]:
        names = ("form", "after", "ref", "place", "extra", "id", "position")
        heads = list(reversed(self.sentences))
        new_words = []
        for row in self.words:
            new_word = NewWord(*(row[name] for name in names))
            while heads and heads[-1]["position"] <= row["position"]:
                head = heads.pop()
                new_word.opens, new_word.sentence_id = head["label"], head["id"]
            new_words.append(new_word)
        return new_words

    def lines(self) -> Iterator[list[int]]:
        """The ids of the words of each line of verse, and of each other sentence."""
        former = self.as_new_words()
        starts = [at for at, word in enumerate(former) if not at or word.opens is not None]
        for start, end in pairwise([*starts, len(former)]):
            for line in lines_of(former[start:end]):
                yield [self.words[start + at]["id"] for at in line]


def load_range(
    db: Connection, text_id: int, start: int | None = None, stop: int | None = None
) -> SentenceRange:
    """`start` and `stop` are the positions of sentences. Without them it is the whole text."""
    found: list[list[Row]] = []
    for table in (words, sentences):
        query = select(table).where(table.c.text_id == text_id)
        query = query if start is None else query.where(table.c.position >= start)
        query = query if stop is None else query.where(table.c.position < stop)
        ordered = db.execute(query.order_by(table.c.position, table.c.id))
        found.append([dict(row) for row in ordered.mappings()])
    first, last = found[0][0]["position"], found[0][-1]["position"]
    earlier = (words.c.text_id == text_id, words.c.position < first)
    low = db.scalar(select(func.max(words.c.position)).where(*earlier))
    room = POSITION_STEP << 10
    high = last + room if stop is None else stop
    return SentenceRange(text_id, found[0], found[1], first - room if low is None else low, high)


def replace_range(
    gesture: Gesture, old: SentenceRange, new_words: Sequence[NewWord], *, for_everyone: bool
) -> None:
    """With `for_everyone`, colleagues' work on a deleted word goes too. Undo brings it back."""
    db = gesture.db
    rows: list[dict[str, Any]] = [
        {
            "id": new_word.id,
            "text_id": old.text_id,
            "position": position,
            "form": new_word.form,
            "after": new_word.after,
            "ref": new_word.ref,
            "place": new_word.place,
            "spelling": spelling_of(new_word.form),
            "extra": new_word.extra,
        }
        for new_word, position in zip(new_words, _positions(old, new_words), strict=True)
    ]
    origin = old.text_id
    for row in rows:
        if row["id"] is None:
            # From its run so far, so that colleagues who make the same edit agree, and no others.
            origin = content_id(f"{origin} {row['position']} {row['form']}")
            row["id"] = random_id() if current_rows(db, words, [(origin,)]) else origin
        else:
            origin = old.text_id
    heads = []
    for new_word, row in zip(new_words, rows, strict=True):
        if new_word.opens is not None:
            key = new_word.sentence_id or content_id(f"{row['id']} {new_word.opens}")
            heads.append(
                {
                    "id": key,
                    "text_id": old.text_id,
                    "position": row["position"],
                    "label": new_word.opens,
                }
            )
    gone = _missing(old.words, rows)
    gesture.delete(words, [(key,) for key in gone])
    gesture.put(words, rows)
    hand_on_translations(gesture, old.lines(), rows, gone)
    extend_spans(gesture, dict(_surroundings(old, new_words, rows)))
    closed = _missing(old.sentences, heads)
    gesture.delete(sentences, [(key,) for key in closed])
    gesture.put(sentences, heads)
    for table, keys in [
        (commits, closed),
        *((t, gone) for t in ATTACHED_TO_WORDS),
    ]:
        attached = current_rows(db, table, [(key,) for key in keys]).values()
        allowed = (r for r in attached if for_everyone or r.get("author") in (None, gesture.author))
        gesture.delete(table, [key_of(table, row) for row in allowed])


def _surroundings(
    old: SentenceRange, new_words: Sequence[NewWord], rows: Sequence[Row]
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each added word's id, with the word that it is part of, or the old words around its place."""
    ids = [row["id"] for row in old.words]
    places = {key: at for at, key in enumerate(ids)}
    kept = [(at, places[word.id]) for at, word in enumerate(new_words) if word.id in places]
    for (start, before), (end, after) in pairwise(kept):
        around = tuple(ids[before : after + 1])
        for at in range(start + 1, end) if around else ():
            if new_words[at].id is None and new_words[at].part_of is None:
                yield rows[at]["id"], around
    for word, row in zip(new_words, rows, strict=True):
        if word.id is None and word.part_of is not None:
            yield row["id"], (word.part_of,)


def _missing(old: Sequence[Row], new: Sequence[Row]) -> list[int]:
    kept = {row["id"] for row in new}
    return [row["id"] for row in old if row["id"] not in kept]


def _positions(old: SentenceRange, new_words: Sequence[NewWord]) -> list[int]:
    """Words stay where they are if there is room between them, and else all spread out."""
    given = [old.low, *(new_word.position for new_word in new_words), old.high]
    positions = list(_filled(given))
    if all(a < b for a, b in pairwise(positions)):
        return positions[1:-1]
    step = (old.high - old.low) // (len(new_words) + 1)
    return [old.low + step * number for number in range(1, len(new_words) + 1)]


def _filled(given: Sequence[int | None]) -> Iterator[int]:
    anchors = [(at, position) for at, position in enumerate(given) if position is not None]
    for (at, low), (following, high) in pairwise(anchors):
        step = min((high - low) // (following - at), NEW_STEP)
        yield from (low + step * number for number in range(following - at))
    yield anchors[-1][1]
