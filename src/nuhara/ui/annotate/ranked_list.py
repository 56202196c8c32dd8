"""The ranked readings of the current word. The likely ones have rows, and the rest are folded."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from nuhara.ui.annotate.key_bindings import Command
from nuhara.ui.annotate.paint_helpers import (
    MEANING,
    TAGS,
    TRANSLITERATION,
    box,
    smooth_painter,
    zoomed,
)
from nuhara.ui.annotate.word_cells import paint_segmented
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.controls import plain_tip
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

_ROW_HEIGHT = 45
_FOLDED_HEIGHT = 22
_MARGIN = 2
_LIKELY = 0.05
_FEWEST_ROWS, _MOST_ROWS = 2, 4
"""There is room for the fewest at every word, so that the form beneath seldom moves."""
_SWITCH = -1
"""In place of a rank: what folds and unfolds the list."""
_DIGIT = Face(8.5, bold=True)


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    short: str
    differs: bool


@dataclass(frozen=True, slots=True)
class RankedRow:
    word: str
    """With this reading's vowels. Empty where the scheme has no segments."""
    stem: tuple[int, int] | None
    transliteration: str
    headword: str
    headword_differs: bool
    tags: tuple[Tag, ...]
    meaning: str
    summary: str
    """What sets it apart, in a word or two, for when it is folded."""
    probability: float | None
    is_present: bool


