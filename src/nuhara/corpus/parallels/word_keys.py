"""What makes two words alike: their spelling, their headword or their root, each as a number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nuhara.corpus.dictionary.entry import HEADWORD, ROOT
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.records import spelling_of
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.string_table import Numbers, StringTable
from nuhara.morph.analysis import Analysis

SPELLING = 0
"""The first kind of key, and the only one that needs no analysis."""
_SAMPLE = 500_000
"""So many words, evenly spread, tell well enough how rare a key is."""
_FEWEST_WORDS = 5_000
"""A smaller project is taken to be of this size, or none of its words would be rare."""


class KeyKind(NamedTuple):
    column: NDArray[np.int32]
    """For each row of the index, its form or its reading."""
    keys: NDArray[np.int32]
    """For each form or reading, its key. 0 is none."""
    values: StringTable
    field: str = ""


class WordKeys:
    def __init__(self, index: Index, merges: Merges) -> None:
        self.index, self._merges = index, merges
        forms, readings = index.vocabulary.forms, index.vocabulary.readings
        self.kinds = [KeyKind(index.wording.form, forms.spelling, forms.spellings)]
        for name in (HEADWORD, ROOT):
            if name in readings.values:
                values, keys = readings.merged(merges, name)
                self.kinds.append(KeyKind(index.best.reading, keys, values, name))

    def at(self, rows: Numbers) -> NDArray[np.int32]:
        """The first axis is that of the kinds."""
        return np.stack([kind.keys[kind.column[rows]] for kind in self.kinds])

    def of_words(self, forms: Sequence[str], analyses: Sequence[Analysis]) -> NDArray[np.int32]:
        """For words that are not in the project."""
        merged = [self._merges.follow(each)[0] for each in analyses]
        return np.stack(
            [
                _numbers(
                    values, [a[field] for a in merged] if field else [*map(spelling_of, forms)]
                )
                for _, _, values, field in self.kinds
            ]
        )

    def shares(self, keys: NDArray[np.int32]) -> NDArray[np.float64]:
        """What share of the project's words has each of those keys."""
        found = []
        for kind, wanted in zip(self.kinds, keys, strict=True):
            sample = kind.keys[kind.column[:: len(self.index) // _SAMPLE + 1]]
            counts = np.bincount(sample, minlength=len(kind.values))
            found.append((counts[wanted] + 1) / max(len(sample), _FEWEST_WORDS))
        return np.stack(found)


def _numbers(table: StringTable, texts: Sequence[str]) -> NDArray[np.int32]:
    """0 for a text that the table lacks."""
    wanted = set(texts)
    known = {text: number for number, text in enumerate(table.texts) if text in wanted}
    return np.array([known.get(text, 0) for text in texts], np.int32)
