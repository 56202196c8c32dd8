"""Analyses, notes, doubts and translations whose word a copy has deleted."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from nuhara.corpus.records import SEDRA
from nuhara.corpus.store.journal import Change, GestureKind, changes_of
from nuhara.corpus.store.row_history import JournalRecord, RowHistory
from nuhara.corpus.store.tables.editing import notes
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.store.undo_impact import WORK_ON_WORDS
from nuhara.corpus.team.concurrent_changes import branch_heads


def deletions_of(histories: Iterable[RowHistory]) -> list[JournalRecord]:
    """From one word's histories, the changes by which it is gone, with the one that counts last."""
    found: list[JournalRecord] = []
    overturned: list[JournalRecord] = []
    for history in histories:
        for record in history.edits if history.table is words and not history.latest else ():
            is_undo = record.kind is GestureKind.UNDO
            if record.change.before is None:
                found, overturned = [], [] if is_undo else found
            elif record.change.after is None:
                # Undoing the decision to keep a word leaves it deleted by whoever did so first.
                found += [record, *overturned] if is_undo else [record]
    return found


def lost_work(
    db: Connection, histories: Sequence[RowHistory], asking: str | None = None
) -> list[JournalRecord]:
    """From one word's histories, the work that is gone with it, each as if just made by its author.

    That is whatever the deleting copy did not have, and other people's work that it had.
    Whoever is `asking` is not told of the latter where the deletion was their own.
    """
    deletions = deletions_of(histories)
    lost = []
    for history in (each for each in histories if deletions and each.table in WORK_ON_WORDS):
        ends = branch_heads(history)
        if unseen := [end for end in ends if end.change.after]:
            lost.append(unseen[-1])
        elif ends and _deleted_with_word(db, ends[-1], deletions, asking):
            lost.append(ends[-1]._replace(change=Change(history.table, None, ends[-1].change.row)))
    lost = [record._replace(author=record.change.row["author"]) for record in lost]
    # A deletion hands on the translation that it knows of.
    for history in (each for each in histories if deletions and each.table is translations):
        lost += [end for end in branch_heads(history) if end.change.after][-1:]
    return [record for record in lost if record.author != SEDRA]


def _deleted_with_word(
    db: Connection, end: JournalRecord, deletions: Sequence[JournalRecord], asking: str | None
) -> bool:
    if all(each.gesture_id != end.gesture_id for each in deletions):
        return False
    row, deletion = end.change.row, deletions[-1] if end.kind is GestureKind.UNDO else end
    if deletion.kind is GestureKind.CHOICE or deletion.author in (row["author"], asking):
        return False
    # A join hands the notes on to the word that stays.
    return end.change.table is not notes or not any(
        table is notes and after and after["id"] == row["id"]
        for table, _, after in changes_of(db, end.gesture_id)
    )