class RankedList(QWidget):
    chosen = Signal(int)
    """The rank, from 0."""

    def __init__(self, *, right_to_left: bool) -> None:
        super().__init__()
        self._right_to_left = right_to_left
        self.choices: Sequence[RankedRow] = ()
        self.is_unfolded = False
        self.rows: dict[int, QRectF] = {}
        """The ranks that are shown in full."""
        self.folded: dict[int, QRectF] = {}
        """Those of the others for whose summaries there is room."""
        self._switch = QRectF()
        self._word: object = None
        self._room = _FEWEST_ROWS
        self._has_spare_row = False
        self._hovered: int | None = None
        self.setAccessibleName("Ranked analyses")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        fonts().changed.connect(self._arrange)
        self._arrange()

    def show_choices(self, choices: Sequence[RankedRow], word: object = None) -> None:
        """While `word` stays the same so does the height, lest the form move under the pointer."""
        if word != self._word or not self.choices:
            self._room, self.is_unfolded = max(len(_likely(choices)), _FEWEST_ROWS), False
        elif choices == self.choices:
            return
        self.choices, self._word = choices, word
        self._arrange()

    def prepare(self, choices: Sequence[RankedRow]) -> None:
        """Shape their texts now, so that showing them later is quick."""
        likely = _likely(choices)
        for rank, choice in enumerate(choices):
            if rank in likely:
                shape(choice.word, self._face(18))
                shape(choice.meaning, MEANING)
            else:
                shape(choice.summary, TAGS)

    def toggle_fold(self) -> None:
        self.is_unfolded = not self.is_unfolded
        self._arrange()

    def row_rect(self, rank: int) -> QRectF:
        return (self.rows | self.folded)[rank]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rank = self._rank_at(event)
        if rank == _SWITCH:
            self.toggle_fold()
        elif rank is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(rank)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Nothing more: by now the list is the next word's."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._rank_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme().colours
        with smooth_painter(self) as painter:
            painter.fillRect(event.rect(), colours.surface)
            if not self.choices:
                empty = shape("The analyzer's ranked analyses appear here.", Face(9.5))
                x, y = (self.width() - empty.width) / 2, self.height() / 2
                empty.paint(painter, x, y, colours.faint)
            column = self._word_column()
            for rank in self.rows:
                self._paint_row(painter, rank, column)
            for rank in self.folded:
                self._paint_folded(painter, rank)
            if not self._switch.isNull():
                baseline = self._switch.center().y() + zoomed(4)
                x = self._switch.left() + zoomed(6)
                self._switch_text().paint(painter, x, baseline, colours.accent)

    def _arrange(self) -> None:
        ranks = range(len(self.choices))
        full = ranks if self.is_unfolded else _likely(self.choices)[: self._room]
        height, line = zoomed(_ROW_HEIGHT), zoomed(_FOLDED_HEIGHT)
        right = self.width() - _MARGIN
        self.rows = {
            rank: QRectF(_MARGIN, _MARGIN + at * height, right - _MARGIN, height - 1)
            for at, rank in enumerate(full)
        }
        bottom = _MARGIN + max(len(full), self._room) * height + line
        self.folded, self._switch = {}, QRectF()
        if self.is_unfolded or len(full) < len(ranks):
            width = self._switch_text().width + zoomed(12)
            self._switch = QRectF(right - width, bottom - line, width, line)
        self._has_spare_row = len(full) < self._room
        self._place_folded(_MARGIN + len(full) * height)
        self.setFixedHeight(round(bottom) + _MARGIN)
        self.update()

    def _place_folded(self, top: float) -> None:
        """On one line, or on two taller ones if a row's room is free."""
        line = zoomed((_ROW_HEIGHT + _FOLDED_HEIGHT) / 2 if self._has_spare_row else _FOLDED_HEIGHT)
        ends = [float(self.width() - _MARGIN)] * self._has_spare_row + [self._switch.left()]
        x, number = float(_MARGIN), 0
        for rank in (each for each in range(len(self.choices)) if each not in self.rows):
            width = zoomed(22) + sum(each.width + zoomed(5) for each in self._summary(rank))
            if x + width > ends[number]:
                x, number = _MARGIN, number + 1
            if number == len(ends):
                break
            self.folded[rank] = QRectF(x, top + number * line, width, line)
            x += width

    def _rank_at(self, event: QMouseEvent) -> int | None:
        places = {**self.rows, **self.folded, _SWITCH: self._switch}
        return next((r for r, rect in places.items() if rect.contains(event.position())), None)

    def _hover(self, rank: int | None) -> None:
        if rank != self._hovered:
            self._hovered = rank
            self.setToolTip(self._tip(rank))
            self.update()

    def _tip(self, rank: int | None) -> str:
        if rank == _SWITCH:
            return f"{Command.UNFOLD.meaning} ({Command.UNFOLD.hint})"
        if rank is None:
            return ""
        choice = self.choices[rank]
        tags = " ".join(tag.text for tag in choice.tags)
        lines = (choice.word, choice.headword, choice.meaning, tags)
        return plain_tip("\n".join(filter(None, lines)))

    def _switch_text(self) -> Shaped:
        return shape("Fewer" if self.is_unfolded else f"All {len(self.choices)}", TAGS)

    def _summary(self, rank: int) -> list[Shaped]:
        """With the word, if there is room and it sounds otherwise than the first."""
        choice = self.choices[rank]
        has_word = self._has_spare_row and choice.word != self.choices[0].word
        word = [shape(choice.word, self._face(13), zoomed(110))] if has_word else []
        return [*word, shape(choice.summary, TAGS, zoomed(120))]

    def _face(self, points: float) -> Face:
        return Face(points, True) if self._right_to_left else Face(10)

    def _word_column(self) -> float:
        """Its width, the same for most words so that the columns seldom move."""
        shown = [self.choices[rank] for rank in self.rows if self.choices[rank].word]
        widths = [shape(each.word, self._face(18)).width for each in shown]
        widths += [shape(each.transliteration, TRANSLITERATION).width for each in shown]
        widest = max(widths, default=0)
        return widest and min(max(widest + zoomed(8), zoomed(78)), self.width() * 0.4)

    def _paint_folded(self, painter: QPainter, rank: int) -> None:
        colours, rect = theme().colours, self.folded[rank]
        if rank == self._hovered:
            box(painter, rect, colours.raised)
        x, baseline = rect.left() + zoomed(11), rect.center().y() + zoomed(4)
        shape(str(rank + 1), _DIGIT).paint(painter, x, baseline, colours.muted)
        x += zoomed(12)
        for part in self._summary(rank):
            part.paint(painter, x, baseline, colours.faint)
            x += part.width + zoomed(5)

    def _paint_row(self, painter: QPainter, rank: int, column: float) -> None:
        colours, rect, choice = theme().colours, self.rows[rank], self.choices[rank]
        if choice.is_present or rank == self._hovered:
            box(painter, rect, colours.selection if choice.is_present else colours.raised)
        middle = rect.center().y()
        key = QRectF(rect.left() + zoomed(5), middle - zoomed(10), zoomed(20), zoomed(20))
        box(painter, QRectF(key.toRect()), colours.surface, colours.border)
        digit = shape(str(rank + 1), _DIGIT)
        digit.paint(painter, key.center().x() - digit.width / 2, middle + zoomed(4), colours.text)
        x, right = key.right() + column, rect.right() - zoomed(6)
        self._paint_word(painter, choice, x, middle, column)
        x += zoomed(12)
        has_two_lines = bool(choice.headword or choice.meaning)
        first = middle + zoomed(-3 if has_two_lines else 4)
        end = right
        if choice.probability is not None:
            share = shape(_percentage(choice.probability), TAGS)
            share.paint(painter, right - share.width, first, colours.muted)
            end -= share.width + zoomed(6)
        self._paint_meaning(painter, choice, x, first, end)
        baseline = middle + zoomed(15) if has_two_lines else first
        for shaped, differs in _fitting_tags(choice.tags, (right if has_two_lines else end) - x):
            shaped.paint(painter, x, baseline, colours.accent if differs else colours.muted)
            x += shaped.width + zoomed(4)

    def _paint_word(
        self, painter: QPainter, choice: RankedRow, right: float, middle: float, room: float
    ) -> None:
        if choice.stem:
            word = shape(choice.word, self._face(16 if choice.transliteration else 18), room)
            baseline = middle + zoomed(0 if choice.transliteration else 7)
            paint_segmented(painter, word, right - word.width, baseline, choice.stem)
        if choice.transliteration:
            latin = shape(choice.transliteration, TRANSLITERATION, room)
            latin.paint(painter, right - latin.width, middle + zoomed(18), theme().colours.muted)

    def _paint_meaning(
        self, painter: QPainter, choice: RankedRow, x: float, baseline: float, right: float
    ) -> None:
        """After the headword, where that says something that the meaning does not."""
        colours = theme().colours
        if choice.headword and (choice.headword_differs or not choice.meaning):
            headword = shape(choice.headword, self._face(12), max(right - x, 0))
            ink = colours.accent if choice.headword_differs else colours.muted
            headword.paint(painter, x, baseline, ink)
            x += headword.width + zoomed(7)
        if choice.meaning and x < right:
            shape(choice.meaning, MEANING, right - x).paint(painter, x, baseline, colours.text)


