"""Words that were added to a text, from the journal, and those that copies added at one place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from sqlalchemy import Connection

from nuhara.corpus.editing.sentence_range import NEW_STEP
from nuhara.corpus.store.journal import changes_of
from nuhara.corpus.store.row_history import JournalRecord, RowHistory, row_histories
from nuhara.corpus.store.tables.history import changes
from nuhara.corpus.store.tables.text import POSITION_STEP, sentences, words

Run: TypeAlias = Sequence[JournalRecord]
"""The insertions of words that one person added one behind the other."""


def history_of(db: Connection, word_id: int) -> RowHistory | None:
    where = (changes.c.word_id == word_id, changes.c.table_name == words.name)
    return next(iter(list(row_histories(db, *where))), None)


def insertions_in(histories: Iterable[RowHistory | None]) -> list[JournalRecord]:
    """Imported words have none."""
    firsts = (each.records[0] for each in histories if each and each.table is words)
    return [record for record in firsts if record.change.before is None]


def inserted_at(insertion: JournalRecord) -> int:
    return int(insertion.change.row["position"])


def ids_of(run: Run) -> list[int]:
    return [insertion.change.row["id"] for insertion in run]


def runs_from(heads: Sequence[JournalRecord], insertions: Iterable[JournalRecord]) -> list[Run]:
    """Each with the words that came in the same gesture, or that its author added to it later."""
    runs, gestures = [[head] for head in heads], {head.gesture_id for head in heads}
    for insertion in sorted(insertions, key=inserted_at):
        for run in runs:
            head = run[0]
            is_typed_on = insertion.author == head.author and insertion.made_at > head.made_at
            is_own = insertion.gesture_id == head.gesture_id or (
                is_typed_on and insertion.gesture_id not in gestures
            )
            if (
                is_own
                and inserted_at(head) < inserted_at(insertion) <= inserted_at(run[-1]) + NEW_STEP
            ):
                run.append(insertion)
                break
    return list(runs)


def concurrent_runs(db: Connection, insertions: Iterable[JournalRecord]) -> Iterator[list[Run]]:
    """For each place where different words were inserted, the runs, oldest first.

    Copies give a new word the same position, so words with one birthplace knew nothing of each
    other, unless one had been deleted by then.
    """
    by_text = defaultdict(list)
    for insertion in sorted(
        insertions, key=lambda each: (inserted_at(each), each.made_at, each.gesture_id)
    ):
        by_text[insertion.change.row["text_id"]].append(insertion)
    for born in by_text.values():
        taken: set[int] = set()
        for _, there in groupby(born, inserted_at):
            heads = [each for each in there if each.change.word_id not in taken]
            if len(heads) < 2:
                continue
            # Half of a split word is no insertion, and two sentences are two places.
            inserted = [each for each in heads if not respelt_beside(db, each)]
            opening = [each for each in inserted if _opens_sentence(db, each)]
            for rivals in (opening, [each for each in inserted if each not in opening]):
                if len(rivals) > 1:
                    runs = runs_from(rivals, born)
                    taken.update(*map(ids_of, runs))
                    yield runs


def respelt_beside(db: Connection, record: JournalRecord) -> set[int]:
    """The neighbours to which the same gesture gave other letters."""
    position = record.change.row["position"]
    return {
        after["id"]
        for table, before, after in changes_of(db, record.gesture_id)
        if table is words and before and after and before["form"] != after["form"]
        if abs(after["position"] - position) <= POSITION_STEP
    }


def _opens_sentence(db: Connection, insertion: JournalRecord) -> bool:
    return any(
        table is sentences and after and after["position"] == inserted_at(insertion)
        for table, _, after in changes_of(db, insertion.gesture_id)
    )
