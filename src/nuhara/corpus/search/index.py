"""Every word of a project in reading order, in arrays that a search sweeps in milliseconds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from nuhara.corpus.records import TextInfo
from nuhara.corpus.search.analysis_table import AnalysisTable
from nuhara.corpus.search.change_detection import Checkpoint, PendingChanges, find_changes
from nuhara.corpus.search.column_reader import ColumnReader
from nuhara.corpus.search.columns import (
    AnalysisColumns,
    FormColumns,
    IndexSegment,
    OtherAnalysisColumns,
    Vocabulary,
)
from nuhara.corpus.search.query import WordStatus
from nuhara.corpus.search.row_lookup import RowLookup
from nuhara.corpus.store.change_markers import BLOCK_BITS
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.texts import list_texts
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, silent

# Laying out this many rows again takes about as long as reading one word from the store.
_ROWS_FOR_A_WORD = 50
_WORDS_AT_ONCE = 150_000


@dataclass(frozen=True)
class Backlog:
    """What an index has yet to read."""

    stale: PendingChanges
    texts: list[TextInfo]
    unread: set[int]
    is_reshaped: bool
    size: int
    """The work, in words to read."""

    def unread_groups(self) -> Iterator[tuple[float, list[int]]]:
        """Ids of texts to read together, each time with the share that is done by then."""
        texts = [text for text in self.texts if text.id in self.unread]
        starts = accumulate((text.words for text in texts), initial=0)
        placed = zip(starts, texts, strict=False)
        for number, group in groupby(placed, lambda each: each[0] // _WORDS_AT_ONCE):
            for text_ids in batches(text.id for _, text in group):
                yield number * _WORDS_AT_ONCE / max(self.size, 1), text_ids


@dataclass
class Index:
    """Rows never move: a change to the texts gives a new index, so old results stay whole."""

    vocabulary: Vocabulary
    text_ids: NDArray[np.int64]
    bounds: NDArray[np.int64]
    """Each text's first row, and last the number of rows. An empty row surrounds each text."""
    places: RowLookup
    wording: FormColumns
    ranks: NDArray[np.int32]
    """Each word's place in alphabetical order."""
    best: AnalysisColumns
    others: OtherAnalysisColumns
    seen: Checkpoint

    @classmethod
    def empty(cls, scheme: Scheme) -> Self:
        return cls._of(Vocabulary(AnalysisTable.empty(scheme)), {}, Checkpoint())

    def __len__(self) -> int:
        return len(self.ranks)

    def analyses_by(self, annotator: str | None) -> AnalysisColumns:
        """That person's where there are any, and elsewhere the best."""
        authors, others = self.vocabulary.authors.texts, self.others
        if annotator not in authors:
            return self.best
        is_own = (others.author == authors.index(annotator)) & (others.status != WordStatus.SECOND)
        if not is_own.any():
            return self.best
        merged = AnalysisColumns.join([self.best])
        for name, column in merged.named().items():
            column[others.row[is_own]] = getattr(others, name)[is_own]
        return merged

    def backlog(self, db: Connection) -> Backlog:
        stale = find_changes(db, self.seen, has_words=len(self.text_ids) > 0)
        texts = list_texts(db)
        held = set() if stale.everything else set(self.text_ids.tolist()) - stale.text_ids
        unread = {text.id for text in texts} - held
        is_reshaped = bool(unread) or [text.id for text in texts] != self.text_ids.tolist()
        size = sum(text.words for text in texts if text.id in unread)
        size += is_reshaped * len(self) // _ROWS_FOR_A_WORD
        if held:
            size += len(stale.word_ids) + (len(stale.blocks) << BLOCK_BITS)
        return Backlog(stale, texts, unread, is_reshaped, size)

    def catch_up(self, db: Connection, backlog: Backlog, progress: Progress = silent) -> "Index":
        if not backlog.stale.everything:
            self._judge_again(ColumnReader(db, self.vocabulary), backlog, progress)
        if not backlog.is_reshaped:
            return replace(self, seen=backlog.stale.seen)
        parts = self._parts(ColumnReader(db, self.vocabulary), backlog, progress)
        return self._of(self.vocabulary, parts, backlog.stale.seen)

    @classmethod
    def _of(cls, vocabulary: Vocabulary, parts: dict[int, IndexSegment], seen: Checkpoint) -> Self:
        gap = IndexSegment.gap()
        whole = IndexSegment.join([gap, *(each for part in parts.values() for each in (part, gap))])
        return cls(
            vocabulary,
            np.array(list(parts), np.int64),
            np.cumsum([1, *(len(part.places) + 1 for part in parts.values())]),
            whole.places,
            whole.wording,
            vocabulary.forms.ranks()[whole.wording.form],
            whole.best,
            whole.others,
            seen,
        )

    def _parts(
        self, reader: ColumnReader, backlog: Backlog, progress: Progress
    ) -> dict[int, IndexSegment]:
        """Each text's, in their order."""
        held = IndexSegment(self.places, self.wording, self.best, self.others)
        parts = {
            text_id: held.between(int(self.bounds[at]), int(self.bounds[at + 1]) - 1)
            for at, text_id in enumerate(self.text_ids.tolist())
            if text_id not in backlog.unread
        }
        for done, text_ids in backlog.unread_groups():
            progress("Indexing", done)
            parts.update(zip(text_ids, reader.texts(text_ids), strict=True))
        return {text.id: parts[text.id] for text in backlog.texts}

    def _judge_again(self, reader: ColumnReader, backlog: Backlog, progress: Progress) -> None:
        blocks = np.array(sorted(backlog.stale.blocks), np.int64) << BLOCK_BITS
        stamped = np.add.outer(blocks, np.arange(1 << BLOCK_BITS))
        ids = np.union1d(stamped, np.array(list(backlog.stale.word_ids), np.int64))
        rows = self.places.rows_of(ids)
        ids, rows = ids[rows >= 0], rows[rows >= 0]
        if not len(ids):
            return
        others = [self.others.take(~np.isin(self.others.row, rows))]
        done = 0
        for batch in batches(ids.tolist()):
            progress("Indexing", done / len(ids))
            found, best, lesser = reader.analyses(batch)
            self.best.put(self.places.rows_of(found), best)
            others.append(replace(lesser, row=self.places.rows_of(found[lesser.row])))
            done += len(batch)
        joined = OtherAnalysisColumns.join(others)
        self.others = joined.take(np.argsort(joined.row, kind="stable"))
