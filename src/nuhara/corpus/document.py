"""A text outside any project: what every reader returns and every writer takes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import StrEnum
from itertools import chain, starmap
from operator import attrgetter
from typing import Final, NamedTuple

from nuhara.corpus.import_counts import Kind
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.scheme import Scheme

CACHED_ANALYSES = 1 << 17
"""The size of caches of what is written of an analysis. Two million words have about so many."""

VOCALISED = "vocalised"
GLOSS = "gloss"
"""The name of a word's meaning in tables and searches."""


def has_glosses(scheme: Scheme) -> bool:
    """Meanings go with headwords. A scheme that has a field of that name keeps it."""
    return "headword" in scheme and GLOSS not in scheme


class Status(StrEnum):
    SUGGESTED = "suggested"
    """The machine's, and unreviewed."""
    ACCEPTED = "accepted"
    """A person's, with no suggestion changed."""
    CORRECTED = "corrected"
    """A person's, chosen against the suggestion."""
    DRAFT = "draft"
    """A person has fixed only some fields."""

    @property
    def is_decided(self) -> bool:
        return self in (Status.ACCEPTED, Status.CORRECTED)


class Flag(StrEnum):
    DOUBT = "doubt"
    """One person's, about their own analysis. The others are everyone's, about the text."""
    FOREIGN = "foreign"
    IDIOM = "idiom"
    ILLEGIBLE = "illegible"
    NAME = "name"
    QUOTATION = "quotation"


UNANALYSABLE = (Flag.FOREIGN, Flag.ILLEGIBLE)
"""Nobody is asked to analyse a word that has one of these."""


@dataclass(slots=True, unsafe_hash=True)
class Label:
    """One analysis of a word, or of the span or sentence that the word begins."""

    # Final and not frozen, since a frozen class takes five times as long to make.
    analysis: Final[Analysis]
    status: Final[Status] = Status.ACCEPTED
    annotator: Final[str] = ""
    """Empty for a suggestion, and where the file names nobody."""
    confidence: Final[float | None] = None
    entry: Final[str] = ""
    """Which dictionary entry, where homographs share the headword."""
    length: Final[int] = 1
    """How many words a span covers."""

    def is_whole(self, scheme: Scheme) -> bool:
        """Nothing is left to fill in. Among spans, no values say that the word is in none."""
        is_outside = scheme.target == "span" and not self.analysis.pairs
        return self.status is not Status.DRAFT and (is_outside or scheme.is_complete(self.analysis))

    def constraints(self, scheme: Scheme) -> Constraints:
        """The fields that it fixes: all, if it is complete, and else those that have values."""
        fixed = self.analysis.as_dict()
        if self.is_whole(scheme):
            return dict.fromkeys(scheme.columns, "") | fixed
        if any(name in fixed for name in scheme.segments if scheme[name].required):
            return dict.fromkeys(scheme.segments, "") | fixed
        return fixed


@dataclass(slots=True)
class Word:
    form: str
    """As written, with every mark and any editorial bracket inside it."""
    after: str = " "
    """All that stands between it and the next word: spaces, punctuation, digits, sigla.

    A line ends where this holds "\\n". `corpus/verse.py` tells which lines are verse.
    """
    ref: str = ""
    """Chapter, verse, page or line, as the source gives them. In verse, `verse.verse_ref`."""
    place: str = ""
    """Where it stands in the source file, in a notation private to that format."""
    labels: tuple[Label, ...] = ()
    notes: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    """In alphabetical order."""
    extra: tuple[tuple[str, str], ...] = ()
    """Its cells in a table's own columns, which pass from table to table unread."""
    position: int | None = field(default=None, compare=False)
    """In its sentence, as a table gives it. A filtered table leaves gaps."""
    apparatus: tuple[str, ...] = ()
    """The edition's variant readings and notes on it. `notes` are the annotators'."""
    sic: str = field(default="", compare=False)
    """What was imported, where a user has emended the word."""
    gloss: str = ""
    """What it means here, as a person or a file says. Empty leaves it to the dictionary."""
    translation: str = ""
    """Of the sentence, or the line of verse, that it begins. One line of plain text."""
    vocalised: str = field(default="", compare=False)
    """With a person's own vowels, or in an export that asks for them, those of its analysis."""


@dataclass(slots=True)
class Sentence:
    label: str
    words: list[Word]

    def __reduce__(self) -> tuple[object, ...]:
        # Plain tuples cross to a child process several times as fast as objects do.
        return _sentence_of, (self.label, list(map(_word_fields, self.words)))


_word_fields = attrgetter(*(each.name for each in fields(Word)))


def _sentence_of(label: str, words: list[tuple[object, ...]]) -> Sentence:
    return Sentence(label, list(starmap(Word, words)))


class Metadata(NamedTuple):
    """What a text's header says of it."""

    author: str = ""
    date: str = ""
    edition: str = ""
    """The printed edition or the manuscript that it was taken from."""
    licence: str = ""

    def lines(self) -> list[str]:
        """For a reader."""
        labelled = zip(METADATA_LABELS.values(), self, strict=True)
        return [f"{label}: {value}" for label, value in labelled if value]


METADATA_LABELS = {
    "author": "Author",
    "date": "Date",
    "edition": "Source edition",
    "licence": "Licence",
}


@dataclass(slots=True)
class Document:
    title: str
    sentences: list[Sentence]
    before: str = ""
    """All that stands before the first word."""
    source_format: str = ""
    source: bytes = b""
    """The file as it came, kept so that analyses can be written back into it."""
    notices: list[str] = field(default_factory=list)
    """What the reader has to tell the user. The same words from many texts are shown once."""
    omissions: tuple[str, ...] = ()
    """What its project holds and it does not, for the user to read before it is written."""
    own_columns: tuple[str, ...] = ()
    """The headings in `Word.extra`. The first of a stream of texts names those of them all."""
    absent_columns: tuple[str, ...] = ()
    """The parts of an analysis for which its table had no column."""
    continued: bool = False
    """It is a further piece of the text before it. Only streaming readers give pieces."""
    mixed: bool = False
    """It is the rows of several texts, sorted together. Only their project can part them."""
    metadata: Metadata = field(default_factory=Metadata)
    unmended: str = field(default="", compare=False)
    """The file's text, where the reader has joined words in it or left some out."""
    counts: Counter[Kind] = field(default_factory=Counter, compare=False)
    """What the reader read and left out, in this piece. The import's summary adds them up."""
    skipped_files: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """On an import's first text: each file of a folder that was not read, and why."""

    @property
    def size(self) -> int:
        return sum(len(sentence.words) for sentence in self.sentences)

    def words(self) -> Iterator[Word]:
        return chain.from_iterable(sentence.words for sentence in self.sentences)
