"""Words set in rows, a block at a time, so that no sentence or text is too long to show."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF

from nuhara.ui.annotate.paint_helpers import zoomed
from nuhara.ui.annotate.passages import Break, Passage
from nuhara.ui.annotate.word_cells import Look, ShapedCell, shape_cell
from nuhara.ui.widgets.shaped_text import Face, Paragraph, shape_paragraph

BLOCK = 90
"""About how many words are laid out together. The next block starts a new row."""
GUTTER = 58
TRANSLATION = Face(11, italic=True)
_READING_BLOCK = 240
_LOOK_AHEAD = 24
"""How many words further a block may go, so as to end with a line or a sentence."""
_MARGIN = 12
_INDENT = 36
_WIDEST_READING = 860
_WIDEST_TRANSLATION = 780
_CACHED_BLOCKS = 200
_PREPARED_AT_ONCE = 6
_SPACING = {Look.CURRENT: (2, 2, 5), Look.NEARBY: (0, 0, 2), Look.READING: (0, 0, 0)}
"""Between words, between rows, and at a passage's ends."""
_PARAGRAPH_GAP = 20


class BlockPosition(NamedTuple):
    passage: int
    block: int = 0


class PlacedWord(NamedTuple):
    word: int
    shaped: ShapedCell
    rect: QRectF
    """From the block's top left corner."""


class PlacedTranslation(NamedTuple):
    word: int
    """The last of its line."""
    text: Paragraph | None
    """None while it is being typed."""
    rect: QRectF


class Typing(NamedTuple):
    """The room that is kept beneath a word, for the field in which a translation is typed."""

    passage: int
    word: int
    height: float


@dataclass(slots=True)
class Block:
    words: list[PlacedWord] = field(default_factory=list)
    translations: list[PlacedTranslation] = field(default_factory=list)
    labels: list[tuple[str, float]] = field(default_factory=list)
    """Each with its baseline."""
    height: float = 0
    is_last: bool = True
    """Of its passage."""

    def between(self, top: float, bottom: float, *, wholly: bool = False) -> list[PlacedWord]:
        """The words that reach into that band, or that lie wholly within it."""
        first, last = (_top, _bottom) if wholly else (_bottom, _top)
        start = bisect_left(self.words, top, key=first)
        return self.words[start : bisect_right(self.words, bottom, key=last)]

    def rect_of(self, word: int) -> QRectF:
        at = word - self.words[0].word if self.words else -1
        return self.words[at].rect if 0 <= at < len(self.words) else QRectF()


