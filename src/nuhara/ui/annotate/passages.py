"""What the context pane is given to draw: passages, and how their words run on."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol

from nuhara.ui.annotate.word_cells import Cell


class Break(IntEnum):
    NONE = 0
    SENTENCE = 1
    """The next word goes on in the same row."""
    LINE = 2
    PARAGRAPH = 3


class Margin(NamedTuple):
    label: str = ""
    indented: bool = False


class TextLine(NamedTuple):
    """A line of verse, or a sentence of prose."""

    first: int
    last: int
    """Its words' places in the passage."""
    word_id: int


class Flow(Protocol):
    """A passage's structure. Each method takes a word's place in it."""

    def break_after(self, word: int) -> Break: ...
    def margin(self, word: int) -> Margin:
        """Of a row that begins with the word."""

    def translation(self, word: int) -> str:
        """Asked of the words that a break follows."""

    def line(self, word: int) -> TextLine: ...


@dataclass(frozen=True, slots=True)
class Passage:
    """Mostly a sentence. Only the cells that come into view are read, so they may be made late."""

    label: str
    cells: Sequence[Cell]
    flow: Flow | None = None
    """Without it the words are one paragraph, beside `label`."""

    def break_after(self, word: int) -> Break:
        return self.flow.break_after(word) if self.flow else Break.NONE

    def margin(self, word: int) -> Margin:
        return self.flow.margin(word) if self.flow else Margin("" if word else self.label)


def plain_passages(text: str) -> list[Passage]:
    """Text that is only read, as one passage, or as none if it is empty."""
    return [Passage("", [Cell(word) for word in text.split()])] if text.strip() else []
