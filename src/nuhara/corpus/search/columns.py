"""Words as parallel arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nuhara.corpus.search.analysis_table import AnalysisTable
from nuhara.corpus.search.forms import Forms
from nuhara.corpus.search.query import WordStatus
from nuhara.corpus.search.row_lookup import RowLookup
from nuhara.corpus.search.string_table import Mask, Numbers, StringTable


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

    @staticmethod
    def unanalysed(size: int) -> "AnalysisColumns":
        return AnalysisColumns(
            np.zeros(size, np.int32),
            np.full(size, WordStatus.NONE, np.uint8),
            np.zeros(size, np.uint16),
            np.full(size, np.nan, np.float32),
        )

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
    places: RowLookup
    wording: FormColumns
    best: AnalysisColumns
    others: OtherAnalysisColumns

    @classmethod
    def gap(cls) -> Self:
        """The row between two texts, which is no word and sorts before all."""
        best = AnalysisColumns.unanalysed(1)
        none = OtherAnalysisColumns(**best.take(slice(0)).named(), row=np.zeros(0, np.int64))
        wording = FormColumns(np.zeros(1, np.int32), np.ones(1, bool), np.zeros(1, bool))
        return cls(RowLookup.of(np.array([-1])), wording, best, none)

    @classmethod
    def join(cls, parts: Sequence["IndexSegment"]) -> Self:
        offsets = np.cumsum([0, *(len(part.places) for part in parts)]).tolist()
        return cls(
            RowLookup.join([part.places for part in parts]),
            FormColumns.join([part.wording for part in parts]),
            AnalysisColumns.join([part.best for part in parts]),
            OtherAnalysisColumns.join(
                [p.others.shifted(by) for p, by in zip(parts, offsets, strict=False)]
            ),
        )

    def between(self, start: int, stop: int) -> "IndexSegment":
        others = self.others.take(slice(*np.searchsorted(self.others.row, [start, stop])))
        return IndexSegment(
            RowLookup.of(self.places.ids_at(np.arange(start, stop))),
            self.wording.take(slice(start, stop)),
            self.best.take(slice(start, stop)),
            others.shifted(-start),
        )


@dataclass
class Vocabulary:
    readings: AnalysisTable
    forms: Forms = field(default_factory=Forms)
    authors: StringTable = field(default_factory=StringTable)
