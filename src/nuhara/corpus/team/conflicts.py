"""What two copies changed or added in different ways, until a person decides between them."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import ColumnElement, Connection, Table, select

from nuhara.corpus.editing.sentence_range import ATTACHED_TO_WORDS
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.store.journal import (
    Change,
    Gesture,
    GestureKind,
    Key,
    changes_of,
    current_rows,
    key_of,
)
from nuhara.corpus.store.row_history import JournalRecord, RowHistory, row_histories
from nuhara.corpus.store.rows import Row, batches
from nuhara.corpus.store.tables.editing import editions
from nuhara.corpus.store.tables.history import changes
from nuhara.corpus.store.tables.team import forks, overruled
from nuhara.corpus.store.tables.text import POSITION_STEP, sentences, words
from nuhara.corpus.team.concurrent_changes import branch_heads
from nuhara.corpus.team.inserted_words import Run, history_of, ids_of, insertions_in
from nuhara.corpus.team.lost_work import deletions_of, lost_work
from nuhara.corpus.team.merge_repair import repair_text
from nuhara.corpus.team.sentence_starts import return_to_sentence

_ADDED = "added words"
_EVER_DELETED = (
    select(changes.c.word_id)
    .where(changes.c.table_name == words.name, changes.c.after.is_(None))
    .distinct()
)


@dataclass(frozen=True, slots=True)
class Conflict:
    table: Table
    key: Key
    sides: tuple[JournalRecord, ...]
    """The last is the latest, which stands until someone decides."""
    runs: tuple[list[int], ...] = ()
    """Where copies inserted words at one place, each side's. Then all stand for the time being."""
    work: tuple[JournalRecord, ...] = ()
    """Where a copy deleted a word, what people had done on it. The first side then keeps it."""

    @property
    def word_id(self) -> int | None:
        return self.sides[-1].change.word_id


def fork_row(history: RowHistory) -> Row | None:
    """The row for `forks`, if the history has one."""
    if len(history.records) < 2 or len(branch_heads(history)) < 2:
        return None
    word_id = history.records[-1].change.word_id
    return {"table_name": history.table.name, "key": json.dumps(history.key), "word_id": word_id}


def insertion_conflict_row(runs: Sequence[Run]) -> Row:
    """The row for `forks`."""
    ids = list(map(ids_of, runs))
    return {"table_name": _ADDED, "key": json.dumps(ids), "word_id": ids[0][0]}


def lost_work_rows(db: Connection) -> list[Row]:
    """The rows for `forks`, for the deleted words that people had worked on."""
    return [
        {"table_name": words.name, "key": json.dumps([word_id]), "word_id": word_id}
        for ids in batches(db.scalars(_EVER_DELETED).all())
        for word_id, histories in _by_word(db, changes.c.word_id.in_(ids))
        if lost_work(db, histories)
    ]


def _by_word(
    db: Connection, where: ColumnElement[bool]
) -> Iterator[tuple[int | None, list[RowHistory]]]:
    histories = list(row_histories(db, where))
    for word_id, own in groupby(histories, lambda each: each.records[0].change.word_id):
        yield word_id, list(own)


def open_conflicts(
    db: Connection, asking: str | None = None, word_id: int | None = None
) -> list[Conflict]:
    """All of them, or those of one word. `asking` is who will decide them."""
    chosen = [] if word_id is None else [forks.c.word_id == word_id]
    found = db.execute(select(forks).where(forks.c.table_name != _ADDED, *chosen)).all()
    forked = {(row.table_name, tuple(json.loads(row.key))) for row in found}
    resolved = {tuple(row) for row in db.execute(select(overruled))}
    wordless = {row.table_name for row in found if row.word_id is None}
    word_ids = {row.word_id for row in found} - {None}
    if db.dialect.name == "postgresql":
        # There an annotator can delete a word under a colleague's work without any merge.
        word_ids.update(db.scalars(_EVER_DELETED) if word_id is None else [word_id])
    places: list[ColumnElement[bool]] = [
        changes.c.word_id.in_(ids) for ids in batches(sorted(word_ids))
    ]
    places.append(changes.c.word_id.is_(None) & changes.c.table_name.in_(wordless))

    def undecided(records: Iterable[JournalRecord]) -> list[JournalRecord]:
        return [each for each in records if (each.gesture_id, each.number) not in resolved]

    conflicts = []
    for word, histories in (each for place in places for each in _by_word(db, place)):
        deletions = deletions_of(histories)
        for history in histories:
            is_hidden = deletions and history.table is not words
            if (history.table.name, history.key) in forked and not is_hidden:
                ends = branch_heads(history)
                if rivals := undecided(ends[:-1]):
                    conflicts.append(Conflict(history.table, history.key, (*rivals, ends[-1])))
        if work := undecided(lost_work(db, histories, asking)):
            conflicts.append(Conflict(words, (word,), (work[-1], deletions[-1]), work=tuple(work)))
    for rivalry in _insertion_conflicts(db):
        if word_id is not None and all(run[0] != word_id for run in rivalry):
            continue
        heads = [run[0] for run in rivalry if current_rows(db, words, [(run[0],)])]
        sides = insertions_in(history_of(db, key) for key in heads)
        if len(sides) > 1 and undecided(sides):
            runs = tuple(run for run in rivalry if run[0] in heads)
            conflicts.append(Conflict(words, (heads[-1],), tuple(sides), runs))
    return conflicts


