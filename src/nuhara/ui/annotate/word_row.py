"""The large word at the head of the form, with the two bars that cut it into segments."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from nuhara.ui.annotate.paint_helpers import DASHED, SOLID, segment_colours, smooth_painter, zoomed
from nuhara.ui.annotate.row import LABEL_WIDTH, LINE_HEIGHT, Row
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_SMALLEST_POINTS = 14
_CAPTIONS_WIDTH = 120


class WordRow(Row):
    """With no stem in its state it shows a plain word, or a span that the arrows lengthen."""

    cut = Signal(int, int)
    """The stem's first letter, and the letter after its last."""
    stretched = Signal(int)
    """By how many words."""
    label_width = 2 * LABEL_WIDTH
    is_large = True
    """Beneath its label. Otherwise it stands beside it, which leaves room for more rows."""

    def height_at(self, width: int) -> int:
        return round(zoomed(66 if self._is_compact else 128 if self.in_script else 84))

    def cut_position(self, cut: int) -> float:
        word = self._word()
        return self._left(word) + word.cuts[min(cut, len(word.cuts) - 1)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()), 0) * (-1 if self.in_script else 1)
        if not step:
            super().keyPressEvent(event)
        elif event.isAutoRepeat():
            event.accept()
        elif self.state.stem is None:
            self.stretched.emit(step)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.cut.emit(self.state.stem[0] + step, self.state.stem[1])
        else:
            self.cut.emit(self.state.stem[0], self.state.stem[1] + step)

    def press(self, event: QMouseEvent) -> None:
        if self.state.stem is None or not self._area().contains(event.position()):
            super().press(event)
            return
        word, (start, end) = self._word(), self.state.stem
        cut = word.nearest_cut(event.position().x() - self._left(word))
        is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        # A bar pushes the other aside, since the stem keeps at least one letter.
        if event.button() == Qt.MouseButton.RightButton or is_shifted:
            start = min(cut, len(word.cuts) - 2)
            end = max(end, start + 1)
        else:
            end = max(cut, 1)
            start = min(start, end - 1)
        self.cut.emit(start, end)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            self.paint_frame(painter, zoomed(LINE_HEIGHT / 2))
            word = self._word()
            x = self._left(word)
            baseline = zoomed(40 if self._is_compact else 80 if self.in_script else 60)
            if self.state.stem is None:
                word.paint(painter, x, baseline, theme().colours.text)
            else:
                word.paint_parts(painter, x, baseline, self.state.stem, segment_colours())
                self._paint_bars(painter, self.state.stem)

    def _paint_bars(self, painter: QPainter, stem: tuple[int, int]) -> None:
        prefix, _, suffix = segment_colours()
        top, bottom = self._area().top() + zoomed(4), self.height() - zoomed(6)
        outward = 1 if self.in_script else -1
        bars = ((stem[0], prefix, "prefix", outward), (stem[1], suffix, "suffix", -outward))
        for cut, colour, name, side in bars:
            x = round(self.cut_position(cut))
            painter.setPen(QPen(colour, 2, SOLID if self.state.accepted else DASHED))
            painter.drawLine(QPointF(x, top), QPointF(x, bottom))
            is_empty = cut in (0, len(self._word().cuts) - 1)
            caption = shape(f"no {name}" if is_empty else name, Face(8))
            left = x + 6 if side > 0 else x - 6 - caption.width
            caption.paint(painter, left, bottom, theme().colours.faint if is_empty else colour)

    @property
    def _is_compact(self) -> bool:
        return not self.is_large and self.state.stem is not None

    def _area(self) -> QRectF:
        """What the label leaves."""
        left, top = (zoomed(LABEL_WIDTH), 0) if self._is_compact else (0, zoomed(LINE_HEIGHT - 4))
        return QRectF(self.rect()).adjusted(left, top, 0, 0)

    def _left(self, word: Shaped) -> float:
        return self._area().center().x() - word.width / 2

    def _word(self) -> Shaped:
        """As large as fits."""
        room = self._area().width() - zoomed(_CAPTIONS_WIDTH)
        points = 28 if self._is_compact else 42 if self.in_script else 22
        word = shape(self.state.value, Face(points, self.in_script))
        if word.width <= room:
            return word
        points = max(int(points * room / word.width), _SMALLEST_POINTS)
        return shape(self.state.value, Face(points, self.in_script), self.width())
