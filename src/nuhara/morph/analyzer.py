"""The one interface to whatever suggests analyses: words and constraints in, rankings out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.mark_levels import Marking
from nuhara.morph.recurring_names import TextSample

WORDS_BEFORE = 60
"""How many of the words before a sentence bear on it."""
DOUBT_BELOW = 0.9
DOUBTED = 0.7
"""What a plain reason for doubt multiplies a probability by."""


class Doubt(Enum):
    """A reason to check a reading, besides its having rivals."""

    VOWELS = auto()
    DOTS = auto()
    HOMOGRAPH = auto()
    ABBREVIATION = auto()
    NUMBER = auto()
    LOST_LETTERS = auto()
    GARSHUNI = auto()
    REVERSED = auto()
    NOT_SYRIAC = auto()


class Reading(NamedTuple):
    analysis: Analysis
    probability: float
    """That the whole analysis is right, given the sentence and its constraints."""
    guessed: bool = False
    """The headword is not one that the analyzer knows."""

    @property
    def doubt(self) -> Doubt | None:
        return None

    @property
    def expansion(self) -> str:
        """The full word that the written one is taken to stand for, or a number's value."""
        return ""

    def noted(self, doubt: Doubt | None, expansion: str = "") -> "Reading":
        reading = _NotedReading(*self)
        reading.doubt, reading.expansion = doubt, expansion
        return reading

    def with_probability(self, probability: float) -> "Reading":
        return Reading(self.analysis, probability, self.guessed).noted(self.doubt, self.expansion)


class _NotedReading(Reading):
    """Its notes are no fields, so that every reading unpacks into three values."""

    doubt: Doubt | None = None
    expansion: str = ""


Ranking: TypeAlias = Sequence[Reading]
"""One word's readings, the suggestion first. Empty where there is nothing to suggest."""


@dataclass(frozen=True, slots=True)
class Query:
    """One sentence to analyse."""

    words: Sequence[str]
    """As written, marks and all."""
    constraints: Sequence[Constraints] = ()
    """One for each word, or none at all. Every reading meets its word's constraints."""
    precedents: Sequence[Sequence[Analysis]] = ()
    """For each word, what people have accepted for the same consonants, commonest first."""
    marking: Marking | None = None
    """Of the text around the sentence. Left out, it is measured on the queries given together."""
    before: Sequence[str] = ()
    """The text's words up to the sentence, as written. Only the last `WORDS_BEFORE` count."""
    sample: TextSample | None = None
    """Of the same text. An unfamiliar word that recurs in it as a name does is read as one."""
    expansions: Sequence[str] = ()
    """For each word, the full word that a person says it stands for, or ""."""


class Analyzer(Protocol):
    @property
    def name(self) -> str:
        """Identifies the model, and is recorded with each of its suggestions."""
        ...

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        """For each word of each sentence, its `limit` most probable readings."""
        ...
