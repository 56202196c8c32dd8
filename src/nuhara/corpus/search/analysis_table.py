"""The distinct analyses of a project, as a table of numbers with a row for each field."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.entry import HEADWORD, ROOT
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.search.string_table import Mask, Numbers, StringTable
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.annotation import analyses
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

ENTRY = "entry"
"""The dictionary entry, which is searched like a field."""

LINKED = (HEADWORD, ROOT, ENTRY)
"""The fields that a merge of entries changes."""

Key: TypeAlias = tuple[int, str]
"""An analysis's id, and the entry that goes with it."""

_FEW_KEYS = 1000
"""So many are found sooner than a table of all is made, which a search would wait for."""


@dataclass
class AnalysisTable:
    """A reading is an analysis with its entry. Append-only, and number 0 is no analysis."""

    values: dict[str, StringTable]
    ids: NDArray[np.int64]
    table: NDArray[np.int32]

    def __post_init__(self) -> None:
        self._numbers: dict[Key, int] | None = None

    @classmethod
    def empty(cls, scheme: Scheme) -> Self:
        values = {name: StringTable() for name in dict.fromkeys((*scheme.columns, ENTRY))}
        return cls(values, np.zeros(1, np.int64), np.zeros((len(values), 1), np.int32))

    def __len__(self) -> int:
        return len(self.ids)

    def column(self, name: str) -> NDArray[np.int32]:
        """For each reading, the number of its value."""
        column: NDArray[np.int32] = self.table[list(self.values).index(name)]
        return column

    def merged(self, merges: Merges, name: str) -> tuple[StringTable, NDArray[np.int32]]:
        """A field's values and column, with a merged entry's readings under the one that stays."""
        values, column = self.values[name], self.column(name)
        if merges and name in LINKED:
            is_merged = np.array([each in merges.headwords for each in self.values[HEADWORD].texts])
            moved = np.flatnonzero(is_merged[self.column(HEADWORD)])
            followed = (
                merges.follow(each, each[ENTRY]) for each in map(self.analysis, moved.tolist())
            )
            values, column = StringTable(values.points), column.copy()
            column[moved] = values.number(key if name == ENTRY else a[name] for a, key in followed)
        return values, column

    def matching_merged(self, merges: Merges, name: str, pattern: str) -> Mask:
        """A wildcard finds only fields that have a value, and "" those that have none."""
        values, column = self.merged(merges, name)
        matches = values.matching(pattern)
        matches[0] = not pattern
        return matches[column]

    def grouped(self, fields: Sequence[str]) -> tuple[Numbers, list[Analysis]]:
        """Each reading's group, by those fields alone, and what each group has in them."""
        names = [name for name in fields if name in self.values]
        groups = np.zeros(len(self), np.int64)
        for column in map(self.column, names):
            groups = np.unique(groups * (int(column.max()) + 1) + column, return_inverse=True)[1]
        firsts = np.unique(groups, return_index=True)[1]
        texts = (
            map(self.values[name].texts.__getitem__, self.column(name)[firsts].tolist())
            for name in names
        )
        rows = zip(*texts, strict=True)
        return groups, [Analysis(tuple(zip(names, row, strict=True))) for row in rows]

    def analysis(self, number: int) -> Analysis:
        pairs = zip(self.values.items(), self.table[:, number].tolist(), strict=True)
        return Analysis.of({name: values.texts[at] for (name, values), at in pairs})

    def number(
        self, db: Connection, keys: Sequence[Key], unstored: Mapping[int, Analysis]
    ) -> NDArray[np.int32]:
        """`unstored` has those analyses that the database lacks."""
        if self._numbers is None and len(keys) > _FEW_KEYS:
            self._numbers = self._numbers_of(np.arange(len(self)))
        numbers = self._numbers or self._numbers_of(
            np.flatnonzero(np.isin(self.ids, [key for key, _ in keys]))
        )
        wanted = np.fromiter(map(numbers.get, keys, repeat(-1)), np.int32, len(keys))
        if unknown := [keys[at] for at in np.flatnonzero(wanted < 0).tolist()]:
            new = list(dict.fromkeys(unknown))
            found = _values_of(db, {key for key, _ in new})
            found |= {key: analysis.as_dict() for key, analysis in unstored.items()}
            rows = [found.get(key, {}) for key, _ in new]
            added = [
                values.number(
                    [entry for _, entry in new]
                    if name == ENTRY
                    else map(dict.get, rows, repeat(name), repeat(""))
                )
                for name, values in self.values.items()
            ]
            numbers.update(zip(new, range(len(self), len(self) + len(new)), strict=True))
            self.table = np.concatenate([self.table, added], axis=1)
            self.ids = np.append(self.ids, [key for key, _ in new])
            wanted[wanted < 0] = [numbers[key] for key in unknown]
        return wanted

    def _numbers_of(self, numbers: Numbers) -> dict[Key, int]:
        entries = map(self.values[ENTRY].texts.__getitem__, self.column(ENTRY)[numbers].tolist())
        keys = zip(self.ids[numbers].tolist(), entries, strict=True)
        return dict(zip(keys, numbers.tolist(), strict=True))


def _values_of(db: Connection, ids: Iterable[int]) -> dict[int, dict[str, str]]:
    """Several times as fast as making an `Analysis` of each."""
    found: dict[int, dict[str, str]] = {}
    for batch in batches(sorted(ids)):
        rows = db.execute(select(analyses).where(analyses.c.id.in_(batch))).all()
        decoded = json.loads(f"[{','.join(content for _, content in rows)}]")
        found.update(zip((key for key, _ in rows), decoded, strict=True))
    return found
