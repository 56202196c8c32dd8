"""All that has happened to one word, read from the journal."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from nuhara.corpus.analysis_text import describe, describe_change, isolated, shown
from nuhara.corpus.document import Status
from nuhara.corpus.records import MAIN, SECOND
from nuhara.corpus.store.analyses import load_analyses
from nuhara.corpus.store.journal import Change, decode_change
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.dictionary import word_glosses
from nuhara.corpus.store.tables.editing import doubts, notes, word_flags, word_vowels
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.tables.translations import translations
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme


@dataclass(frozen=True, slots=True)
class HistoryItem:
    made_at: int
    """Nanoseconds since 1970."""
    author: str
    label: str
    details: tuple[str, ...]


def word_history(
    db: Connection, scheme: Scheme, word_id: int, authors: Collection[str] | None = None
) -> list[HistoryItem]:
    """Newest first. With `authors`, other people's analyses and notes are left out."""
    rows = _changes(db, changes.c.word_id == word_id)
    # A word that was joined to this one, or deleted beside it, has nowhere else to be seen.
    edits = {gesture.id for gesture, c in rows if c.table is words and gesture.word_id == word_id}
    beside = _changes(db, changes.c.gesture_id.in_(edits), changes.c.word_id != word_id)
    rows += [(g, c) for g, c in beside if c.table in (words, annotations) and c.after is None]
    rows = [(g, c) for g, c in rows if authors is None or c.row.get("author") in (None, *authors)]
    rows.sort(key=lambda row: (-row[0].made_at, row[0].id))
    sides = (
        side for _, c in rows if c.table is annotations for side in (c.before, c.after) if side
    )
    known = load_analyses(db, [side["analysis_id"] for side in sides])
    history = []
    for gesture, group in groupby(rows, key=lambda row: row[0]):
        details = tuple(
            detail for _, each in group for detail in _details(scheme, each, gesture.author, known)
        )
        if details:
            history.append(HistoryItem(gesture.made_at, gesture.author, gesture.label, details))
    return history


def earlier_decisions(db: Connection, word_id: int, author: str) -> list[tuple[Analysis, str]]:
    """Each analysis that the author has settled on for the word, with its entry. Newest first."""
    rows = _changes(db, changes.c.word_id == word_id, changes.c.table_name == annotations.name)
    made = [
        row
        for _, change in reversed(rows)
        if (row := change.after) and (row["author"], row["slot"]) == (author, MAIN)
        if Status(row["status"]).is_decided
    ]
    known = load_analyses(db, [row["analysis_id"] for row in made])
    return [(known[row["analysis_id"]], row["entry"]) for row in made]


class _Gesture(NamedTuple):
    id: int
    author: str
    label: str
    made_at: int
    word_id: int | None


def _changes(db: Connection, *where: ColumnElement[bool]) -> list[tuple[_Gesture, Change]]:
    query = (
        select(*gestures.c[_Gesture._fields], *changes.c["table_name", "before", "after"])
        .join_from(changes, gestures, gestures.c.id == changes.c.gesture_id)
        .where(*where)
        .order_by(gestures.c.made_at, changes.c.number)
    )
    width = len(_Gesture._fields)
    return [(_Gesture(*row[:width]), decode_change(row)) for row in db.execute(query)]


def _details(
    scheme: Scheme, change: Change, actor: str, known: Mapping[int, Analysis]
) -> Iterator[str]:
    table, before, after = change
    row = change.row
    whose = f" ({row['author']})" if row.get("author", actor) != actor else ""
    if table is annotations:
        name = "Second analysis" if row["slot"] == SECOND else row["status"].capitalize()
        yield from _analysis_details(scheme, change, name + whose, known)
    elif table is words and before and after:
        for column, name in (("form", "Spelling"), ("after", "Punctuation")):
            old, new = (shown(side[column].strip()) for side in (before, after))
            if old != new:
                yield f"{name}: {old} → {new}"
    elif table is words:
        yield f"Word {'inserted' if after else 'removed'}: {isolated(row['form'])}"
    elif table is translations:
        yield f"Translation{'' if after else ' removed'}: {isolated(row['text'])}"
    elif table is notes:
        yield f"Note{whose}{'' if after else ' removed'}: {isolated(row['text'])}"
    elif table is word_glosses and not (before and after and before["text"] == after["text"]):
        yield f"Meaning{whose}{'' if after else ' removed'}: {isolated(row['text'])}"
    elif table is word_vowels:
        yield f"Vowels{whose}{'' if after else ' removed'}: {isolated(row['form'])}"
    elif table in (doubts, word_flags):
        yield f"Flag {'set' if after else 'removed'}{whose}: {row.get('flag', 'doubt')}"


def _analysis_details(
    scheme: Scheme, change: Change, name: str, known: Mapping[int, Analysis]
) -> Iterator[str]:
    _, before, after = change
    analysis = known[change.row["analysis_id"]]
    if after is None:
        yield f"{name}, removed: {describe(scheme, analysis)}"
    elif before and before["status"] != Status.DRAFT and after["status"] != Status.DRAFT:
        relinked = "another dictionary entry" if before["entry"] != after["entry"] else "confirmed"
        changed = describe_change(scheme, known[before["analysis_id"]], analysis)
        yield f"{name}: {changed or relinked}"
    else:
        yield f"{name}: {describe(scheme, analysis)}"
