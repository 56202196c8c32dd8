"""A linear chain over the letters of words: its best path, and the probability of each vowel."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Scores: TypeAlias = NDArray[np.float32]

FORBIDDEN = -1e4


class Chain(NamedTuple):
    """Words side by side, the shorter ones padded at the end."""

    scores: Scores
    """By word, letter and vowel."""
    steps: Scores
    """By word, letter, the vowel before and the vowel. A first letter's are unused."""

    def best(self) -> NDArray[np.intp]:
        words, size, _ = self.scores.shape
        steps = self.steps + self.scores[:, :, None]
        total, back = self.scores[:, 0], []
        for at in range(1, size):
            ways = total[:, :, None] + steps[:, at]
            back.append(ways.argmax(axis=1))
            total = ways.max(axis=1)
        every, path = np.arange(words), [total.argmax(axis=1)]
        for pointers in reversed(back):
            path.append(pointers[every, path[-1]])
        return np.array(path[::-1]).T

    def log_total(self) -> NDArray[np.float64]:
        """Of all paths."""
        return self._forward()[2]

    def marginals(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Of each letter's vowel, and of each pair of neighbours."""
        forward, factors, _ = self._forward()
        backward = np.ones_like(forward)
        for at in range(forward.shape[1] - 1, 0, -1):
            before = np.einsum("wab,wb->wa", factors[:, at], backward[:, at])
            backward[:, at - 1] = before / before.sum(axis=1, keepdims=True)
        single = forward * backward
        pairs = forward[:, :-1, :, None] * factors[:, 1:] * backward[:, 1:, None]
        return single / single.sum(2, keepdims=True), pairs / pairs.sum((2, 3), keepdims=True)

    def _forward(self) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
        highest = self.scores.max(axis=2, keepdims=True)
        own = np.exp(self.scores - highest, dtype=np.float64)
        factors = np.exp(self.steps) * own[:, :, None]
        forward, total = np.empty_like(own), highest.sum(axis=(1, 2), dtype=np.float64)
        for at in range(own.shape[1]):
            ways = np.einsum("wa,wab->wb", forward[:, at - 1], factors[:, at]) if at else own[:, 0]
            sums = ways.sum(axis=1)
            forward[:, at] = ways / sums[:, None]
            total += np.log(sums)
        return forward, factors, total