def _insertion_conflicts(db: Connection) -> Iterator[list[list[int]]]:
    query = select(forks.c.key).where(forks.c.table_name == _ADDED).order_by(forks.c.word_id)
    return map(json.loads, db.scalars(query).all())


def keep_all(editor: Editor, conflict: Conflict) -> Changed:
    """Every side's inserted words stay."""
    with editor.gesture("Keep all inserted words", conflict.word_id) as gesture:
        _mark_resolved(gesture, conflict.sides)
    return gesture.changed


def reopen_crossed_decisions(gesture: Gesture, among: Container[int]) -> None:
    """Where each copy chose other inserted words, none would be left. Both choices are undone."""
    for rivalry in (each for each in _insertion_conflicts(gesture.db) if each[0][0] in among):
        histories = filter(None, (history_of(gesture.db, run[0]) for run in rivalry))
        ends = [history.records[-1] for history in histories]
        ends.sort(key=lambda end: (end.made_at, end.gesture_id), reverse=True)
        if not any(end.change.after for end in ends) and ends[0].kind is GestureKind.CHOICE:
            for key in dict.fromkeys(e.gesture_id for e in ends if e.kind is GestureKind.CHOICE):
                _revert(gesture, changes_of(gesture.db, key))


def settle_conflict(editor: Editor, conflict: Conflict, winner: JournalRecord) -> Changed:
    if conflict.runs:
        return _keep_one_run(editor, conflict, winner)
    if conflict.work:
        return _settle_deletion(editor, conflict, keep=winner == conflict.sides[0])
    with editor.gesture("Decide conflict", conflict.word_id) as gesture:
        table, key, row = conflict.table, conflict.key, winner.change.after
        present = current_rows(gesture.db, table, [key]).get(key)
        if row and present and table in (words, sentences):
            row = {**row, "position": present["position"]}
        gesture.set_rows(table, {key: row})
        losers = [side for side in conflict.sides if side != winner]
        # The winner's own change is resolved too: from now on this gesture carries its outcome.
        _mark_resolved(gesture, conflict.sides if winner != conflict.sides[-1] else losers)
        if table is words:
            for loser in losers:
                _revert_the_rest(gesture, loser, winner)
            if row and not present:
                return_to_sentence(gesture, row)
        if table in (words, sentences):
            repair_text(gesture, winner.change.row["text_id"])
    return gesture.changed


def _settle_deletion(editor: Editor, conflict: Conflict, *, keep: bool) -> Changed:
    label = "Keep deleted word" if keep else "Leave word deleted"
    with editor.gesture(label, conflict.word_id) as gesture:
        if keep:
            _restore(gesture, conflict)
        else:
            # The rows stay, so that they are there if a colleague decides to keep the word.
            _mark_resolved(gesture, conflict.work)
    return gesture.changed


def _restore(gesture: Gesture, conflict: Conflict) -> None:
    histories = list(row_histories(gesture.db, changes.c.word_id == conflict.word_id))
    for deletion in reversed(deletions_of(histories)):
        _revert_the_rest(gesture, deletion)
    for work in conflict.work:
        gesture.put(work.change.table, [work.change.row])
    for history in histories:
        # Where the deletion stood, this gesture now carries the outcome.
        ends = branch_heads(history)
        _mark_resolved(gesture, [end for end in ends if not (history.latest and end.change.after)])
    word = conflict.sides[-1].change.row
    return_to_sentence(gesture, word)
    repair_text(gesture, word["text_id"])


def _keep_one_run(editor: Editor, conflict: Conflict, winner: JournalRecord) -> Changed:
    kept = conflict.runs[conflict.sides.index(winner)]
    gone = [(key,) for run in conflict.runs for key in run if key not in kept]
    with editor.gesture("Choose inserted words", conflict.word_id) as gesture:
        gesture.kind = GestureKind.CHOICE
        for table in (words, *ATTACHED_TO_WORDS):
            gesture.delete(table, current_rows(gesture.db, table, gone))
        for loser in conflict.sides:
            _revert_the_rest(gesture, loser, winner)
        repair_text(gesture, winner.change.row["text_id"])
    return gesture.changed


def _mark_resolved(gesture: Gesture, sides: Sequence[JournalRecord]) -> None:
    gesture.put(overruled, [{"gesture_id": s.gesture_id, "number": s.number} for s in sides])


def _revert_the_rest(
    gesture: Gesture, loser: JournalRecord, winner: JournalRecord | None = None
) -> None:
    """A split that lost leaves no half, and a word that returns has its analyses and notes."""
    made, word = changes_of(gesture.db, loser.gesture_id), loser.change.row
    if any(change.table is editions for change in made):
        # An edition makes many edits at once, of which only this one has lost.
        touched = {word["id"]} | {
            change.word_id
            for change in made
            if change.table is words and None in (change.before, change.after)
            if abs(change.row["position"] - word["position"]) <= POSITION_STEP
        }
        made = [change for change in made if change.word_id in touched]
    won = changes_of(gesture.db, winner.gesture_id) if winner else []
    upheld = {(c.table, key_of(c.table, c.row)) for c in won}
    _revert(gesture, [c for c in made if (c.table, key_of(c.table, c.row)) not in upheld])


def _revert(gesture: Gesture, made: Sequence[Change]) -> None:
    """As far as the rows are still as those changes left them."""
    for change in reversed(made):
        gesture.replay([Change(change.table, change.after, change.before)])
