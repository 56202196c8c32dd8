"""The probabilities of a chain's states, given what is fixed anywhere along it."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

# What a constraint rules out stays barely possible, so that no constraints can empty the chain.
_RULED_OUT = 1e-30


class Chain:
    """Each word's state is a softmax of its own scores and those of the state before it."""

    def __init__(self, scores: Floats, following: Floats, allowed: NDArray[np.bool_]) -> None:
        """`following` holds exponentiated scores, with a last row for the start."""
        own = np.exp(scores - scores.max(axis=1, keepdims=True))
        self._following = following
        self._totals = own @ following.T
        self._own = own * np.where(allowed, 1.0, _RULED_OUT)
        self._behind = np.ones_like(own)
        for at in range(len(own) - 2, -1, -1):
            ahead = following[:-1] @ (self._own[at + 1] * self._behind[at + 1])
            ahead /= self._totals[at + 1, :-1]
            self._behind[at] = ahead / ahead.max()
        self.marginals = np.empty_like(own)
        reaching = following[-1]
        for at in range(len(own)):
            forward = reaching * self._own[at]
            forward /= forward.sum()
            both = forward * self._behind[at]
            self.marginals[at] = both / both.sum()
            if at + 1 < len(own):
                reaching = (forward / self._totals[at + 1, :-1]) @ following[:-1]

    def step(self, at: int, old: int, new: int) -> float:
        """That the word after `at` is in state `new`, if the word at `at` is in state `old`."""
        if at + 1 == len(self._own):
            return 0.0
        weights = self._following[old] * self._own[at + 1] * self._behind[at + 1]
        return float(weights[new] / weights.sum())
