"""What there is to do in a project, as a few sums for each stage of each way of working."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.corpus.records import LAYERS
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.query import WordStatus
from nuhara.morph.analyzer import DOUBT_BELOW

_STAGES = np.linspace(0, 1, 41) ** 3
"""They begin short, since a budget may reach only a small part of a large corpus."""
_UNKNOWN_DOUBT = 0.2
"""Of an imported suggestion with no confidence, or of an unfinished analysis."""
_WORDS_FOR_A_SENTENCE = 3
"""About what opening a sentence costs. It decides only the order."""


class Way(StrEnum):
    DOUBTFUL_WORDS = "doubtful_words"
    DOUBTFUL_SENTENCES = "doubtful_sentences"
    ONCE = "once"
    TWICE = "twice"

    @property
    def label(self) -> str:
        return {
            Way.DOUBTFUL_WORDS: "Only the doubtful words",
            Way.DOUBTFUL_SENTENCES: "Doubtful sentences first",
            Way.ONCE: "Everything once, in order",
            Way.TWICE: "Everything twice",
        }[self]


class Sums(NamedTuple):
    """Each has an entry for a sentence, or for a stage of the work."""

    sentences: Floats
    words: Floats
    """To read. Where sentences are labelled, there are more of them than of `units`."""
    units: Floats
    doubt: Floats
    """The errors that the analyzer expects."""
    variance: Floats
    """The sum of doubt times confidence. A wrong calibration matters most where it is large."""

    def total(self) -> "Sums":
        return Sums(*(each.sum(keepdims=True) for each in self))

    def in_stages(self, order: np.ndarray | slice = slice(None)) -> "Sums":
        done = np.cumsum(np.append(0, self.units[order]), dtype=float)
        cuts = np.append(0, np.searchsorted(done, _STAGES[1:] * done[-1]))
        totals = (np.cumsum(np.append(0, each[order]), dtype=float) for each in self)
        return Sums(*(np.diff(each[cuts]) for each in totals))


@dataclass(frozen=True)
class Workload:
    size: int
    """The words or sentences of the corpus, but for those that cannot be analysed."""
    sentence_length: float
    mean_doubt: float
    """Of those that nobody has decided."""
    stages: dict[Way, Sums]
    decided_once: dict[str, int] = field(default_factory=dict)
    """By each person, and by nobody else."""
    compared: dict[str, int] = field(default_factory=dict)
    """Each person's words that have another opinion too, by which their ability shows."""
    labels_sentences: bool = False

    @property
    def undecided(self) -> int:
        return round(float(self.stages[Way.ONCE].units.sum()))

    @property
    def checked(self) -> int:
        """Decided by several people, or in the gold layer, or published."""
        return self.size - self.undecided - sum(self.decided_once.values())


def stages_of(
    starts: np.ndarray,
    doubt: np.ndarray,
    is_open: np.ndarray,
    weight: np.ndarray | float = 1.0,
    lengths: np.ndarray | None = None,
) -> dict[Way, Sums]:
    """`starts` and `weight` are the sentences'. So are `lengths`, if whole ones are labelled."""

    def sums(chosen: np.ndarray) -> Sums:
        units = np.add.reduceat(chosen.view(np.uint8), starts, dtype=np.int32)
        doubts = doubt * chosen
        expected = np.add.reduceat(doubts, starts)
        variance = expected - np.add.reduceat(np.square(doubts, out=doubts), starts)
        words = units if lengths is None else units * lengths
        return Sums(np.minimum(units, 1), words, units, expected, variance)

    every, doubtful = sums(is_open), sums(is_open & (doubt > 1 - DOUBT_BELOW))
    worth = weight * every.doubt / (every.words + _WORDS_FOR_A_SENTENCE)
    in_order = every.in_stages()
    return {
        Way.DOUBTFUL_WORDS: doubtful.in_stages(),
        Way.DOUBTFUL_SENTENCES: every.in_stages(np.argsort(-worth.astype(np.float32))),
        Way.ONCE: in_order,
        Way.TWICE: in_order,
    }


def workload_of(
    index: Index, is_unit: np.ndarray, weights: dict[int, float], *, labels_sentences: bool
) -> Workload:
    """`is_unit` marks the rows that there are to decide, and `weights` are the texts'."""
    best, starts = index.best, np.flatnonzero(index.wording.opens)
    is_decided = is_unit & (best.status >= WordStatus.ACCEPTED)
    doubt = 1 - best.confidence
    doubt[np.isnan(doubt)] = _UNKNOWN_DOUBT
    doubt[best.reading == 0] = 1
    by_text = np.array([0, *(weights.get(each, 1.0) for each in index.text_ids.tolist()), 0])
    weight = by_text[np.searchsorted(index.bounds, starts, "right")]
    lengths = np.diff(starts, append=len(index)) if labels_sentences else None
    stages = stages_of(starts, doubt, is_unit & ~is_decided, weight, lengths)
    left, gaps = stages[Way.ONCE].total(), len(index.bounds)
    return Workload(
        int(np.count_nonzero(is_unit)),
        max(len(index) - gaps, 1) / max(len(starts) - gaps, 1),
        float(left.doubt[0] / left.units[0]) if left.units[0] else _UNKNOWN_DOUBT,
        stages,
        *_by_person(index, is_decided),
        labels_sentences,
    )


def _by_person(index: Index, is_decided: np.ndarray) -> tuple[dict[str, int], dict[str, int]]:
    names = index.vocabulary.authors.texts
    others = index.others.take(
        (index.others.status >= WordStatus.ACCEPTED) & is_decided[index.others.row]
    )
    every, counting, outranked = (
        np.bincount(authors, minlength=len(names))
        for authors in (
            index.best.author[is_decided],
            index.best.author[np.unique(others.row)],
            others.author,
        )
    )
    people = [at for at, name in enumerate(names) if name not in LAYERS]
    people = [at for at in people if every[at] or outranked[at]]
    return (
        {names[at]: int(every[at] - counting[at]) for at in people},
        {names[at]: int(counting[at] + outranked[at]) for at in people},
    )
