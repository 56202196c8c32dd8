"""Words set in lines, a block at a time, so that no sentence or text is too long to show."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF

from nuhara.ui.annotate.paint_helpers import zoomed
from nuhara.ui.annotate.word_cells import Passage, ShapedCell, shape_cell

BLOCK = 90
"""How many words are laid out together. The next block starts a new line."""
GUTTER = 62
_MARGIN = 12
_CACHED_BLOCKS = 200


class BlockPosition(NamedTuple):
    passage: int
    block: int = 0


class PlacedWord(NamedTuple):
    word: int
    shaped: ShapedCell
    rect: QRectF
    """From the block's top left corner."""


@dataclass(frozen=True, slots=True)
class Block:
    words: list[PlacedWord]
    height: float
    is_last: bool
    """Of its passage."""

    def between(self, top: float, bottom: float, *, wholly: bool = False) -> list[PlacedWord]:
        """The words that reach into that band, or that lie wholly within it."""
        first, last = (_top, _bottom) if wholly else (_bottom, _top)
        start = bisect_left(self.words, top, key=first)
        return self.words[start : bisect_right(self.words, bottom, key=last)]


class LineLayout:
    def __init__(self, *, right_to_left: bool) -> None:
        self.right_to_left = right_to_left
        self.passages: Sequence[Passage] = ()
        self.current = 0
        self.width = 0.0
        self._blocks: dict[BlockPosition, Block] = {}
        self._room: dict[int, tuple[float, float]] = {}

    def reset(self) -> None:
        self._blocks.clear()
        self._room.clear()

    def forget(self, passage: int | None = None) -> None:
        """Read that passage again, or all of them, when next it is needed."""
        for place in [each for each in self._blocks if passage in (None, each.passage)]:
            del self._blocks[place]

    def blocks_in(self, passage: int) -> int:
        return max(1, -(-len(self.passages[passage].cells) // BLOCK))

    def after(self, place: BlockPosition) -> BlockPosition | None:
        if not self[place].is_last:
            return BlockPosition(place.passage, place.block + 1)
        return BlockPosition(place.passage + 1) if place.passage + 1 < len(self.passages) else None

    def before(self, place: BlockPosition) -> BlockPosition | None:
        if place.block:
            return BlockPosition(place.passage, place.block - 1)
        previous = place.passage - 1
        return BlockPosition(previous, self.blocks_in(previous) - 1) if previous >= 0 else None

    def down_from(
        self, place: BlockPosition | None, top: float, bottom: float
    ) -> Iterator[tuple[BlockPosition, Block, float]]:
        """Each block with its top, until one would start below `bottom`."""
        while place is not None and top < bottom and self.passages:
            block = self[place]
            yield place, block, top
            place, top = self.after(place), top + block.height

    def __getitem__(self, place: BlockPosition) -> Block:
        if place not in self._blocks:
            if len(self._blocks) >= _CACHED_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
            self._blocks[place] = self._lay_out(place)
        return self._blocks[place]

    def _lay_out(self, place: BlockPosition) -> Block:
        cells = self.passages[place.passage].cells
        is_current = place.passage == self.current
        first, last = place.block * BLOCK, min((place.block + 1) * BLOCK, len(cells))
        gap, leading = (zoomed(2), zoomed(6)) if is_current else (0, 0)
        padding = zoomed(8 if is_current else 2)
        start = x = zoomed(GUTTER)
        top, height = (0 if place.block else padding), 0.0
        placed: list[PlacedWord] = []
        line_begins = 0
        for word in range(first, last):
            shaped = shape_cell(
                cells[word], is_current=is_current, right_to_left=self.right_to_left
            )
            width, own_height = self._room_for(word, shaped) if is_current else _size(shaped)
            advance = width + (shaped.after.width + zoomed(4) if shaped.after else 0)
            if x > start and x + advance > self.width - _MARGIN:
                _level(placed[line_begins:], height)
                x, top, height, line_begins = start, top + height + leading, 0.0, len(placed)
            left = self.width - x - width if self.right_to_left else x
            placed.append(
                PlacedWord(word, shaped, QRectF(round(left), round(top), round(width), 0))
            )
            x, height = x + advance + gap, max(height, own_height)
        _level(placed[line_begins:], height)
        is_last = last == len(cells)
        return Block(placed, round(top + height + (padding if is_last else leading)), is_last)

    def _room_for(self, word: int, shaped: ShapedCell) -> tuple[float, float]:
        """A word keeps the most room it has had, so an update seldom moves the others."""
        width, height = self._room.get(word, (0.0, 0.0))
        self._room[word] = max(width, shaped.width), max(height, shaped.height)
        return self._room[word]


def _top(placed: PlacedWord) -> float:
    return placed.rect.top()


def _bottom(placed: PlacedWord) -> float:
    return placed.rect.bottom()


def _size(shaped: ShapedCell) -> tuple[float, float]:
    return shaped.width, shaped.height


def _level(line: list[PlacedWord], height: float) -> None:
    for each in line:
        each.rect.setHeight(round(height))
