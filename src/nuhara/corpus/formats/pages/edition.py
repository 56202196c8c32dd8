"""An edition as plain data: all that a renderer needs, and nothing of any file format.

An interlinear text is an edition with no glossary, and a glossary is one with no text.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.formats.pages.rich_text import Paragraph, Run
from nuhara.corpus.page_options import Paper, Script, Tier
from nuhara.resources import RESOURCES

TEMPLATES = RESOURCES / "pages"
FONTS = RESOURCES / "fonts"
UNREVIEWED = "?"
NUMBERED_EVERY = 5
"""Lines."""
GUTTERS = 2.6
"""In ems: the numbers in the margin, and half the gap before a facing translation."""


class Line(NamedTuple):
    """A line of verse, or a paragraph of prose."""

    text: Paragraph
    translation: Paragraph
    number: Run | None = None
    """In the margin of verse: the stanza's, or the line's."""


class Block(NamedTuple):
    """A stanza, or a paragraph."""

    lines: list[Line]
    is_verse: bool
    is_facing: bool = False
    """It has a translation, which stands beside it and not beneath it."""


@dataclass(eq=False, slots=True)
class Tiers:
    """What stands under a word. Words that are alike share one, so renderers cache by identity."""

    lines: tuple[tuple[Tier, str], ...] = ()
    unreviewed: bool = False


class Column(NamedTuple):
    text: str
    """The word with the punctuation that follows it."""
    tiers: Tiers
    note_numbers: str = ""


class Passage(NamedTuple):
    """A sentence of prose or a line of verse, as an interlinear text."""

    heading: Paragraph
    columns: list[Column]
    notes: list[tuple[int, Paragraph]]
    translation: Paragraph
    continues: bool
    """It is a further line of the same sentence."""


@dataclass(frozen=True)
class Text:
    title: Paragraph
    author: Paragraph
    details: list[Paragraph]
    footer: Paragraph
    """Names the author, the source edition and the licence on each printed page."""
    blocks: Sequence[Block] = ()
    passages: Iterable[Passage] = ()
    """In place of blocks. They can be read only once."""
    in_columns: bool = False
    share: float = 0.5
    """Of the page's width, for text that faces a translation."""

    @property
    def has_facing(self) -> bool:
        return any(block.is_facing for block in self.blocks)


class Entry(NamedTuple):
    head: Paragraph
    forms: list[Paragraph]
    heading: Paragraph
    """The letter or root that begins with it."""


@dataclass(frozen=True)
class Index:
    """A glossary, or an index of names."""

    title: Paragraph
    details: list[Paragraph]
    entries: Iterable[Entry]
    """They can be read only once."""
    is_run_in: bool = True
    """An entry is one paragraph. Otherwise each form begins a line."""


@dataclass(frozen=True)
class Edition:
    title: str
    texts: Iterable[Text]
    """They can be read only once."""
    indexes: list[Index]
    index_footer: Paragraph
    closing: list[Paragraph]
    """The abbreviations, and the credits for the meanings."""
    is_rtl: bool
    script: Script
    paper: Paper

    @property
    def font_family(self) -> str:
        return f"Nuhara {self.script.label}"

    @property
    def font_file(self) -> Path:
        """It travels with each page, for readers who have no Syriac font."""
        return FONTS / f"{self.font_family.replace(' ', '')}.ttf"


def is_in_texts_script(tier: Tier) -> bool:
    return tier not in (Tier.TAGS, Tier.GLOSS)
