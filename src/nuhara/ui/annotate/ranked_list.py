"""The ranked whole analyses of the current word. What differs from the fields stands out."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nuhara.ui.annotate.paint_helpers import box, smooth_painter, zoomed
from nuhara.ui.annotate.word_cells import paint_segmented
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

_ROW_HEIGHT = 40
_MARGIN = 5


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    short: str
    differs: bool


@dataclass(frozen=True, slots=True)
class RankedRow:
    word: str
    """Empty where the scheme has no segments."""
    stem: tuple[int, int] | None
    headword: str
    headword_differs: bool
    tags: tuple[Tag, ...]
    note: str
    probability: float | None
    is_present: bool


class RankedList(QWidget):
    chosen = Signal(int)
    """The rank, from 0."""

    def __init__(self, *, right_to_left: bool) -> None:
        super().__init__()
        self._right_to_left = right_to_left
        self.choices: Sequence[RankedRow] = ()
        self._hovered: int | None = None
        self.setAccessibleName("Ranked analyses")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumHeight(2 * _ROW_HEIGHT + 2 * _MARGIN)

    @property
    def rows_on_screen(self) -> int:
        return min(len(self.choices), int((self.height() - _MARGIN) // zoomed(_ROW_HEIGHT)))

    def show_choices(self, choices: Sequence[RankedRow]) -> None:
        if choices != self.choices:
            self.choices = choices
            self.update()

    def row_rect(self, rank: int) -> QRectF:
        height = zoomed(_ROW_HEIGHT)
        return QRectF(_MARGIN, _MARGIN + rank * height, self.width() - 2 * _MARGIN, height - 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rank = self._rank_at(event)
        if rank is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(rank)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Nothing more: by now the list is the next word's."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._rank_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        choices = self.choices[: self.rows_on_screen]
        with smooth_painter(self) as painter:
            painter.fillRect(event.rect(), theme().colours.surface)
            if not self.choices:
                empty = shape("The analyzer's ranked analyses appear here.", Face(9.5))
                x, y = (self.width() - empty.width) / 2, self.height() / 2
                empty.paint(painter, x, y, theme().colours.faint)
            words = self._column([each.word for each in choices], 17)
            headwords = self._column([each.headword for each in choices], 14)
            for rank, choice in enumerate(choices):
                self._paint_row(painter, rank, choice, words, headwords)

    def _rank_at(self, event: QMouseEvent) -> int | None:
        ranks = range(self.rows_on_screen)
        return next((r for r in ranks if self.row_rect(r).contains(event.position())), None)

    def _hover(self, rank: int | None) -> None:
        if rank != self._hovered:
            self._hovered = rank
            self.update()

    def _face(self, points: float) -> Face:
        return Face(points, True) if self._right_to_left else Face(11)

    def _column(self, texts: Sequence[str], points: float) -> float:
        """Its width, the same for most words so that the columns seldom move."""
        widest = max((shape(text, self._face(points)).width for text in texts if text), default=0)
        return widest and min(max(widest + zoomed(16), self.width() / 7), self.width() / 4)

    def _paint_row(
        self, painter: QPainter, rank: int, choice: RankedRow, words: float, headwords: float
    ) -> None:
        colours, rect = theme().colours, self.row_rect(rank)
        if choice.is_present or rank == self._hovered:
            box(painter, rect, colours.selection if choice.is_present else colours.raised)
        middle = rect.center().y()
        key = QRectF(rect.left() + zoomed(7), middle - zoomed(11), zoomed(22), zoomed(22))
        box(painter, QRectF(key.toRect()), colours.surface, colours.border)
        digit = shape(str(rank + 1), Face(9.5, bold=True))
        digit.paint(painter, key.center().x() - digit.width / 2, middle + zoomed(4.5), colours.text)
        x, baseline = key.right() + words, middle + zoomed(5)
        if choice.stem:
            word = shape(choice.word, self._face(17), words)
            paint_segmented(painter, word, x - word.width, baseline, choice.stem)
        x += headwords
        headword = shape(choice.headword, self._face(14), headwords)
        ink = colours.accent if choice.headword_differs else colours.muted
        headword.paint(painter, x - headword.width, baseline, ink)
        right = rect.right() - zoomed(8)
        if choice.probability is not None:
            share = shape(_percentage(choice.probability), Face(9))
            share.paint(painter, right - share.width, middle + zoomed(4.5), colours.muted)
            right -= zoomed(42)
        x += zoomed(18)
        lines = _tag_lines(choice.tags, right - x)
        has_note = choice.note and len(lines) == 1
        if has_note:
            note = shape(choice.note, Face(8.5, italic=True), max(right - x, 0))
            note.paint(painter, x, middle + zoomed(14), colours.muted)
        baseline = middle + zoomed(-2 if has_note or len(lines) > 1 else 4.5)
        plain = colours.text if choice.is_present else colours.muted
        for number, line in enumerate(lines):
            for shaped, offset, differs in line:
                y = baseline + zoomed(15) * number
                shaped.paint(painter, x + offset, y, colours.accent if differs else plain)


def _tag_lines(tags: Sequence[Tag], room: float) -> list[list[tuple[Shaped, float, bool]]]:
    """In full if they fit on one line, and else abbreviated, on two if need be."""
    for is_short in (False, True):
        lines: list[list[tuple[Shaped, float, bool]]] = [[]]
        x = 0.0
        for tag in tags:
            if text := tag.short if is_short else tag.text:
                shaped = shape(text, Face(9.5, bold=tag.differs))
                if x + shaped.width > room and len(lines) == 1:
                    lines, x = [*lines, []], 0.0
                lines[-1].append((shaped, x, tag.differs))
                x += shaped.width + zoomed(5)
        if len(lines) == 1:
            break
    return lines


def _percentage(probability: float) -> str:
    if probability < 0.005:
        return "<1%"
    return ">99%" if probability >= 0.995 else f"{probability:.0%}"
