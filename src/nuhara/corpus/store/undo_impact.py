"""Finding whose work an undo or a redo would hide, or leave without its word or entry."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Select, select

from nuhara.corpus.store.journal import Gesture, GestureKind
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.dictionary import entries, word_glosses
from nuhara.corpus.store.tables.editing import doubts, notes, word_vowels
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.team import assignments
from nuhara.corpus.store.tables.text import PRESENT, texts, words
from nuhara.corpus.store.tables.translations import translations

WORK_ON_WORDS = (annotations, word_glosses, notes, doubts, word_vowels)


def colleagues_affected(gesture: Gesture, since: int) -> list[str]:
    """Ask once the gesture has made its changes. Work from before `since` was known to it."""
    names = {name for query in _authors(gesture, since) for name in gesture.db.scalars(query)}
    return sorted(names - {gesture.author})


def _authors(gesture: Gesture, since: int) -> Iterator[Select[Any]]:
    later = select(gestures.c.author).distinct()
    later = later.where(gestures.c.author != gesture.author, gestures.c.made_at > since)
    touched = later.join(changes, changes.c.gesture_id == gestures.c.id).where(
        gestures.c.kind != GestureKind.REPAIR.value
    )
    deleted, hidden, forgotten = [], [], []
    for table, before, after in gesture.changes:
        if table is words and before and not after:
            deleted.append(before["id"])
        elif table is texts and before and after and before["state"] == PRESENT != after["state"]:
            hidden.append(before["id"])
        elif table is entries and before and not after and before["key"]:
            forgotten.append(before["key"])
    for batch in batches(deleted):
        for table in WORK_ON_WORDS:
            yield select(table.c.author).where(table.c.word_id.in_(batch))
        # A translation has no author but in its history.
        translated = select(translations.c.word_id).where(translations.c.word_id.in_(batch))
        yield touched.where(
            changes.c.table_name == translations.name, changes.c.word_id.in_(translated)
        )
    for batch in batches(hidden) if not since else ():
        # On a server, that is all that an annotator can see of the work on a blind text.
        yield select(assignments.c.person).where(assignments.c.text_id.in_(batch))
    if (hidden or forgotten) and gesture.db.scalar(later.limit(1)):
        for batch in batches(hidden):
            yield touched.join(words, words.c.id == changes.c.word_id).where(
                words.c.text_id.in_(batch)
            )
        for batch in batches(forgotten):
            yield touched.join(annotations, annotations.c.word_id == changes.c.word_id).where(
                annotations.c.entry.in_(batch), annotations.c.author == gestures.c.author
            )
