"""Where the sentences of a corrected edition begin.

`pairs` gives, for places among the new words, the places among the former ones.
"""

import json
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, exists, select

from nuhara.corpus.editing.sentence_range import NewWord
from nuhara.corpus.store.journal import GestureKind
from nuhara.corpus.store.tables.editing import editions
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import sentences, words


def follow_edition(
    db: Connection,
    text_id: int,
    former: Sequence[NewWord],
    new_words: Sequence[NewWord],
    pairs: Mapping[int, int],
) -> None:
    """As the edition has them, except where a person has split or joined sentences."""
    ids, positions = _cuts_by_hand(db, text_id)
    for at, was in pairs.items():
        new_word, before = new_words[at], former[was]
        if at and (before.sentence_id in ids or before.position in positions):
            new_word.opens = before.opens
        new_word.sentence_id = before.sentence_id
    _make_labels_distinct(new_words)


def keep_sentences(
    former: Sequence[NewWord], new_words: Sequence[NewWord], pairs: Mapping[int, int]
) -> None:
    """As they are. A file in another format cuts and labels sentences in its own way."""
    heads: list[NewWord] = []
    for word in former:
        heads.append(heads[-1] if word.opens is None else word)
    suggested = {at for at, new_word in enumerate(new_words) if new_word.opens is not None}
    for new_word in new_words:
        new_word.opens = None
    begun: set[int | None] = set()
    last, previous = None, -1
    for at, was in pairs.items():
        if (head := heads[was]) is not last:
            # Inserted words join the sentence before, unless the edition begins one with them.
            opener = new_words[min(suggested.intersection(range(previous + 1, at)), default=at)]
            opener.opens = head.opens
            opener.sentence_id = None if head.sentence_id in begun else head.sentence_id
            begun.add(head.sentence_id)
        last, previous = head, at
    _make_labels_distinct(new_words)


def _cuts_by_hand(db: Connection, text_id: int) -> tuple[set[int], set[int]]:
    """The ids and positions of the sentences that a person has begun or ended, and not undone."""
    sibling = changes.alias()
    edits_text = exists().where(
        sibling.c.gesture_id == changes.c.gesture_id,
        sibling.c.table_name.in_([words.name, editions.name]),
    )
    query = (
        select(changes.c.before, changes.c.after)
        .join(gestures, gestures.c.id == changes.c.gesture_id)
        .where(changes.c.word_id.is_(None), changes.c.table_name == sentences.name, ~edits_text)
        .where(gestures.c.kind != GestureKind.REPAIR.value)
    )
    ids: set[int] = set()
    positions: set[int] = set()
    for row in db.execute(query):
        for head in map(json.loads, filter(None, row)):
            if head["text_id"] == text_id:
                ids ^= {head["id"]}
                positions ^= {head["position"]}
    return ids, positions


def _make_labels_distinct(new_words: Sequence[NewWord]) -> None:
    """Tables know where a sentence ends only by the change of label."""
    last = None
    for new_word in new_words:
        if new_word.opens is not None:
            last = new_word.opens = new_word.opens + "b" * (new_word.opens == last)
