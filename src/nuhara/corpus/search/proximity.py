"""Which rows of an index lie within so many words of others."""

import numpy as np

from nuhara.corpus.search.index import Index
from nuhara.corpus.search.span import Span
from nuhara.corpus.search.string_table import Mask


def shifted(mask: Mask, by: int) -> Mask:
    """Towards the end. No match runs over either end, so nothing that counts comes round."""
    return np.roll(mask, by) if by else mask


def covered(starts: Mask, length: int) -> Mask:
    """All the words of the matches that begin there."""
    words = starts.copy()
    for offset in range(1, length):
        words[offset:] |= starts[:-offset]
    return words


class Proximity:
    """Never reaches into another text, nor with `same_sentence` into another sentence."""

    def __init__(self, index: Index, same_sentence: bool) -> None:
        self._joined = ~index.wording.opens if same_sentence else np.ones(len(index), bool)
        """Whether each row goes on from the one before."""
        self._joined[index.bounds - 1] = self._joined[index.bounds[:-1]] = False

    def around(self, starts: Mask, length: int, span: Span) -> Mask:
        """The words near the matches that begin there. A match is not near itself."""
        return self._before(starts, span.before) | self._after(
            shifted(starts, length - 1), span.after
        )

    def beside(self, length: int, span: Span, starts: Mask, other_length: int) -> Mask:
        """Where a match of `length` words may begin, to have one of those within its `span`."""
        ends = shifted(starts, other_length - 1)
        followed = shifted(self._before(starts, span.after), 1 - length)
        return followed | self._after(ends, span.before)

    def _after(self, mask: Mask, words: int) -> Mask:
        reached = np.zeros(len(mask), bool)
        for _ in range(words):
            reached[1:] = (reached[:-1] | mask[:-1]) & self._joined[1:]
        return reached

    def _before(self, mask: Mask, words: int) -> Mask:
        reached = np.zeros(len(mask), bool)
        for _ in range(words):
            reached[:-1] = (reached[1:] | mask[1:]) & self._joined[1:]
        return reached
