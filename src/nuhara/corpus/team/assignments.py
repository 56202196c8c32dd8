"""Giving texts to people, openly or blind."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, exists, func, select

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import LAYERS, Changed
from nuhara.corpus.store.change_markers import stamp_words
from nuhara.corpus.store.models import model_names
from nuhara.corpus.store.precedence import IS_SETTLED
from nuhara.corpus.store.tables.annotation import annotations, suggestions
from nuhara.corpus.store.tables.team import assignments
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS
from nuhara.corpus.team.move_project import require_lead
from nuhara.errors import NuharaError

BLIND_TEXT_IDS = select(assignments.c.text_id).where(assignments.c.blind)


@dataclass(frozen=True, slots=True)
class Assignment:
    """One person's part in one text."""

    text_id: int
    person: str
    assigned: bool
    blind: bool
    decided: int


def assign(
    editor: Editor, text_ids: Collection[int], people: Collection[str], *, blind: bool
) -> Changed:
    """Give the texts to exactly these people. Their work so far stays either way."""
    require_lead(editor.store, "assign texts")
    if taken := set(LAYERS).intersection(people):
        raise NuharaError(f"“{min(taken)}” is the name of a layer. Type another name.")
    with editor.gesture("Assign text") as gesture:
        before = gesture.db.execute(select(*assignments.c["text_id", "person"]))
        dropped = [(key, name) for key, name in before if key in text_ids and name not in people]
        gesture.delete(assignments, dropped)
        rows = [
            {"text_id": key, "person": name, "blind": blind} for key in text_ids for name in people
        ]
        gesture.put(assignments, rows)
        drop_taught_suggestions(gesture.db)
    return gesture.changed


def list_assignments(db: Connection) -> list[Assignment]:
    """Everyone who was given a text or has worked on it."""
    given = select(assignments).where(assignments.c.text_id.in_(PRESENT_TEXT_IDS))
    blind = {(row.text_id, row.person): row.blind for row in db.execute(given)}
    who = annotations.c["text_id", "author"]
    done = select(*who, func.count()).join(words, words.c.id == annotations.c.word_id)
    done = done.where(IS_SETTLED, who.text_id.in_(PRESENT_TEXT_IDS))
    decided = {(row[0], row[1]): row[2] for row in db.execute(done.group_by(*who))}
    return [
        Assignment(*key, key in blind, blind.get(key, False), decided.get(key, 0))
        for key in sorted(blind.keys() | decided.keys())
    ]


def texts_of_others(db: Connection, person: str) -> set[int]:
    """Those that are assigned, but not to this person."""
    given = select(assignments.c.text_id)
    return set(db.scalars(given.except_(given.where(assignments.c.person == person))))


def drop_taught_suggestions(db: Connection) -> None:
    """On blind texts. A model that has learnt someone's answers would pass them on."""
    # A deleted word counts as blind, because undo would bring it back with its suggestion.
    is_open = exists().where(
        words.c.id == suggestions.c.word_id, words.c.text_id.not_in(BLIND_TEXT_IDS)
    )
    taught = (~is_open, suggestions.c.model.in_(model_names(db)))
    stamp_words(
        db, db.scalars(suggestions.delete().where(*taught).returning(suggestions.c.word_id))
    )
