"""Bringing in the work done on a copy of a project.

Journals are united, and each row becomes what its last change made it. That depends only on
which changes there are, so neither the order of merges nor their repetition matters. Last of
all, words and sentence breaks from different copies are fitted together (`provisional_repairs`).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from nuhara.corpus.editor import Editor
from nuhara.corpus.store.change_markers import differing_blocks, stamp_texts, stamp_words
from nuhara.corpus.store.file.revisions import unite_revisions
from nuhara.corpus.store.journal import changes_of, current_rows, write_rows
from nuhara.corpus.store.row_history import RowHistory, out_of_step, row_histories
from nuhara.corpus.store.rows import Row, batches, insert_new, upsert
from nuhara.corpus.store.settings import COPY_FOR
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.annotation import suggestions
from nuhara.corpus.store.tables.history import (
    changes,
    format_version,
    gestures,
    settings,
    undo_steps,
)
from nuhara.corpus.store.tables.team import forks, overruled
from nuhara.corpus.store.tables.text import PRESENT, sentences, sources, text_sizes, texts, words
from nuhara.corpus.store.texts import list_texts, recount_words, sentence_of
from nuhara.corpus.store.undo import end_at_merge
from nuhara.corpus.team.conflicts import (
    fork_row,
    insertion_conflict_row,
    lost_work_rows,
    open_conflicts,
)
from nuhara.corpus.team.inserted_words import concurrent_runs, insertions_in
from nuhara.corpus.team.merge_repair import conflicting_joins
from nuhara.corpus.team.move_project import copy_rows, require_lead
from nuhara.corpus.team.provisional_repairs import (
    IS_REPAIR,
    LAYOUT,
    newly_repaired,
    provisional_repairs,
    repair_again,
    restore_rows,
    withdraw_repairs,
)
from nuhara.corpus.team.removed_texts import uninformed_removals
from nuhara.errors import NuharaError
from nuhara.progress import Progress, silent

_NOT_SIMPLY_UNITED = {
    format_version,
    gestures,
    changes,
    undo_steps,
    text_sizes,
    words,
    sentences,
    settings,
    sources,
    suggestions,
}


@dataclass(frozen=True, slots=True)
class MergeResult:
    gestures: int
    """How many were new."""
    texts: int
    conflicts: int
    """How many await a decision, from this merge or an earlier one."""
    to_read: tuple[str, ...]
    """The sentences, by text and label, where edits met in a way that is no either-or."""
    deleted_with_work: int
    """How many of the conflicts are deleted words that people had worked on."""
    removed_texts: tuple[str, ...]
    """The titles of those that a copy had removed."""

    @property
    def summary(self) -> str:
        news = f"New changes: {self.gestures:,}. New texts: {self.texts:,}."
        if self.removed_texts:
            news += (
                f" Texts that a copy had removed: {'; '.join(self.removed_texts)}. Import one "
                "again to get it back with its analyses."
            )
        if self.deleted_with_work:
            news += (
                " Words that one person deleted and another had analysed, noted or doubted: "
                f"{self.deleted_with_work:,}. You can keep them."
            )
        if self.conflicts:
            news += f" Conflicts to decide under Team › Conflicts: {self.conflicts:,}."
        if self.to_read:
            news += (
                " Copies made different kinds of edit at one place, and all were kept. Read these "
                f"sentences: {'; '.join(self.to_read)}."
            )
        return news


def merge(editor: Editor, others: Sequence[Store], progress: Progress = silent) -> MergeResult:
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
        gestures_before, texts_before = _count_gestures(db), _titles(db)
        known_joins, known_repairs = conflicting_joins(db), provisional_repairs(db)
        edited = withdraw_repairs(db, known_repairs)
        for other in others:
            with other.snapshot() as theirs:
                edited |= _merge_one(db, theirs, progress)
                unite_revisions(db, theirs)
        progress("Merging histories", 0.6)
        _follow_journal(db)
        _repair_texts(db, edited, editor.author)
        if new_gestures := _count_gestures(db) - gestures_before:
            end_at_merge(db, editor.author)
        conflicts = open_conflicts(db, editor.author)
        offered = {word for each in conflicts for run in each.runs for word in run}
        doubtful = [
            *newly_repaired(db, known_repairs),
            *sorted(conflicting_joins(db) - known_joins),
        ]
        heads = (sentence_of(db, word) for word in doubtful if word not in offered)
        titles = _titles(db)
        return MergeResult(
            gestures=new_gestures,
            texts=len(titles.keys() - texts_before.keys()),
            conflicts=len(conflicts),
            to_read=tuple(dict.fromkeys(f"{titles[h.text_id]}, {h.label}" for h in heads if h)),
            deleted_with_work=sum(bool(each.work) for each in conflicts),
            removed_texts=tuple(title for key, title in texts_before.items() if key not in titles),
        )


def _merge_one(db: Connection, theirs: Connection, progress: Progress) -> set[int]:
    """Returns the texts that were taken whole."""
    progress("Merging texts", 0.0)
    insert_new(db, overruled, [*uninformed_removals(db, theirs), *uninformed_removals(theirs, db)])
    provisional = provisional_repairs(theirs)
    taken = _take_texts(db, theirs)
    restore_rows(db, provisional, taken)
    stamp_texts(db, taken)
    known = _gesture_sizes(db)
    progress("Merging work", 0.3)
    copy_rows(theirs, db, gestures, gestures.c.id.not_in(provisional))
    copy_rows(theirs, db, changes, changes.c.gesture_id.not_in(provisional))
    for table in metadata.sorted_tables:
        if table not in _NOT_SIMPLY_UNITED and not table.info.get("derived"):
            copy_rows(theirs, db, table)
    copy_rows(theirs, db, settings, settings.c.name != COPY_FOR)
    _take_more_confident_suggestions(db, theirs)
    # The index reads a gesture once, but a copy for one person may have had only part of it.
    for key, size in _gesture_sizes(db).items():
        if known.get(key, size) != size:
            rows = (each.row for each in changes_of(db, key))
            stamp_texts(db, {row["text_id"] for row in rows if "text_id" in row})
    return taken


def _repair_texts(db: Connection, text_ids: set[int], author: str) -> None:
    """Those, and every text that was ever edited or removed."""
    by_text: dict[int, list[RowHistory]] = {text_id: [] for text_id in text_ids}
    histories = list(row_histories(db, changes.c.table_name.in_([each.name for each in LAYOUT])))
    for history in histories:
        by_text.setdefault(history.records[0].change.row["text_id"], []).append(history)
    for history in list(row_histories(db, changes.c.table_name == texts.name)):
        if any(record.change.row["state"] != PRESENT for record in history.records):
            by_text.setdefault(history.key[0], []).append(history)
    insert_new(
        db,
        forks,
        [insertion_conflict_row(runs) for runs in concurrent_runs(db, insertions_in(histories))],
    )
    for text_id, own in sorted(by_text.items()):
        repair_again(db, author, text_id, own)
        recount_words(db, text_id)
    insert_new(db, forks, lost_work_rows(db))


def _titles(db: Connection) -> dict[int, str]:
    return {text.id: text.title for text in list_texts(db)}


def _count_gestures(db: Connection) -> int:
    return db.scalar(select(func.count()).select_from(gestures).where(~IS_REPAIR)) or 0


def _gesture_sizes(db: Connection) -> dict[int, int]:
    query = select(changes.c.gesture_id, func.count()).group_by(changes.c.gesture_id)
    return {row[0]: row[1] for row in db.execute(query)}


def _take_texts(db: Connection, theirs: Connection) -> set[int]:
    """Take each text that is new here, or that they imported from a richer file."""
    taken = set()
    for text_id in theirs.scalars(select(sources.c.text_id)).all():
        key = (text_id,)
        source = current_rows(theirs, sources, [key])[key]
        own = current_rows(db, sources, [key]).get(key)
        if own is None or _source_rank(source) > _source_rank(own):
            upsert(db, sources, [source])
            # Edits on this side are in the journal, and come back from there.
            for table in (words, sentences):
                db.execute(table.delete().where(table.c.text_id == text_id))
                copy_rows(theirs, db, table, table.c.text_id == text_id)
            taken.add(text_id)
    return taken


def _source_rank(source: Row) -> tuple[bool, int, bytes]:
    return source["format"] == "tei", len(source["compressed"]), source["compressed"]


def _take_more_confident_suggestions(db: Connection, theirs: Connection) -> None:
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


def _follow_journal(db: Connection) -> None:
    """Make each row what its last change made it."""
    db.execute(forks.delete())
    for batch in batches(row_histories(db)):
        insert_new(db, forks, [row for history in batch if (row := fork_row(history))])
        for table, rows in out_of_step(db, batch).items():
            write_rows(db, table, rows)
