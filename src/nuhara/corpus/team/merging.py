"""Bringing in the work done on a copy of a project.

Journals are united, and each row becomes what its last change made it. That depends only on
which changes there are, so neither the order of merges nor their repetition matters. Last of
all, words and sentence breaks from different copies are fitted together, as a change of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from nuhara.corpus.editor import Editor
from nuhara.corpus.store.journal import Gesture, changes_of, current_rows, write_rows
from nuhara.corpus.store.row_history import out_of_step, row_histories
from nuhara.corpus.store.rows import Row, batches, insert_new, upsert
from nuhara.corpus.store.saving.revisions import unite_revisions
from nuhara.corpus.store.settings import COPY_FOR
from nuhara.corpus.store.stamps import differing_blocks, stamp_texts, stamp_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.record import (
    changes,
    format_version,
    gestures,
    settings,
    undo_steps,
)
from nuhara.corpus.store.tables.team import forks
from nuhara.corpus.store.tables.text import PRESENT, sentences, sources, text_sizes, texts, words
from nuhara.corpus.store.tables.work import annotations, suggestions
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS, list_texts, recount_words, sentence_of
from nuhara.corpus.team.additions import births_in, rival_runs
from nuhara.corpus.team.conflicts import (
    fork_row,
    open_conflicts,
    reopen_crossed_decisions,
    rivalry_row,
)
from nuhara.corpus.team.copying import copy_rows, require_lead
from nuhara.corpus.team.fitting import fit_together, rival_joins
from nuhara.errors import NuharaError
from nuhara.progress import Progress, silent

_NOT_SIMPLY_UNITED = {
    format_version,
    undo_steps,
    text_sizes,
    words,
    sentences,
    settings,
    sources,
    suggestions,
}


@dataclass(frozen=True, slots=True)
class Merged:
    gestures: int
    """How many were new."""
    texts: int
    conflicts: int
    """How many await a decision, from this merge or an earlier one."""
    to_read: tuple[str, ...]
    """The sentences, by text and label, where edits met in a way that is no either-or."""

    @property
    def summary(self) -> str:
        news = f"New changes: {self.gestures:,}. New texts: {self.texts:,}."
        if self.conflicts:
            news += f" Conflicts to decide under Team › Conflicts: {self.conflicts:,}."
        if self.to_read:
            news += (
                " Copies made different kinds of edit at one place, and all were kept. Read these "
                f"sentences: {'; '.join(self.to_read)}."
            )
        return news


def merge(editor: Editor, others: Sequence[Store], progress: Progress = silent) -> Merged:
    """All of them or none. The others are only read."""
    store = editor.store
    require_lead(store, "merge copies into it")
    for other in others:
        if (other.scheme.name, other.scheme.columns) != (store.scheme.name, store.scheme.columns):
            raise NuharaError(
                f"{other.name} is for another task ({other.scheme.title}) than {store.name} "
                f"({store.scheme.title}), so nothing was merged. Choose a copy of this project."
            )
    with store.write() as db:
        gestures_before, texts_before = _count_gestures(db), set(db.scalars(PRESENT_TEXT_IDS))
        edited: set[int] = set()
        known_joins = rival_joins(db)
        for other in others:
            with other.snapshot() as theirs:
                edited |= _merge_one(db, theirs, editor.author, progress)
                unite_revisions(db, theirs)
        doubtful = [*_fit_texts(db, edited, editor.author), *sorted(rival_joins(db) - known_joins)]
        conflicts = open_conflicts(db)
        offered = {word for each in conflicts for run in each.runs for word in run}
        heads = (sentence_of(db, word) for word in doubtful if word not in offered)
        titles = {text.id: text.title for text in list_texts(db)}
        return Merged(
            gestures=_count_gestures(db) - gestures_before,
            texts=len(set(db.scalars(PRESENT_TEXT_IDS)) - texts_before),
            conflicts=len(conflicts),
            to_read=tuple(dict.fromkeys(f"{titles[h.text_id]}, {h.label}" for h in heads if h)),
        )


def _merge_one(db: Connection, theirs: Connection, author: str, progress: Progress) -> set[int]:
    """Returns the texts whose words or sentences may have changed."""
    progress("Merging texts", 0.0)
    in_use = _texts_with_unshared_work(db, theirs) | _texts_with_unshared_work(theirs, db)
    edited = _take_texts(db, theirs)
    stamp_texts(db, edited)
    known = _gesture_sizes(db)
    progress("Merging work", 0.3)
    for table in metadata.sorted_tables:
        if table not in _NOT_SIMPLY_UNITED and not table.info.get("derived"):
            copy_rows(theirs, db, table)
    copy_rows(theirs, db, settings, settings.c.name != COPY_FOR)
    _take_surer_suggestions(db, theirs)
    # The index reads a gesture once, but a copy for one person may have had only part of it.
    for key, size in _gesture_sizes(db).items():
        if known.get(key, size) != size:
            stamp_words(db, filter(None, (each.word_id for each in changes_of(db, key))))
    progress("Merging histories", 0.6)
    edited |= _follow_journal(db)
    for text_id in edited:
        recount_words(db, text_id)
    _keep_texts(db, in_use, author)
    return edited


def _fit_texts(db: Connection, text_ids: set[int], author: str) -> list[int]:
    gesture = Gesture(db, author, "Fit merged edits together")
    reopen_crossed_decisions(gesture)
    crowded = [word for text_id in sorted(text_ids) for word in fit_together(gesture, text_id)]
    if gesture.changes:
        gesture.record()
    return crowded


def _count_gestures(db: Connection) -> int:
    return db.scalar(select(func.count()).select_from(gestures)) or 0


def _gesture_sizes(db: Connection) -> dict[int, int]:
    query = select(changes.c.gesture_id, func.count()).group_by(changes.c.gesture_id)
    return {row[0]: row[1] for row in db.execute(query)}


def _texts_with_unshared_work(db: Connection, other: Connection) -> set[int]:
    """The texts present in `db` that have analyses which `other` has never seen."""
    unshared = set(db.scalars(select(gestures.c.id))) - set(other.scalars(select(gestures.c.id)))
    query = (
        select(annotations.c.text_id)
        .join(changes, changes.c.word_id == annotations.c.word_id)
        .where(annotations.c.text_id.in_(PRESENT_TEXT_IDS))
        .distinct()
    )
    return {
        text_id
        for batch in batches(unshared)
        for text_id in db.scalars(query.where(changes.c.gesture_id.in_(batch)))
    }


def _take_texts(db: Connection, theirs: Connection) -> set[int]:
    """Take each text that is new here, or that they imported from a richer file."""
    taken = set()
    for text_id in theirs.scalars(select(sources.c.text_id)).all():
        key = (text_id,)
        source = current_rows(theirs, sources, [key])[key]
        own = current_rows(db, sources, [key]).get(key)
        if own is None or _richness(source) > _richness(own):
            upsert(db, sources, [source])
            # Edits on this side are in the journal, and come back from there.
            for table in (words, sentences):
                db.execute(table.delete().where(table.c.text_id == text_id))
                copy_rows(theirs, db, table, table.c.text_id == text_id)
            taken.add(text_id)
    return taken


def _richness(source: Row) -> tuple[bool, int, bytes]:
    return source["format"] == "tei", len(source["compressed"]), source["compressed"]


def _take_surer_suggestions(db: Connection, theirs: Connection) -> None:
    def rank(row: Any) -> tuple[object, ...]:
        return () if row is None else (row.confidence or 0.0, row.model, row.analysis_id)

    query = select(suggestions).where(
        suggestions.c.word_id.between(bindparam("low"), bindparam("high"))
    )
    for ids in differing_blocks(db, theirs):
        span = {"low": ids[0], "high": ids[-1]}
        own = {row.word_id: row for row in db.execute(query, span)}
        offered = theirs.execute(query, span)
        rows = (row for row in offered if rank(row) > rank(own.get(row.word_id)))
        if surer := [row._asdict() for row in rows]:
            upsert(db, suggestions, surer)
            stamp_words(db, [ids[0]])


def _follow_journal(db: Connection) -> set[int]:
    """Make each row what its last change made it. Returns the texts that were ever edited."""
    db.execute(forks.delete())
    edited, births = set(), []
    for batch in batches(row_histories(db)):
        insert_new(db, forks, [row for history in batch if (row := fork_row(history))])
        for table, rows in out_of_step(db, batch).items():
            write_rows(db, table, rows)
        textual = (each for each in batch if each.table in (words, sentences))
        edited |= {each.entries[0].change.row["text_id"] for each in textual}
        births += births_in(batch)
    insert_new(db, forks, [rivalry_row(runs) for runs in rival_runs(db, births)])
    return edited


def _keep_texts(db: Connection, in_use: set[int], author: str) -> None:
    """Whoever removed a text did not know of the work that a colleague was doing on it."""
    gesture = Gesture(db, author, "Keep a removed text that has new work")
    for text_id in in_use:
        gesture.update(texts, (text_id,), state=PRESENT)
    if gesture.changes:
        gesture.record()
