"""How often the training texts have each spelling of a lexeme's forms."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.analysis import Analysis

_FIELDS = ("headword", "stem", "conjugation", "aspect", "number")
_MOST = 255


@dataclass(frozen=True)
class Attested:
    keys: NDArray[np.uint32]
    counts: NDArray[np.uint8]

    @classmethod
    def of(cls, analyses: Iterable[tuple[Analysis, float]]) -> "Attested":
        counts: Counter[int] = Counter()
        for analysis, count in analyses:
            if not analysis["suffix"]:
                counts[_key(analysis)] += round(count)
        keys = sorted(+counts)
        capped = [min(counts[key], _MOST) for key in keys]
        return cls(np.array(keys, np.uint32), np.array(capped, np.uint8))

    def __getitem__(self, analysis: Analysis) -> int:
        key = np.uint32(_key(analysis))
        at = int(self.keys.searchsorted(key))
        return int(self.counts[at]) if at < len(self.keys) and self.keys[at] == key else 0


def _key(analysis: Analysis) -> int:
    return crc32(" ".join(analysis[field] for field in _FIELDS).encode())
