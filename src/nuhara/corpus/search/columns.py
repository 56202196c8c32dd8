"""Words as parallel arrays, and reading them from the store."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, func, select

from nuhara.corpus.document import Status
from nuhara.corpus.records import SECOND
from nuhara.corpus.search.analysis_table import AnalysisTable, Key
from nuhara.corpus.search.forms import Forms
from nuhara.corpus.search.query import WordStatus
from nuhara.corpus.search.string_table import Mask, Numbers, StringTable
from nuhara.corpus.store.analyses import id_of_analysis, load_analyses
from nuhara.corpus.store.precedence import rank
from nuhara.corpus.store.tables.annotation import NEEDS_REVIEW, annotations, suggestions
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.morph.analysis import Analysis
from nuhara.morph.editorial_signs import has_signs, is_restored


@dataclass
class Arrays:
    """Arrays of one length, cut and joined together."""

    def take(self, where: slice | Numbers | Mask) -> Self:
        return type(self)(*(array[where] for array in self.named().values()))

    def put(self, rows: Numbers, source: "Arrays") -> None:
        for name, array in source.named().items():
            getattr(self, name)[rows] = array

    def named(self) -> dict[str, NDArray[Any]]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))


@dataclass
class AnalysisColumns(Arrays):
    reading: NDArray[np.int32]
    status: NDArray[np.uint8]
    author: NDArray[np.uint16]
    confidence: NDArray[np.float32]
    """Not a number, unless it is a suggestion's."""

    def unreviewed(self) -> Mask:
        """A draft too, whose open fields are the suggestion's, and what is marked for review."""
        return (self.status > WordStatus.NONE.value) & (self.status < WordStatus.ACCEPTED.value)


@dataclass
class OtherAnalysisColumns(AnalysisColumns):
    """People's analyses other than each word's best, in the order of their rows."""

    row: NDArray[np.int64]

    def shifted(self, by: int) -> "OtherAnalysisColumns":
        return OtherAnalysisColumns(
            self.reading, self.status, self.author, self.confidence, self.row + by
        )


@dataclass
class FormColumns(Arrays):
    form: NDArray[np.int32]
    opens: Mask
    """Whether a sentence begins here."""
    restored: Mask
    """Whether the editor has supplied the whole word."""


@dataclass
class IndexSegment:
    ids: NDArray[np.int64]
    wording: FormColumns
    best: AnalysisColumns
    others: OtherAnalysisColumns

    @classmethod
    def gap(cls) -> Self:
        """The row between two texts, which is no word and sorts before all."""
        best = _unanalysed(1)
        none = OtherAnalysisColumns(**best.take(slice(0)).named(), row=np.zeros(0, np.int64))
        wording = FormColumns(np.zeros(1, np.int32), np.ones(1, bool), np.zeros(1, bool))
        return cls(np.array([-1]), wording, best, none)

    @classmethod
    def join(cls, parts: Sequence["IndexSegment"]) -> Self:
        offsets = np.cumsum([0, *(len(part.ids) for part in parts)]).tolist()
        return cls(
            np.concatenate([part.ids for part in parts]),
            FormColumns.join([part.wording for part in parts]),
            AnalysisColumns.join([part.best for part in parts]),
            OtherAnalysisColumns.join(
                [p.others.shifted(by) for p, by in zip(parts, offsets, strict=False)]
            ),
        )


@dataclass
class Vocabulary:
    readings: AnalysisTable
    forms: Forms = field(default_factory=Forms)
    authors: StringTable = field(default_factory=StringTable)


_SUGGESTED = (
    select(words.c.id, func.coalesce(suggestions.c.analysis_id, 0), suggestions.c.confidence)
    .select_from(words)
    .outerjoin(suggestions, suggestions.c.word_id == words.c.id)
)
_ANNOTATED = (
    select(*annotations.c["word_id", "analysis_id", "entry", "author", "slot", "status", "made_at"])
    .add_columns(NEEDS_REVIEW)
    .select_from(words)
    .join(annotations, annotations.c.word_id == words.c.id)
)


