"""Where a sentence begins, once copies have added and deleted words at its start.

A sentence's row keeps the position that its last change gave it. That change may not have known
of a word that another copy put there, which would then fall into the sentence before.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import exists, select

from nuhara.corpus.store.journal import Gesture, current_rows
from nuhara.corpus.store.row_history import JournalRecord, RowHistory, row_histories
from nuhara.corpus.store.rows import Row
from nuhara.corpus.store.tables.history import changes
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import sentences_after


def restore_first_words(gesture: Gesture, histories: Sequence[RowHistory]) -> None:
    """`histories` are those of one text's words and sentences."""
    edits = _WordEdits([each for each in histories if each.table is words])
    heads = [each for each in histories if each.table is sentences]
    begun = sorted(
        (row["position"], history.key)
        for history in heads
        for record in history.records
        for row in record.change[1:]
        if row
    )
    for history in sorted(heads, key=lambda each: each.key):
        life = _since_made(history)
        if not (own := edits.belonging_to(life)):
            continue
        db, last = gesture.db, life[-1].change.row
        present = current_rows(db, sentences, [history.key]).get(history.key)
        if not present and not edits.has_emptied(life):
            continue
        rows = current_rows(db, words, [(key,) for key in own]).values()
        for position in sorted(row["position"] for row in rows):
            if present:
                low, high = position, present["position"] - 1
                is_own = low <= high
            else:
                low, high = sorted((position, last["position"]))
                # A word at which another sentence has ever begun has left this one.
                start, stop = (bisect_left(begun, (at + 1,)) for at in (last["position"], position))
                is_own = all(key == history.key for _, key in begun[start:stop])
            between = exists().where(
                sentences.c.text_id == last["text_id"], sentences.c.position.between(low, high)
            )
            if is_own and not db.scalar(select(between)):
                gesture.put(sentences, [{**(present or last), "position": position}])
                break


def return_to_sentence(gesture: Gesture, word: Row) -> None:
    """A deleted word is back. If the next sentence gave up its place meanwhile, it begins there."""
    position = word["position"]
    following = next(iter(sentences_after(gesture.db, word["text_id"], position - 1, 1)), None)
    if following is None:
        return
    of_sentences = (changes.c.word_id.is_(None), changes.c.table_name == sentences.name)
    lives = {each.key[0]: _since_made(each) for each in row_histories(gesture.db, *of_sentences)}
    own = lives.get(following.id, [])
    # An edition ends a sentence that loses its first word, and begins another with its label.
    made_by = {record.gesture_id for record in own if not record.change.before}
    replaced = (e for life in lives.values() for e in life[-1:] if e.gesture_id in made_by)
    for _, before, after in (record.change for record in (*own, *replaced)):
        is_same = before and (before["id"] == following.id or before["label"] == following.label)
        stop = after["position"] if after else following.position
        if before and is_same and before["position"] <= position < stop:
            gesture.update(sentences, (following.id,), position=position)
            return


def _since_made(history: RowHistory) -> list[JournalRecord]:
    """The edits of a word or a sentence since a person last made it."""
    edits = history.edits
    made = [at for at, record in enumerate(edits) if record.change.before is None]
    return edits[made[-1] if made else 0 :]


class _WordEdits:
    """Of each word, only what has happened since it was last inserted or brought back."""

    def __init__(self, histories: Sequence[RowHistory]) -> None:
        self._born: dict[tuple[int, int], int] = {}
        self._typed_at: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
        self._kept_by: dict[int, set[int]] = defaultdict(set)
        self._deleted_by: set[tuple[int, int]] = set()
        self._moved: set[int] = set()
        deleted = set()
        for history in histories:
            (word,) = history.key
            for record in _since_made(history):
                _, before, after = record.change
                position = record.change.row["position"]
                if before is None:
                    self._born[record.gesture_id, position] = word
                    self._typed_at[record.focus].append((position, word))
                elif after is None:
                    deleted.add((position, word))
                    self._deleted_by.add((record.gesture_id, position))
                else:
                    self._kept_by[word].add(record.gesture_id)
                    if before["position"] != position:
                        self._moved.add(word)
        self._deleted = sorted(deleted)

    def has_emptied(self, life: Sequence[JournalRecord]) -> bool:
        """The sentence went with its last word, and nobody joined it to the one before."""
        ends = [record for record in life if record.change.after is None]
        places = [(record.gesture_id, record.change.row["position"]) for record in ends]
        return bool(ends) and self._deleted_by.issuperset(places)

    def belonging_to(self, life: Sequence[JournalRecord]) -> set[int]:
        """The words that were put at a sentence's start, or beside a first word that is deleted."""
        own: set[int] = set()
        retreats = set()
        for record in life:
            _, before, after = record.change
            if after and (opener := self._born.get((record.gesture_id, after["position"]))):
                own.add(opener)
            if before and (not after or after["position"] > before["position"]):
                retreats.add(record.gesture_id)
                stop = after["position"] if after else before["position"] + 1
                own.update(self._vacated(before["position"], stop))
        # A word that such a gesture changed and left behind was joined to the sentence before.
        return {word for word in own - self._moved if retreats.isdisjoint(self._kept_by[word])}

    def _vacated(self, start: int, stop: int) -> Iterator[int]:
        low, high = (bisect_right(self._deleted, (each,)) for each in (start, stop))
        for position, word in self._deleted[low:high]:
            yield word
            yield from (typed for born, typed in self._typed_at[word] if born > position)
