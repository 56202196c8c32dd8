"""What a project holds, as values."""

from dataclasses import dataclass, replace

from nuhara.corpus.document import Status
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import Reading
from nuhara.morph.scheme import LENGTH, Scheme
from nuhara.morph.script import consonants

GOLD = "gold"
"""The author of adjudicated analyses."""
SEDRA = "SEDRA"
"""The author of the published New Testament's analyses, which stand until a person's does."""
LAYERS = (GOLD, SEDRA)
"""The authors who are nobody in the project."""

MAIN, SECOND = 0, 1
"""An author's slots: their analysis of a word, and another that they think possible."""

LONGEST_GLOSS = 500


def spelling_of(form: str) -> str:
    """The key under which a word's occurrences are found together, in any script."""
    return consonants(form).strip("-") or form.casefold()


@dataclass(frozen=True, slots=True)
class Suggestion:
    analysis: Analysis
    confidence: float | None
    model: str
    guessed: bool = False
    length: int = 1

    @classmethod
    def of(cls, reading: Reading, model: str) -> "Suggestion":
        analysis, probability, guessed = reading
        if length := analysis[LENGTH]:
            return cls(analysis.replace({LENGTH: ""}), probability, model, guessed, int(length))
        return cls(analysis, probability, model, guessed)


@dataclass(frozen=True, slots=True)
class Annotation:
    """A person's analysis of a word, or of the span or sentence that the word begins."""

    analysis: Analysis
    status: Status
    fixed: frozenset[str] = frozenset()
    """The fields that the person has chosen one by one. A draft holds nothing else for sure."""
    shown: Suggestion | None = None
    """What the machine was suggesting when the person came to the word."""
    entry: str = ""
    length: int = 1
    review: bool = False
    """The word has been edited since."""
    author: str = ""
    slot: int = MAIN
    made_at: int = 0
    """Nanoseconds since 1970. The editor fills this in, and the author if it is empty."""

    @property
    def is_settled(self) -> bool:
        """It is a finished first choice, for the word as it now reads."""
        return self.slot == MAIN and self.status.is_decided and not self.review

    @property
    def reviews_published(self) -> bool:
        """Its author began from SEDRA's analysis."""
        return self.shown is not None and self.shown.model == SEDRA

    def constraints(self, scheme: Scheme) -> Constraints:
        names = scheme.columns if self.status.is_decided else self.fixed
        return {name: self.analysis[name] for name in names}


@dataclass(frozen=True, slots=True)
class WordGloss:
    """What a person says that a word means where it stands."""

    text: str
    headword: str = ""
    entry: str = ""
    conjugation: str = ""
    """It is remembered for the next word that has these three."""
    typed: bool = False
    """It was written for this word, and not taken from those that were offered."""


def one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())


@dataclass(frozen=True, slots=True)
class StoredWord:
    id: int
    text_id: int
    position: int
    form: str
    after: str
    ref: str
    place: str
    suggestion: Suggestion | None
    annotations: tuple[Annotation, ...]
    """Of the authors that were asked for."""
    vowels: tuple[tuple[str, str], ...] = ()
    """Each of them who has pointed it, and the pointed word. The latest comes last."""
    glosses: tuple[tuple[str, WordGloss], ...] = ()
    """Each of them who has given its meaning, and that. The latest comes last."""
    expansion: str = ""
    """The full word, as the latest of them typed it for an abbreviation or a damaged word."""

    def annotation_by(self, author: str, slot: int = MAIN) -> Annotation | None:
        return next((a for a in self.annotations if (a.author, a.slot) == (author, slot)), None)

    @property
    def published(self) -> Annotation | None:
        """SEDRA's analysis. Whatever a person makes of it records that they were shown it."""
        given = self.annotation_by(SEDRA)
        return given and replace(given, shown=Suggestion(given.analysis, None, SEDRA))

    @property
    def offered(self) -> Suggestion | None:
        """What a person starts from."""
        return published.shown if (published := self.published) else self.suggestion


@dataclass(frozen=True, slots=True)
class SentenceHead:
    id: int
    text_id: int
    position: int
    label: str


@dataclass(frozen=True, slots=True)
class StoredSentence:
    head: SentenceHead
    words: tuple[StoredWord, ...]
    committed_by: frozenset[str]


@dataclass(frozen=True, slots=True)
class TextInfo:
    id: int
    title: str
    before: str
    weight: float
    words: int


@dataclass(frozen=True, slots=True)
class Changed:
    """What one gesture touched, so that views redraw only that."""

    label: str = ""
    tables: frozenset[str] = frozenset()
    words: frozenset[int] = frozenset()
    focus: int | None = None
    """The word at which the gesture was made."""
    replayed: bool = False
    """By undo or redo."""
    initiator: object = None
    """Who asked for the gesture, if they gave their name. They need not read it back."""
    annotations: tuple[Annotation, ...] = ()
    """Those that `Editor.annotate` stored."""

    def __bool__(self) -> bool:
        return bool(self.tables)

    @property
    def reshaped(self) -> bool:
        """Texts, sentences or words changed, and not merely their analyses."""
        return not self.tables.isdisjoint({"texts", "sentences", "words"})
