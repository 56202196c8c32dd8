"""What a user can choose about the pages that are made for readers."""

from dataclasses import dataclass
from enum import StrEnum


class Script(StrEnum):
    ESTRANGELA = "estrangela"
    SERTO = "serto"
    EAST_SYRIAC = "east-syriac"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()


class Tier(StrEnum):
    """A line under each word of an interlinear text, from the top."""

    SEGMENTS = "segments"
    HEADWORD = "headword"
    ROOT = "root"
    TAGS = "tags"
    GLOSS = "gloss"


class TranslationPlace(StrEnum):
    FACING = "facing"
    BENEATH = "beneath"
    NONE = "none"


class GlossaryOrder(StrEnum):
    ALPHABET = "alphabet"
    ROOT = "root"
    NONE = "none"


class FrequencySource(StrEnum):
    """Where a word is counted, to say whether it is rare."""

    TEXTS = "texts"
    NEW_TESTAMENT = "new-testament"


class Paper(StrEnum):
    A4 = "a4"
    B5 = "b5"
    LETTER = "letter"

    @property
    def millimetres(self) -> tuple[float, float]:
        return {"a4": (210, 297), "b5": (176, 250), "letter": (215.9, 279.4)}[self]

    @property
    def ems(self) -> float:
        """The room for a line between margins of 19 mm, in type of 12.5 points."""
        return (self.millimetres[0] - 2 * 19) / 25.4 * 72 / 12.5


USUAL_TIERS = (Tier.SEGMENTS, Tier.HEADWORD, Tier.TAGS, Tier.GLOSS)


@dataclass(frozen=True)
class PageOptions:
    script: Script = Script.ESTRANGELA
    reviewed_only: bool = False
    """The text stays whole, but shows no analysis that nobody has reviewed."""
    tiers: tuple[Tier, ...] | None = None
    """None for the format's own: an edition has running text, and an interlinear the usual."""
    translation: TranslationPlace = TranslationPlace.FACING
    notes: bool | None = None
    """The annotators', or None for the format's own choice. The source's are always printed."""
    gloss_below: int = 0
    """A word whose headword occurs fewer times than this is glossed in a footnote."""
    frequency_in: FrequencySource = FrequencySource.TEXTS
    glossary: GlossaryOrder = GlossaryOrder.ALPHABET
    names: bool = True
    """Proper names have an index, and are then not in the glossary."""
    paper: Paper = Paper.A4
