"""Marking a run of words as a name, a quotation, an idiom or another language.

A span is the words in a row that have its flag, so it follows edits and merges as flags do.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from nuhara.corpus.document import Flag
from nuhara.corpus.editing.notes import load_remarks
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.store.journal import Gesture, current_rows
from nuhara.corpus.store.tables.editing import word_flags
from nuhara.corpus.store.tables.text import words

SPAN_KINDS = {
    Flag.NAME: "a name",
    Flag.QUOTATION: "a quotation",
    Flag.IDIOM: "an idiom",
    Flag.FOREIGN: "another language",
}
LONGEST_SPAN = 500


class SpanWord(NamedTuple):
    id: int
    form: str
    after: str
    flags: frozenset[Flag]


def words_from(db: Connection, word_id: int) -> list[SpanWord]:
    """The word and those after it in its text, as many as a span can have."""
    first = db.execute(select(words).where(words.c.id == word_id)).one()
    query = (
        select(words.c.id, words.c.form, words.c.after)
        .where(words.c.text_id == first.text_id, words.c.position >= first.position)
        .order_by(words.c.position)
    )
    rows = db.execute(query.limit(LONGEST_SPAN)).all()
    remarks = load_remarks(db, [row.id for row in rows])
    return [
        SpanWord(key, form, after, frozenset(remarks[key].flags if key in remarks else ()))
        for key, form, after in rows
    ]


def mark_span(editor: Editor, word_ids: Sequence[int], kind: Flag, is_set: bool = True) -> Changed:
    label = f"{'Mark' if is_set else 'Unmark'} as {SPAN_KINDS[kind]}"
    with editor.gesture(label, word_ids[0]) as gesture:
        rows = {
            (key, kind.value): {"word_id": key, "flag": kind.value} if is_set else None
            for key in word_ids
        }
        gesture.set_rows(word_flags, rows)
    return gesture.changed


def extend_spans(gesture: Gesture, within: Mapping[int, tuple[int, ...]]) -> None:
    """Each new word joins the spans that all of the older words listed for it are in."""
    older = [(key,) for keys in set(within.values()) for key in keys]
    marked = current_rows(gesture.db, word_flags, older)
    rows = [
        {"word_id": new, "flag": kind.value}
        for new, keys in within.items()
        for kind in SPAN_KINDS
        if all((key, kind.value) in marked for key in keys)
    ]
    gesture.put(word_flags, rows)