class ColumnReader:
    def __init__(self, db: Connection, vocabulary: Vocabulary) -> None:
        self._db = db
        self._vocabulary = vocabulary
        self._forms: dict[str, int] = {}
        self._restored: set[str] = set()

    def text(self, text_id: int) -> IndexSegment:
        where = words.c.text_id == text_id
        query = _SUGGESTED.add_columns(words.c.form, words.c.position).where(where)
        rows = self._db.execute(query.order_by(words.c.position, words.c.id)).all()
        ids, suggested, confidences, forms, positions = _transposed(rows, 5)
        distinct = set(forms)
        new = [form for form in distinct if form not in self._forms]
        self._forms.update(zip(new, self._vocabulary.forms.number(new).tolist(), strict=True))
        self._restored.update(filter(is_restored, filter(has_signs, new)))
        restored = np.zeros(len(forms), bool)
        if not self._restored.isdisjoint(distinct):
            restored[:] = [form in self._restored for form in forms]
        starts = self._db.scalars(
            select(sentences.c.position).where(sentences.c.text_id == text_id)
        )
        opens = np.zeros(len(rows) + 1, bool)
        opens[np.searchsorted(np.array(positions, np.int64), starts.all())] = True
        numbers = np.fromiter(map(self._forms.__getitem__, forms), np.int32, len(forms))
        judged = self._judge(where, ids, suggested, confidences)
        wording = FormColumns(numbers, opens[:-1], restored)
        return IndexSegment(np.array(ids, np.int64), wording, *judged)

    def analyses(
        self, word_ids: Sequence[int]
    ) -> tuple[NDArray[np.int64], AnalysisColumns, OtherAnalysisColumns]:
        """Of those of the words that exist, with their ids."""
        where = words.c.id.in_(word_ids)
        ids, *suggested = _transposed(self._db.execute(_SUGGESTED.where(where)).all(), 3)
        return np.array(ids, np.int64), *self._judge(where, ids, *suggested)

    def _judge(
        self,
        where: ColumnElement[bool],
        ids: Sequence[int],
        suggested: Sequence[int],
        confidences: Sequence[float | None],
    ) -> tuple[AnalysisColumns, OtherAnalysisColumns]:
        best = _unanalysed(len(ids))
        best.reading[:] = self._vocabulary.readings.number(
            self._db, [(key, "") for key in suggested], {}
        )
        best.status[best.reading > 0] = WordStatus.SUGGESTED
        best.confidence[:] = np.array(confidences, np.float32)
        made = self._annotations(where, ids, suggested)
        is_best = (made.status != WordStatus.SECOND) & (made.row != np.append(made.row[1:], -1))
        chosen = made.take(is_best)
        best.put(chosen.row, AnalysisColumns(*list(chosen.named().values())[:-1]))
        return best, made.take(~is_best)

    def _annotations(
        self, where: ColumnElement[bool], ids: Sequence[int], suggested: Sequence[int]
    ) -> OtherAnalysisColumns:
        """In the order of their words, and each word's best last."""
        found = self._db.execute(_ANNOTATED.where(where)).all()
        row_of = dict(zip(ids, range(len(ids)), strict=True)) if found else {}
        ranked, draft = [], Status.DRAFT.value
        for word_id, analysis_id, entry, author, slot, status, made_at, review in found:
            if (row := row_of.get(word_id)) is not None:
                word_status = _word_status(slot, status, review)
                order = rank(author, status != draft, review, made_at)
                ranked.append(
                    (row, slot != SECOND, order, author, word_status, (analysis_id, entry))
                )
        rows, _, _, authors, statuses, keys = map(list, _transposed(sorted(ranked), 6))
        drafts = {at: suggested[rows[at]] for at, s in enumerate(statuses) if s is WordStatus.DRAFT}
        unstored = self._complete(keys, drafts)
        return OtherAnalysisColumns(
            self._vocabulary.readings.number(self._db, keys, unstored),
            np.array(statuses, np.uint8),
            self._vocabulary.authors.number(authors).astype(np.uint16),
            np.full(len(rows), np.nan, np.float32),
            np.array(rows, np.int64),
        )

    def _complete(self, keys: list[Key], drafts: dict[int, int]) -> dict[int, Analysis]:
        """Have each draft found as the lens shows it, with the suggestion in its open fields."""
        known = load_analyses(self._db, [*drafts.values(), *(keys[at][0] for at in drafts)])
        completed = {}
        for at, suggestion in drafts.items():
            own, entry = keys[at]
            whole = known.get(suggestion, Analysis()).replace(known[own].as_dict())
            keys[at] = (id_of_analysis(whole), entry)
            completed[keys[at][0]] = whole
        return completed


@cache
def _word_status(slot: int, status: str, review: bool) -> WordStatus:
    if slot == SECOND:
        return WordStatus.SECOND
    return WordStatus.REVIEW if review else WordStatus[status.upper()]


def _unanalysed(size: int) -> AnalysisColumns:
    return AnalysisColumns(
        np.zeros(size, np.int32),
        np.full(size, WordStatus.NONE, np.uint8),
        np.zeros(size, np.uint16),
        np.full(size, np.nan, np.float32),
    )


def _transposed(rows: Sequence[Sequence[Any]], width: int) -> list[tuple[Any, ...]]:
    return list(zip(*rows, strict=True)) or [()] * width