def _likely(choices: Sequence[RankedRow]) -> list[int]:
    """Where probabilities are not shown, folding must not give them away."""
    return [
        rank
        for rank, each in enumerate(choices)
        if not rank or each.is_present or each.probability is None or each.probability >= _LIKELY
    ][:_MOST_ROWS]


def _fitting_tags(tags: Sequence[Tag], room: float) -> list[tuple[Shaped, bool]]:
    """In full, or else abbreviated, or else without the first of those that do not differ."""

    def shaped(*, short: bool) -> list[tuple[Shaped, bool]]:
        texts = ((tag.short if short else tag.text, tag.differs) for tag in tags)
        return [(shape(t, TAGS._replace(bold=differs)), differs) for t, differs in texts if t]

    def fits(line: Sequence[tuple[Shaped, bool]]) -> bool:
        return sum(each.width + zoomed(4) for each, _ in line) <= room + zoomed(4)

    if fits(line := shaped(short=False)):
        return line
    line = shaped(short=True)
    while not fits(line) and len(line) > 1:
        del line[next((at for at, (_, differs) in enumerate(line) if not differs), -1)]
    return line


def _percentage(probability: float) -> str:
    if probability < 0.005:
        return "<1%"
    return ">99%" if probability >= 0.995 else f"{probability:.0%}"
