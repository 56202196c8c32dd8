"""How far a word's frequency in one sample departs from that in another."""

import numpy as np
from numpy.typing import NDArray

from nuhara.corpus.search.string_table import Numbers


def log_likelihood(
    counts: Numbers, words: int, others: Numbers, other_words: int
) -> NDArray[np.float64]:
    """Dunning's G², over all four cells of each table. Negative where the first rate is lower."""
    sizes = np.array([[words], [other_words]], float)
    found = np.array([counts, others], float)
    total = np.zeros(len(counts))
    for observed in (found, sizes - found):
        expected = sizes * observed.sum(axis=0) / max(words + other_words, 1)
        ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
        total += (observed * np.log(ratios)).sum(axis=0)
    signed: NDArray[np.float64] = 2 * total * np.sign(found[0] * other_words - found[1] * words)
    return signed


def log_ratio(
    counts: Numbers, words: int, others: Numbers, other_words: int
) -> NDArray[np.float64]:
    """The binary logarithm of the ratio of the rates. A count of none is taken as a half."""
    rate = np.maximum(counts, 0.5) / max(words, 1)
    ratios: NDArray[np.float64] = np.log2(rate * max(other_words, 1) / np.maximum(others, 0.5))
    return ratios
