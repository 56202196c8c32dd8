"""Smith-Waterman alignment of one passage with many windows of text at once, within a band."""

import numpy as np
from numpy.typing import NDArray

DRIFT = 8
"""How many words a window may gain or lose against the passage. It has so many more at each end."""
_BAND = 2 * DRIFT + 1
_CHANGED = 3.0
"""The cost of one word in place of another."""
_GAP = 3.0
"""The cost of a word that only one side has."""


class Alignments:
    """Cell `[at, shift, window]` pairs the passage's word `at` with the window's `at + shift`."""

    def __init__(
        self, keys: NDArray[np.int32], weights: NDArray[np.float32], windows: NDArray[np.int32]
    ) -> None:
        """`keys` and `weights` go by kind and word, and `windows` by kind, word and window.

        Two words that share keys score the greatest of those keys' weights.
        """
        length, count = keys.shape[1], windows.shape[2]
        self._pairs = np.full((length, _BAND, count), -_CHANGED, np.float32)
        self._scores = np.zeros((length + 1, _BAND + 1, count), np.float32)
        for at, pairs in enumerate(self._pairs):
            for kind in np.argsort(weights[:, at]):
                if keys[kind, at]:
                    pairs[windows[kind, at : at + _BAND] == keys[kind, at]] = weights[kind, at]
            above, own = self._scores[at], self._scores[at + 1, :-1]
            np.maximum(above[:-1] + pairs, above[1:] - _GAP, out=own)
            np.maximum(own, 0, out=own)
            for shift in range(1, _BAND):
                np.maximum(own[shift], own[shift - 1] - _GAP, out=own[shift])
        flat = self._scores.reshape(-1, count)
        self.best: NDArray[np.float32] = flat.max(axis=0)

    def pairs(self, window: int) -> list[tuple[int, int]]:
        """The places, in the passage and in the window, of the best alignment's shared words."""
        scores, found = self._scores[:, :, window], []
        at, shift = divmod(int(scores.argmax()), _BAND + 1)
        while (score := scores[at, shift]) > 0:
            gain = self._pairs[at - 1, shift, window]
            if score == scores[at - 1, shift] + gain:
                at -= 1
                if gain > 0:
                    found.append((at, at + shift))
            elif score == scores[at - 1, shift + 1] - _GAP:
                at, shift = at - 1, shift + 1
            else:
                shift -= 1
        return found[::-1]
