"""Repairing a text after a merge: edits that were valid in their own copies can collide."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from sqlalchemy import Connection, func, select

from nuhara.corpus.editing.sentence_range import NEW_STEP
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.journal import Gesture, changes_of
from nuhara.corpus.store.row_history import JournalRecord, RowHistory, row_histories
from nuhara.corpus.store.structure_checks import empty_sentences, shared_positions, unopened_texts
from nuhara.corpus.store.tables.history import changes
from nuhara.corpus.store.tables.text import POSITION_STEP, sentences, words
from nuhara.corpus.store.texts import sentences_after
from nuhara.corpus.team.inserted_words import (
    history_of,
    ids_of,
    inserted_at,
    insertions_in,
    respelt_beside,
    runs_from,
)
from nuhara.corpus.team.sentence_starts import restore_first_words

_LEFT, _NEITHER, _RIGHT = range(3)


def repair_text(gesture: Gesture, text_id: int, histories: Sequence[RowHistory] = ()) -> None:
    """Give each word a place of its own in a sentence, and drop the sentences that have none.

    A merge gives the `histories` of the text's words and sentences.
    """
    db = gesture.db
    first_shared = shared_positions(text_id).order_by(words.c.position).limit(1)
    while (position := db.scalar(first_shared)) is not None:
        _separate_positions(gesture, text_id, position)
    restore_first_words(gesture, histories)
    if (position := db.scalar(unopened_texts(text_id))) is not None:
        first = sentences_after(db, text_id, limit=1)
        key, label = (first[0].id, first[0].label) if first else (content_id(f"{text_id} 1"), "1")
        head = {"id": key, "text_id": text_id, "position": position, "label": label}
        gesture.put(sentences, [head])
    gesture.delete(sentences, [(key,) for key in sorted(db.scalars(empty_sentences(text_id)))])


def _separate_positions(gesture: Gesture, text_id: int, start: int) -> None:
    """Put the runs of words that begin at one position behind each other, each unbroken."""
    db = gesture.db
    query = select(words.c.id, words.c.position).where(
        words.c.text_id == text_id, words.c.position.between(start, start + POSITION_STEP)
    )
    near: dict[int, int] = {
        row.id: row.position for row in db.execute(query.order_by(words.c.position, words.c.id))
    }
    insertions = insertions_in(history_of(db, key) for key in near)
    # An earlier merge may have moved some, so a run is known by where it was inserted.
    origin = min(
        (inserted_at(b) for b in insertions if near[b.change.row["id"]] == start), default=start
    )
    heads = [b for b in insertions if inserted_at(b) == origin or near[b.change.row["id"]] == start]
    ranks: dict[int, tuple[int, ...]] = {}
    for run in runs_from(sorted(heads, key=inserted_at), insertions):
        rank = _attached_side(db, run[0], inserted_at(run[0])), run[0].made_at, run[0].gesture_id
        ranks = {key: (*rank, near[key]) for key in ids_of(run)} | ranks
    together = takewhile(lambda key: near[key] == start or key in ranks, near)
    colliding = sorted(together, key=lambda key: ranks.get(key, ()))
    # So close that no word added among them later gets `start`, and is taken for a conflict.
    stop = min([start + NEW_STEP, *(near[key] for key in near.keys() - colliding)])
    step = max((stop - start) // (len(colliding) + 1), 1)
    placed = {key: start + step * number for number, key in enumerate(colliding)}
    for key, position in placed.items():
        gesture.update(words, (key,), position=position)
    for head in sentences_after(db, text_id, start - 1, len(colliding)):
        if openers := [key for key in colliding if near[key] == head.position]:
            opener = min(openers, key=lambda key: ranks.get(key, ())[:1] != (_RIGHT,))
            gesture.update(sentences, (head.id,), position=placed[opener])


def _attached_side(db: Connection, insertion: JournalRecord, position: int) -> int:
    """Part of a split word stays by the rest, and a new first word by its sentence."""
    for table, before, after in changes_of(db, insertion.gesture_id):
        if table is sentences and after and after["position"] == position:
            return _RIGHT
        if table is words and before and after and before["form"] != after["form"]:
            return _LEFT if after["position"] < position else _RIGHT
    return _NEITHER


def conflicting_joins(db: Connection) -> set[int]:
    """Joined words that took in a word which another copy deleted, or joined the other way."""
    of_words = changes.c.table_name == words.name
    twice = select(changes.c.word_id).where(of_words, changes.c.after.is_(None)).group_by("word_id")
    where = (changes.c.word_id.in_(twice.having(func.count() > 1)), of_words)
    found: set[int] = set()
    for history in list(row_histories(db, *where)):
        for pair in pairwise(history.edits):
            if not any(record.change.after for record in pair):
                one, other = (respelt_beside(db, record) for record in pair)
                found |= one ^ other
    return found
