"""How likely a run of letters is as a Syriac word, each letter given the three before it."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.script import ALPHABET, consonants
from nuhara.resources import RESOURCES

SHIPPED_LETTERS = RESOURCES / "models" / "letters.npz"
SYMBOLS = len(ALPHABET) + 1
"""0 is the space between words."""

_ORDER = 4
_STEPS_A_NAT = 8
_DAMPING = 0.8
"""The power to which a word's count is raised, so that rare words have a say."""
_CODES = np.zeros(0x0750, np.intp)
_CODES[list(map(ord, ALPHABET))] = range(1, SYMBOLS)


def encoded(spellings: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """All the words' letter codes, with spaces after each word, and where each word starts."""
    gap = " " * (_ORDER - 1)
    points = np.frombuffer((gap.join(spellings) + gap).encode("utf-32-le"), np.uint32)
    sizes = np.fromiter(map(len, spellings), np.intp, len(spellings)) + len(gap)
    return _CODES.take(points, mode="clip"), np.cumsum(sizes) - sizes


def log_probabilities(
    codes: NDArray[np.intp], starts: NDArray[np.intp], *, backwards: bool = False
) -> NDArray[np.float64]:
    """Of each encoded word, or of its letters read from the other end."""
    if backwards:
        # The space that ends a word read backwards is the one before it.
        costs = _costs().take(_grams(np.roll(codes, 1)[::-1]))[::-1]
    else:
        costs = _costs().take(_grams(codes))
    return np.add.reduceat(costs, starts, dtype=np.float64) / -_STEPS_A_NAT


def letter_model_bytes(words: Iterable[str]) -> bytes:
    """The file of a model of those words, with Witten-Bell smoothing."""
    counts = Counter(map(consonants, words))
    codes, starts = encoded(list(counts))
    weights = np.repeat(np.array(list(counts.values())) ** _DAMPING, np.diff([*starts, len(codes)]))
    weights *= (codes > 0) | (np.roll(codes, 1) > 0)
    grams = np.bincount(_grams(codes), weights, SYMBOLS**_ORDER).reshape([SYMBOLS] * _ORDER)
    chances = np.full(SYMBOLS, 1 / SYMBOLS)
    for dropped in reversed(range(_ORDER)):
        seen = grams.sum(axis=tuple(range(dropped)))
        kinds = np.count_nonzero(seen, axis=-1, keepdims=True) + 1
        chances = (seen + kinds * chances) / (seen.sum(axis=-1, keepdims=True) + kinds)
    costs = np.round(-np.log(chances) * _STEPS_A_NAT).clip(max=255).astype(np.uint8)
    costs[..., 0, 0] = 0
    content = io.BytesIO()
    np.savez_compressed(content, costs=costs.ravel())
    return content.getvalue()


def _grams(codes: NDArray[np.intp]) -> NDArray[np.intp]:
    padded = np.concatenate([np.zeros(_ORDER - 1, np.intp), codes])
    grams = padded[: len(codes)]
    for step in range(1, _ORDER):
        grams = grams * SYMBOLS + padded[step : step + len(codes)]
    return grams


@cache
def _costs() -> NDArray[np.uint8]:
    with np.load(SHIPPED_LETTERS) as archive:
        costs: NDArray[np.uint8] = archive["costs"]
    return costs
