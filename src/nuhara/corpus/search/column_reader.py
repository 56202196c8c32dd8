"""Reading words and their analyses from the store into arrays."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Select, func, select

from nuhara.corpus.document import Status
from nuhara.corpus.records import SECOND
from nuhara.corpus.search.analysis_table import Key
from nuhara.corpus.search.columns import (
    AnalysisColumns,
    FormColumns,
    IndexSegment,
    OtherAnalysisColumns,
    Vocabulary,
)
from nuhara.corpus.search.query import WordStatus
from nuhara.corpus.search.row_lookup import RowLookup
from nuhara.corpus.search.string_table import Mask, Numbers
from nuhara.corpus.store.analyses import id_of_analysis, load_analyses
from nuhara.corpus.store.precedence import rank
from nuhara.corpus.store.tables.annotation import NEEDS_REVIEW, annotations, suggestions
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.morph.analysis import Analysis
from nuhara.morph.editorial_signs import has_signs, is_restored

_ROWS_AT_ONCE = 2000
"""So many stay in the processor's cache until they are in an array."""

_SUGGESTED = (
    select(words.c.id, func.coalesce(suggestions.c.analysis_id, 0), suggestions.c.confidence)
    .select_from(words)
    .outerjoin(suggestions, suggestions.c.word_id == words.c.id)
)
_SUGGESTION = np.dtype([("id", np.int64), ("analysis", np.int64), ("confidence", np.float32)])
_WORDS = _SUGGESTED.add_columns(words.c.position, words.c.form).order_by(
    words.c.position, words.c.id
)
_WORD = np.dtype([*_SUGGESTION.descr, ("position", np.int64), ("form", object)])
_ANNOTATED = (
    select(*annotations.c["word_id", "analysis_id", "slot", "made_at"], NEEDS_REVIEW)
    .add_columns(*annotations.c["entry", "author", "status"])
    .join_from(annotations, words, annotations.c.word_id == words.c.id)
)
_ANNOTATION = np.dtype(
    [
        *((name, np.int64) for name in ("word", "analysis", "slot", "made_at")),
        ("review", bool),
        *((name, object) for name in ("entry", "author", "status")),
    ]
)


