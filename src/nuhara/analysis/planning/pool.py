"""The words that could be annotated, and what is believed of them. It has no room for answers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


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
    def sentence(self) -> np.ndarray:
        return np.asarray(np.cumsum(self.opens) - 1)

    @cached_property
    def reading(self) -> np.ndarray:
        """How many words a person reads, and is paid for, to decide it."""
        if self.labels_sentences:
            return np.where(self.opens, np.bincount(self.sentence)[self.sentence], 0.0)
        return np.ones(len(self))

    def __len__(self) -> int:
        return len(self.opens)