class LineLayout:
    def __init__(self, *, right_to_left: bool, for_reading: bool = False) -> None:
        self.right_to_left, self.for_reading = right_to_left, for_reading
        self.passages: Sequence[Passage] = ()
        self.current = 0
        self.width = 0.0
        self.typing: Typing | None = None
        self._size = _READING_BLOCK if for_reading else BLOCK
        self._blocks: dict[BlockPosition, Block] = {}
        self._room: dict[int, tuple[float, float]] = {}
        self._prepared = 0
        self._too_long: set[int] = set()
        """The first words of the current passage's lines whose cells cannot be wide."""

    @property
    def inset(self) -> float:
        """On either side of running text, whose rows would else be too long to follow."""
        return max(self.width - zoomed(_WIDEST_READING), 0) / 2 if self.for_reading else 0

    @property
    def translation_width(self) -> float:
        room = self.width - 2 * self.inset - zoomed(GUTTER + _INDENT) - _MARGIN
        return max(min(room, zoomed(_WIDEST_TRANSLATION)), 100)

    def reset(self) -> None:
        self._blocks.clear()
        self._room.clear()
        self._too_long.clear()
        self._prepared = 0

    def forget(self, passage: int | None = None) -> None:
        """Read that passage again, or all of them, when next it is needed."""
        for place in [each for each in self._blocks if passage in (None, each.passage)]:
            del self._blocks[place]

    def blocks_in(self, passage: int) -> int:
        return self._count(self.passages[passage])

    def block_of(self, passage: int, word: int) -> BlockPosition:
        own = self.passages[passage]
        block = min(word // self._size, self._count(own) - 1)
        return BlockPosition(passage, block - (word < self._start(own, block)))

    def prepare_after(self, word: int) -> bool:
        """Shape a few of the current passage's words beyond that word's block. False when done."""
        passage = self.passages[self.current]
        block = self.block_of(self.current, word).block + 1
        start, stop = self._start(passage, block), self._start(passage, block + 1)
        start = self._prepared if start <= self._prepared <= stop else start
        self._prepared = min(start + _PREPARED_AT_ONCE, stop)
        for cell in passage.cells[start : self._prepared]:
            shape_cell(cell, Look.CURRENT, right_to_left=self.right_to_left)
        return self._prepared < stop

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

    def _count(self, passage: Passage) -> int:
        return max(1, -(-(len(passage.cells) - _LOOK_AHEAD) // self._size))

    def _start(self, passage: Passage, block: int) -> int:
        if block >= self._count(passage):
            return len(passage.cells)
        if not block:
            return 0
        usual = block * self._size
        return max(range(usual, usual + _LOOK_AHEAD), key=lambda at: passage.break_after(at - 1))

    def _lay_out(self, place: BlockPosition) -> Block:
        passage = self.passages[place.passage]
        look = Look.CURRENT if place.passage == self.current else Look.NEARBY
        look = Look.READING if self.for_reading else look
        gap, leading, padding = map(zoomed, _SPACING[look])
        first, last = (self._start(passage, place.block + n) for n in (0, 1))
        block = Block(is_last=last == len(passage.cells))
        edge, end = self.inset + zoomed(GUTTER), self.width - self.inset - _MARGIN
        top, height = (0 if place.block else padding), 0.0
        row: list[PlacedWord] = []
        x = start = edge

        def end_row() -> float:
            for each in row:
                each.rect.setHeight(round(height))
            block.words += row
            row.clear()
            return top + height + leading

        endings = [passage.break_after(word) for word in range(first, last)]
        is_verse = not self.for_reading and Break.LINE in endings[:-1]
        cells = self._shaped(passage, look, first, endings, is_verse)
        for word, shaped, ending in zip(range(first, last), cells, endings, strict=True):
            width, own_height = shaped.width, shaped.height
            if look is Look.CURRENT:
                width, own_height = self._room_for(word, shaped)
            if runs_over := bool(row) and x + width > end:
                top, height = end_row(), 0.0
            if not row:
                label, indented = passage.margin(word)
                start = edge + zoomed(_INDENT) * indented
                x = start + zoomed(_INDENT) * (runs_over and is_verse)
                if label:
                    block.labels.append((label, top + shaped.baseline))
            row.append(PlacedWord(word, shaped, self._rect(x, top, width, 0)))
            x, height = x + width + gap, max(height, own_height)
            if ending:
                beneath = self._beneath(passage, place.passage, word)
                if beneath or ending >= Break.LINE:
                    top, height = end_row(), 0.0
                if beneath:
                    text, across, down = beneath
                    rect = self._rect(start + zoomed(5), top, across, down)
                    block.translations.append(PlacedTranslation(word, text, rect))
                    top += down + zoomed(6)
                top += zoomed(_PARAGRAPH_GAP) * (ending is Break.PARAGRAPH)
        top = end_row() if row else top
        block.height = round(top + (padding - leading) * block.is_last)
        return block

    def _shaped(
        self, passage: Passage, look: Look, first: int, endings: Sequence[Break], is_verse: bool
    ) -> Iterator[ShapedCell]:
        """A line of verse has room to spare beside it, so its cells are wide if they fit."""
        shaped = partial(shape_cell, look=look, right_to_left=self.right_to_left)
        may_be_wide = is_verse and look is Look.CURRENT
        room = self.width - zoomed(GUTTER + _INDENT) - _MARGIN
        ends = [at for at, ending in enumerate(endings[:-1], first + 1) if ending and may_be_wide]
        for start, stop in pairwise([first, *ends, first + len(endings)]):
            cells = passage.cells[start:stop]
            if may_be_wide and start not in self._too_long:
                wide = [shaped(cell, wide=True) for cell in cells]
                if sum(each.width for each in wide) <= room:
                    yield from wide
                    continue
                self._too_long.add(start)
                for word in range(start, stop):
                    self._room.pop(word, None)
            yield from map(shaped, cells)

    def _beneath(
        self, passage: Passage, number: int, word: int
    ) -> tuple[Paragraph | None, float, float] | None:
        """The translation that follows the word, with its width and height."""
        if self.typing and self.typing[:2] == (number, word):
            return None, self.translation_width, self.typing.height
        if passage.flow and (translation := passage.flow.translation(word)):
            text = shape_paragraph(translation, TRANSLATION, self.translation_width)
            return text, text.width, text.height
        return None

    def _rect(self, x: float, top: float, width: float, height: float) -> QRectF:
        """`x` is measured from the side where rows begin."""
        left = self.width - x - width if self.right_to_left else x
        return QRectF(round(left), round(top), round(width), round(height))

    def _room_for(self, word: int, shaped: ShapedCell) -> tuple[float, float]:
        """A word keeps the most room it has had, so an update seldom moves the others."""
        width, height = self._room.get(word, (0.0, 0.0))
        self._room[word] = max(width, shaped.width), max(height, shaped.height)
        return self._room[word]


def _top(placed: PlacedWord) -> float:
    return placed.rect.top()


def _bottom(placed: PlacedWord) -> float:
    return placed.rect.bottom()
