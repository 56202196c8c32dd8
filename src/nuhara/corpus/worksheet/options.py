"""The lens's aids, each of which a study can switch on or off."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum


class Propagation(StrEnum):
    """What a person's choice does to the suggestions around it."""

    OFF = "off"
    LINKS = "links"
    """Updates to the same word wait as links, and other words change in place."""
    IN_PLACE = "in_place"


@dataclass(frozen=True, slots=True)
class Options:
    suggestions: bool = True
    stored_suggestions: bool = True
    """Show the project's own until the analyzer answers. They may be a better model's."""
    propagation: Propagation = Propagation.IN_PLACE
    ranked: bool = True
    confidence: bool = True
    glosses: bool = True
    own_glosses: bool = True
    """The person can choose or type what a word means here."""
    vowels: bool = True
    """Words and headwords are shown with the vowels of their analyses."""
    reference: bool = True
    """The word's entry, its paradigm and its earlier analyses stand beneath the form."""
    verse: bool = True
    """Verse stands in its lines, and translations beneath them."""
    root: bool = True
    interlinear: bool = True
    """Each word's whole analysis stands beneath it, and one key accepts a run of words."""
    learning: bool = True
    """The analyzer is told what was accepted before for the same spelling."""
    permanent_commits: bool = False
    navigation: bool = True
    """The person may go to other sentences, and split and join them."""
    narrow: Callable[[str, str], Collection[str] | None] | None = None
    """Given a word and a field's name, the values to offer first, or None for all."""


EVERYDAY = Options()

THESIS = Options(
    stored_suggestions=False,
    propagation=Propagation.LINKS,
    ranked=False,
    confidence=False,
    glosses=False,
    own_glosses=False,
    vowels=False,
    reference=False,
    verse=False,
    root=False,
    interlinear=False,
    learning=False,
    permanent_commits=True,
    navigation=False,
)
"""The lens of Felt's study (2012). Nothing in it tells how good the suggestions are."""
