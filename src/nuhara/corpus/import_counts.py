"""The kinds of thing that a reader counts in `Document.counts`, for the import's summary.

document.counts[left_out("footnote")] += 1
"""

from enum import StrEnum
from typing import NamedTuple

from nuhara.morph.editorial_signs import Sign


class Treatment(StrEnum):
    """Each begins one line of the summary."""

    READ = "Read"
    KEPT = "Kept, but not annotated"
    LEFT_OUT = "Left out"


class Kind(NamedTuple):
    treatment: Treatment
    singular: str
    plural: str


def was_read(singular: str, plural: str = "") -> Kind:
    return Kind(Treatment.READ, singular, plural or f"{singular}s")


def kept(singular: str, plural: str = "") -> Kind:
    return Kind(Treatment.KEPT, singular, plural or f"{singular}s")


def left_out(singular: str, plural: str = "") -> Kind:
    return Kind(Treatment.LEFT_OUT, singular, plural or f"{singular}s")


SIGNED = {
    Sign.RESTORED: was_read("restored passage"),
    Sign.EMENDED: was_read("correction by the editor", "corrections by the editor"),
    Sign.EXPANDED: was_read("expanded abbreviation"),
    Sign.UNCLEAR: was_read("unclear passage"),
    Sign.SURPLUS: was_read("surplus passage"),
    Sign.ERASED: was_read("deletion by a scribe", "deletions by a scribe"),
    Sign.INSERTED: was_read("addition by a scribe", "additions by a scribe"),
}
GAPS = was_read("gap")
HYPHENATED = was_read("word joined at a hyphen", "words joined at a hyphen")
VERSES = was_read("verse")
EMPTY_VERSES = left_out("verse with no word to annotate", "verses with no word to annotate")
LEMMAS = was_read("lemma as a draft", "lemmas as drafts")
GLOSSES = was_read("gloss", "glosses")
TRANSLATIONS = was_read("translation")
OTHER_LEMMAS = left_out(
    "lemma that is not in Syriac letters", "lemmas that are not in Syriac letters"
)
FOOTNOTES = left_out("footnote")
HEADINGS = left_out("heading")
CROSS_REFERENCES = left_out("cross-reference")
INTRODUCTIONS = left_out("introductory passage")
PICTURES = left_out("picture")
WORD_TAGS = left_out(
    "word's other tag, such as a Strong's number", "other tags of words, such as Strong's numbers"
)
