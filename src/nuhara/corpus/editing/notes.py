"""What is said of a word beside its analysis: notes, flags, and a second possible analysis."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Table,
    Text,
    bindparam,
    literal,
    select,
    union,
)

from nuhara.corpus.document import Flag, Status
from nuhara.corpus.editing.apparatus import SEPARATOR
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import MAIN, SECOND, SEDRA, Annotation, Changed
from nuhara.corpus.store.annotation_writer import put_annotations
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.tables import Id
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.editing import apparatus, doubts, notes, word_flags
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.worksheet.form import Form
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis

LONGEST_NOTE = 20_000

_SIGNS = {
    "apparatus": "‡",
    "doubt": "⚑",
    "foreign": "ƒ",
    "illegible": "†",
    "note": "*",
    "second": "²",
    "name": "N",
    "quotation": "“",
    "idiom": "≈",
}
_IDS, _AUTHOR = bindparam("ids", expanding=True, type_=Id), bindparam("author", type_=Text)
_KINDS: "CompoundSelect[int, str]" = union(
    select(word_flags).where(word_flags.c.word_id.in_(_IDS)),
    select(notes.c.word_id, literal("note")).where(notes.c.word_id.in_(_IDS)),
    select(apparatus.c.word_id, literal("apparatus")).where(apparatus.c.word_id.in_(_IDS)),
    select(doubts.c.word_id, literal("doubt")).where(
        doubts.c.word_id.in_(_IDS), doubts.c.author == _AUTHOR
    ),
    select(annotations.c.word_id, literal("second")).where(
        annotations.c.word_id.in_(_IDS),
        annotations.c.author == _AUTHOR,
        annotations.c.slot == SECOND,
    ),
)


@dataclass(frozen=True, slots=True)
class Note:
    id: int
    author: str
    text: str
    made_at: int


@dataclass(slots=True)
class Remarks:
    notes: list[Note] = field(default_factory=list)
    """Oldest first."""
    flags: set[Flag] = field(default_factory=set)
    apparatus: tuple[str, ...] = ()


def load_remarks(
    db: Connection, word_ids: Collection[int], author: str | None = None
) -> dict[int, Remarks]:
    """For those of the words that have any. Naming an author leaves out other people's."""
    return _load(db, words.c.id.in_(word_ids), author)


def remarks_in_text(db: Connection, text_id: int, author: str | None = None) -> dict[int, Remarks]:
    return _load(db, words.c.text_id == text_id, author)


def _load(db: Connection, where: ColumnElement[bool], author: str | None) -> dict[int, Remarks]:
    def rows(table: Table) -> Iterator[Any]:
        query = select(table).join(words, words.c.id == table.c.word_id).where(where)
        if author is not None and "author" in table.c:
            query = query.where(table.c.author == author)
        return iter(db.execute(query))

    found: dict[int, Remarks] = defaultdict(Remarks)
    for row in sorted(rows(notes), key=lambda row: row.made_at):
        found[row.word_id].notes.append(Note(row.id, row.author, row.text, row.made_at))
    for row in rows(doubts):
        found[row.word_id].flags.add(Flag.DOUBT)
    for row in rows(word_flags):
        found[row.word_id].flags.add(Flag(row.flag))
    for row in rows(apparatus):
        found[row.word_id].apparatus = tuple(row.text.split(SEPARATOR))
    return dict(found)


def signs_of(db: Connection, word_ids: Collection[int], author: str) -> dict[int, str]:
    """What the lens shows beside those of the words that have remarks. One query, for speed."""
    signs: dict[int, str] = defaultdict(str)
    for word_id, kind in sorted(db.execute(_KINDS, {"ids": list(word_ids), "author": author})):
        signs[word_id] += _SIGNS[kind]
    return dict(signs)


def write_note(editor: Editor, word_id: int, text: str, replacing: int | None = None) -> Changed:
    """Add a note, or rewrite the one with that id. An empty text removes it."""
    if len(text) > LONGEST_NOTE:
        raise NuharaError(
            f"A note can have at most {LONGEST_NOTE:,} characters. Divide this one into several."
        )
    label = "Add note" if replacing is None else "Edit note" if text.strip() else "Remove note"
    with editor.gesture(label, word_id) as gesture:
        own = load_remarks(gesture.db, [word_id], editor.author).get(word_id, Remarks()).notes
        if replacing is not None:
            if all(note.id != replacing for note in own):
                raise NuharaError("Only its author can change a note. Add one of your own.")
            gesture.delete(notes, [(word_id, replacing)])
        if text.strip():
            gesture.put(notes, [note_row(word_id, editor.author, text.strip(), gesture.made_at)])
    return gesture.changed


def note_row(word_id: int, author: str, text: str, made_at: int) -> dict[str, object]:
    # In a file, a blank line parts one note from the next.
    text = re.sub(r"\n\s*\n", "\n", text.replace("\0", ""))
    key = content_id(f"{author} {text}")
    return {"word_id": word_id, "id": key, "author": author, "text": text, "made_at": made_at}


def set_flag(editor: Editor, word_id: int, flag: Flag, is_set: bool) -> Changed:
    with editor.gesture(f"{'Flag' if is_set else 'Unflag'} as {flag}", word_id) as gesture:
        put_flag(gesture, word_id, flag, editor.author, is_set)
    return gesture.changed


def put_flag(gesture: Gesture, word_id: int, flag: Flag, author: str, is_set: bool = True) -> None:
    table, name, value = (
        (doubts, "author", author) if flag is Flag.DOUBT else (word_flags, "flag", flag.value)
    )
    row = {"word_id": word_id, name: value}
    gesture.set_rows(table, {(word_id, value): row if is_set else None})


def set_second_analysis(editor: Editor, word_id: int, analysis: Analysis | None) -> Changed:
    """Record another analysis that the author thinks possible, or with None remove it."""
    label = "Remove second analysis" if analysis is None else "Add second analysis"
    with editor.gesture(label, word_id) as gesture:
        if analysis is None:
            gesture.delete(annotations, [(word_id, editor.author, SECOND)])
        else:
            form, word = Form(editor.store.scheme), load_words(gesture.db, [word_id], ())[word_id]
            if missing := form.missing(analysis):
                raise NuharaError(f"The analysis has no {missing.label.lower()}. Give it one.")
            if not form.spells(analysis, word.form):
                letters = form.letters(word.form)
                raise NuharaError(f"Together the segments must spell {letters}. Correct them.")
            second = Annotation(analysis, Status.ACCEPTED, slot=SECOND)
            put_annotations(gesture, [(word_id, second)])
    return gesture.changed


def swap_analyses(editor: Editor, word_id: int) -> Changed:
    """Make the second analysis the first, and the first, if it is finished, the second."""
    with editor.gesture("Swap analyses", word_id) as gesture:
        word = load_words(gesture.db, [word_id], [editor.author, SEDRA])[word_id]
        first, second = (word.annotation_by(editor.author, slot) for slot in (MAIN, SECOND))
        if second is None:
            raise NuharaError("This word has no second analysis of yours. Add one first.")
        shown = (first and first.shown) or word.offered
        status = (
            Status.CORRECTED if shown and shown.analysis != second.analysis else Status.ACCEPTED
        )
        made = [replace(second, slot=MAIN, status=status, shown=shown)]
        if first and first.status.is_decided:
            made.append(replace(first, slot=SECOND))
        else:
            gesture.delete(annotations, [(word_id, editor.author, SECOND)])
        put_annotations(gesture, [(word_id, each) for each in made])
    return gesture.changed
