"""Cues that reach across sentence ends: who has lately been speaking, and in which tense.

They come from what each word says alone. So a sentence's cues depend only on the words before it,
and not on how those were ranked, or with which others.
"""

from collections.abc import Mapping

import numpy as np

from nuhara.morph.analyzer import WORDS_BEFORE
from nuhara.morph.engine.arrays import Bools, Ints, Records, starts_of
from nuhara.morph.engine.lexicon.tags import SIGNALS, Tags

_SURE = 0.7
_NEAR = 16
_LEVELS = np.array([0, 1, 2, 3, 3, 4, 4, 4, *[5] * 5, *[6] * 243])
"""A count on a rough log scale."""
_BIT = {name: 1 << place for place, name in enumerate(SIGNALS)}
_LAST = {
    "last speaker": sum(_BIT[name] for name in ("I", "we", "thou", "you", "imperative")),
    "last verb": sum(_BIT[name] for name in ("perfect", "participle", "imperfect", "imperative")),
    "last feminine": _BIT["she"],
}
RECENT_CUES = (
    *("we lately", "I or thou lately", "you lately", "tense lately", "tense nearby"),
    *_LAST,
)


def signals_of(options: Records, sizes: Ints, tags: Tags) -> Ints:
    """For each word, a bit for each of `SIGNALS` that it most likely gives."""
    given = tags.signals[options["tag"]] | tags.suffix_signals[options["suffix"]]
    chances = np.add.reduceat(given * np.exp(options["score"])[:, None], starts_of(sizes))
    bits: Ints = ((chances > _SURE) @ np.array(list(_BIT.values()))).astype(np.uint16)
    return bits


class RecentWords:
    def __init__(self, signals: Ints) -> None:
        """`signals` has a row for each word of some running text."""
        self._signals = signals
        given = signals[:, None] >> np.arange(len(SIGNALS), dtype=np.uint16) & 1
        # Bytes overflow, but the difference of two totals is right.
        self._totals = np.zeros((len(signals) + 1, len(SIGNALS)), np.uint8)
        np.cumsum(given, axis=0, dtype=np.uint8, out=self._totals[1:])
        places = np.arange(len(signals), dtype=np.int32)
        self._last = {
            name: np.r_[-1, np.maximum.accumulate(np.where(signals & bits, places, -1))]
            for name, bits in _LAST.items()
        }

    def cues(self, places: Ints, first: Ints, end: Ints) -> Mapping[str, Ints]:
        """For the words at `places`, which each see from `first` to their sentence's `end`."""
        first = np.maximum(first, places - WORDS_BEFORE)
        here, past = self._totals.take(places, axis=0), self._totals.take(places + 1, axis=0)
        ahead = self._totals.take(np.minimum(end, places + _NEAR), axis=0) - past + here

        def levels(start: Ints) -> dict[str, Ints]:
            counts = ahead - self._totals.take(start, axis=0)
            return dict(zip(SIGNALS, _LEVELS.take(counts.T), strict=True))

        far, near = levels(first), levels(np.maximum(first, places - _NEAR))
        # A low count says little where few words were seen.
        seen = (places - first) * 2 // WORDS_BEFORE
        cues = {
            "we lately": _joined(far["we"], np.minimum(near["we"], 2), seen),
            "I or thou lately": _joined(far["I"] + 1 >> 1, far["thou"] + 1 >> 1, seen),
            "you lately": _joined(far["you"], np.minimum(far["imperative"], 3), seen),
            "tense lately": _joined(far["perfect"], far["participle"], seen),
            "tense nearby": _joined(near["perfect"], near["participle"], near["imperfect"] > 0),
        }
        for name, last in self._last.items():
            found = last[places]
            distance = _LEVELS.take((places - found) // 4, mode="clip") + 1 >> 1
            cues[name] = _joined(self._signals[found].astype(np.intp), distance) * (found >= first)
        return cues


def _joined(first: Ints, *others: Ints | Bools) -> Ints:
    for other in others:
        first = first * 8 + other
    return first
