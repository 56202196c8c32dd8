"""The words that could be annotated, and what is believed of them. It has no room for answers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nuhara.morph.analyzer import DOUBT_BELOW
from nuhara.morph.engine.arrays import spread


@dataclass(frozen=True)
class Pool:
    """Arrays with an entry for each word, in text order."""

    opens: np.ndarray
    """Whether a sentence begins here."""
    form: np.ndarray
    """Equal numbers for equal spellings."""
    lexeme: np.ndarray
    """Likewise for the headwords that the analyzer expects."""
    weight: np.ndarray
    """How much an error here matters."""
    error: np.ndarray
    """The chance that the best analysis so far, a person's or the analyzer's, is wrong."""
    is_done: np.ndarray
    """Someone has analysed it."""
    is_open: np.ndarray
    """It may be offered to the person in question."""
    dissent: np.ndarray | None = None
    """How far a committee of models disagrees about it."""
    labels_sentences: bool = False
    """Then a sentence's first word stands for all of it."""

    @cached_property
    def starts(self) -> np.ndarray:
        return np.flatnonzero(self.opens)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts, append=len(self))

    @cached_property
    def is_doubtful(self) -> np.ndarray:
        return np.asarray(self.error > 1 - DOUBT_BELOW)

    def sentence_of(self, words: np.ndarray) -> np.ndarray:
        return np.asarray(np.searchsorted(self.starts, words, "right") - 1)

    def words_of(self, sentences: np.ndarray) -> np.ndarray:
        return spread(self.starts[sentences], self.lengths[sentences])[1]

    def reading(self, words: np.ndarray) -> np.ndarray:
        """How many words a person reads, and is paid for, to decide each."""
        if self.labels_sentences:
            return np.where(self.opens[words], self.lengths[self.sentence_of(words)], 0.0)
        return np.ones(len(words), np.float32)

    def __len__(self) -> int:
        return len(self.opens)