class ColumnReader:
    def __init__(self, db: Connection, vocabulary: Vocabulary) -> None:
        self._db = db
        self._vocabulary = vocabulary
        self._forms: dict[str, int] = {}
        """Twice each form's number, and 1 more if it is restored."""

    def texts(self, text_ids: Sequence[int]) -> list[IndexSegment]:
        """Many at once, since the vocabulary is copied whenever it grows."""
        parts = [self._read(_WORDS.where(words.c.text_id == each), _WORD) for each in text_ids]
        bounds = np.cumsum([0, *map(len, parts)]).tolist()
        opens = [self._opens(*each) for each in zip(text_ids, parts, strict=True)]
        found = np.concatenate(parts)
        whole = IndexSegment(
            RowLookup.of(found["id"]),
            self._wording(found["form"].tolist(), np.concatenate(opens)),
            *self._judge(annotations.c.text_id.in_(text_ids), found),
        )
        return [whole.between(start, stop) for start, stop in pairwise(bounds)]

    def analyses(
        self, word_ids: Sequence[int]
    ) -> tuple[NDArray[np.int64], AnalysisColumns, OtherAnalysisColumns]:
        """Of those of the words that exist, with their ids."""
        where = words.c.id.in_(word_ids)
        found = self._read(_SUGGESTED.where(where), _SUGGESTION)
        return found["id"], *self._judge(where, found)

    def _read(self, query: Select[*tuple[Any, ...]], columns: np.dtype[Any]) -> NDArray[Any]:
        parts = [np.zeros(0, columns)]
        for rows in self._db.execute(query).partitions(_ROWS_AT_ONCE):
            parts.append(part := np.zeros(len(rows), columns))
            for name, cells in zip(columns.names or (), zip(*rows, strict=True), strict=True):
                part[name] = cells
        return np.concatenate(parts)

    def _opens(self, text_id: int, found: NDArray[Any]) -> Mask:
        starts = select(sentences.c.position).where(sentences.c.text_id == text_id)
        opens = np.zeros(len(found) + 1, bool)
        opens[np.searchsorted(found["position"], self._db.scalars(starts).all())] = True
        return opens[:-1]

    def _wording(self, forms: list[str], opens: Mask) -> FormColumns:
        codes = np.fromiter(map(self._forms.get, forms, repeat(-1)), np.int32, len(forms))
        unknown = [forms[at] for at in np.flatnonzero(codes < 0).tolist()]
        new = list(dict.fromkeys(unknown))
        restored = [has_signs(form) and is_restored(form) for form in new]
        added = self._vocabulary.forms.number(new) * 2 + np.array(restored, bool)
        self._forms.update(zip(new, added.tolist(), strict=True))
        codes[codes < 0] = [self._forms[form] for form in unknown]
        return FormColumns(codes // 2, opens, codes % 2 == 1)

    def _judge(
        self, where: ColumnElement[bool], found: NDArray[Any]
    ) -> tuple[AnalysisColumns, OtherAnalysisColumns]:
        best = AnalysisColumns.unanalysed(len(found))
        distinct, places = np.unique(found["analysis"], return_inverse=True)
        keys = [(key, "") for key in distinct.tolist()]
        best.reading[:] = self._vocabulary.readings.number(self._db, keys, {})[places]
        best.status[best.reading > 0] = WordStatus.SUGGESTED
        best.confidence[:] = found["confidence"]
        made = self._annotations(where, found)
        is_best = (made.status != WordStatus.SECOND) & (made.row != np.append(made.row[1:], -1))
        chosen = made.take(is_best)
        best.put(chosen.row, AnalysisColumns(*list(chosen.named().values())[:-1]))
        return best, made.take(~is_best)

    def _annotations(self, where: ColumnElement[bool], found: NDArray[Any]) -> OtherAnalysisColumns:
        """In the order of their words, and each word's best last."""
        made = self._read(_ANNOTATED.where(where), _ANNOTATION)
        rows = RowLookup.of(np.append(found["id"], -1)).rows_of(made["word"])
        order = _by_precedence(rows + 1, made)
        # A colleague may have added a word since the words were read.
        order = order[rows[order] >= 0]
        rows, made = rows[order], made[order]
        states = (made[name].tolist() for name in ("slot", "status", "review"))
        statuses = np.fromiter(map(_word_status, *states), np.uint8, len(made))
        keys = list(zip(made["analysis"].tolist(), made["entry"].tolist(), strict=True))
        drafts = np.flatnonzero(statuses == WordStatus.DRAFT)
        suggested = found["analysis"][rows[drafts]]
        unstored = self._complete(keys, dict(zip(drafts.tolist(), suggested.tolist(), strict=True)))
        return OtherAnalysisColumns(
            self._vocabulary.readings.number(self._db, keys, unstored),
            statuses,
            self._vocabulary.authors.number(made["author"].tolist()).astype(np.uint16),
            np.full(len(rows), np.nan, np.float32),
            rows,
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


def _by_precedence(rows: Numbers, made: NDArray[Any]) -> Numbers:
    """Only the annotations of a word that has several are ranked."""
    shared = np.flatnonzero(np.bincount(rows)[rows] > 1)
    columns = ("slot", "author", "status", "review", "made_at")
    draft = Status.DRAFT.value
    ranks = [
        (slot != SECOND, *rank(author, status != draft, review, made_at))
        for slot, author, status, review, made_at in made[list(columns)][shared].tolist()
    ]
    places = np.zeros(len(rows), np.int64)
    places[shared[sorted(range(len(ranks)), key=ranks.__getitem__)]] = np.arange(len(ranks))
    return np.lexsort((places, rows))
