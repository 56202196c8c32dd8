"""The context pane: a text of any length, with one current sentence and one word marked."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeAlias

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from nuhara.ui.annotate.line_layout import (
    BLOCK,
    GUTTER,
    Block,
    BlockPosition,
    LineLayout,
    PlacedWord,
)
from nuhara.ui.annotate.paint_helpers import box, smooth_painter, zoomed
from nuhara.ui.annotate.word_cells import Passage, ShapedCell, WordState
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.controls import plain_tip
from nuhara.ui.widgets.shaped_text import Face, shape

_STEPS = 400
"""Of the scroll bar, for each passage."""
_LONGEST_BAR = 1 << 30
_NOTCH = 120
"""One step of a mouse wheel. A touchpad sends it in small parts."""
_LEAD_IN = 0.2
"""The share of the pane that shows what comes before the current sentence."""
_OVERHANG = 12
"""How far a letter's tail or a mark may reach beyond its word's room."""

Appearance: TypeAlias = tuple[ShapedCell, QRectF, tuple[bool, bool, bool]]


class ContextPane(QAbstractScrollArea):
    word_clicked = Signal(int, int)
    """The passage and the word in it."""
    words_dragged = Signal(int, int)
    """The first and last words of a drag within the current sentence."""
    menu_requested = Signal(QPoint)
    view_moved = Signal()
    painted = Signal()

    def __init__(self, *, right_to_left: bool = True, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._layout = LineLayout(right_to_left=right_to_left)
        self._top, self._scrolled = BlockPosition(0), 0.0
        self._current = range(0)
        self._run: Collection[int] = ()
        self._updated: Collection[int] = ()
        self._drawn: tuple[list[float], dict[int, Appearance]] = [], {}
        self._pressed: int | None = None
        self._turned = 0
        self.setAccessibleName("Text")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().valueChanged.connect(self._follow_bar)
        fonts().changed.connect(self._lay_out_again)
        theme().changed.connect(self.viewport().update)

    def show_passages(self, passages: Sequence[Passage], current: int, word: int = 0) -> None:
        """Only the passages that come into view are read, so they may be loaded on demand."""
        self._layout.passages, self._layout.current = passages, current
        self._top, self._current = BlockPosition(current), range(word, word + 1)
        self._run = self._updated = ()
        self._lay_out_again()

    def refresh(self, passage: int | None = None) -> None:
        """Read that passage's cells again, or every passage's."""
        self._layout.forget(passage)
        if passage == self._layout.current:
            self._update_changed()
        else:
            self.viewport().update()

    def set_current(self, word: int, length: int = 1) -> None:
        self._current = range(word, word + length)
        if word not in self.visible_words():
            self._bring_into_view()
        self._update_changed()

    def mark_run(self, words: Collection[int]) -> None:
        """The words that one key would accept."""
        if words != self._run:
            self._run = words
            self._update_changed()

    def mark_updated(self, words: Collection[int]) -> None:
        if words != self._updated:
            self._updated = words
            self._update_changed()

    def visible_words(self) -> range:
        """Those of the current sentence that are wholly on screen."""
        words = [
            each.word
            for place, block, top in self._blocks()
            if place.passage == self._layout.current
            for each in block.between(-top, self.viewport().height() - top, wholly=True)
        ]
        return range(words[0], words[-1] + 1) if words else range(0)

    def word_rect(self, passage: int, word: int) -> QRectF | None:
        """Where the word is in the viewport, if it is in view."""
        found = (r for at, each, r in self._in_view() if (at.passage, each.word) == (passage, word))
        return next(found, None)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(event.rect())
        with smooth_painter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme().colours.surface)
            for place, block, top in self._blocks():
                if top - _OVERHANG < area.bottom() and top + block.height + _OVERHANG > area.top():
                    painter.resetTransform()
                    painter.translate(0, top)
                    self._paint_block(painter, place, block, area.translated(0, -top))
        self._drawn = self._appearances()
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_again()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._turned += event.angleDelta().y()
            if abs(self._turned) >= _NOTCH:
                (fonts().zoom_in if self._turned > 0 else fonts().zoom_out)()
                self._turned = 0
        else:
            pixels = event.pixelDelta().y() or event.angleDelta().y() * 0.7
            self._scroll_to(self._top, self._scrolled - pixels)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        if hit := self._word_at(event.position()):
            passage, placed = hit
            if passage == self._layout.current:
                self._pressed = placed.word
            self.word_clicked.emit(passage, placed.word)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Nothing more: the first click may have moved other words under the pointer."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        hit = self._word_at(event.position())
        if (
            pressed is not None
            and hit
            and hit[0] == self._layout.current
            and hit[1].word != pressed
        ):
            self.words_dragged.emit(*sorted((pressed, hit[1].word)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_requested.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            hit = self._word_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), plain_tip(hit[1].shaped.cell.tip if hit else ""))
            return True
        return super().viewportEvent(event)

    def _blocks(self) -> Iterator[tuple[BlockPosition, Block, float]]:
        return self._layout.down_from(self._top, -round(self._scrolled), self.viewport().height())

    def _in_view(self) -> Iterator[tuple[BlockPosition, PlacedWord, QRectF]]:
        for place, block, top in self._blocks():
            for each in block.between(-top, self.viewport().height() - top):
                yield place, each, each.rect.translated(0, top)

    def _appearances(self) -> tuple[list[float], dict[int, Appearance]]:
        """Where the blocks stand, and how each word of the current sentence is drawn."""
        tops, looks = [], {}
        for place, block, top in self._blocks():
            tops.append(top)
            if place.passage == self._layout.current:
                for word, shaped, rect in block.between(-top, self.viewport().height() - top):
                    marks = word in self._current, word in self._run, word in self._updated
                    looks[word] = shaped, rect.translated(0, top), marks
        return tops, looks

    def _update_changed(self) -> None:
        """Most keys change a word or two, and painting only those keeps them quick."""
        (old_tops, old), (tops, looks) = self._drawn, self._appearances()
        changed = [word for word, look in looks.items() if old.get(word) != look]
        has_moved = any(word not in old or old[word][1] != looks[word][1] for word in changed)
        if has_moved or tops != old_tops or len(looks) != len(old):
            self.viewport().update()
        else:
            for word in changed:
                self.viewport().update(looks[word][1].toAlignedRect().adjusted(-12, -6, 12, 6))

    def _word_at(self, point: QPointF) -> tuple[int, PlacedWord] | None:
        hits = ((at.passage, each) for at, each, rect in self._in_view() if rect.contains(point))
        return next(hits, None)

    def _paint_block(
        self, painter: QPainter, place: BlockPosition, block: Block, area: QRectF
    ) -> None:
        right_to_left = self._layout.right_to_left
        is_current = place.passage == self._layout.current
        if place.block == 0 and block.words:
            baseline = block.words[0].rect.top() + block.words[0].shaped.baseline
            self._paint_label(painter, place.passage, baseline)
        for word, shaped, rect in block.between(area.top() - _OVERHANG, area.bottom() + _OVERHANG):
            reach = _OVERHANG + (shaped.after.width if shaped.after else 0)
            if rect.left() - reach > area.right() or rect.right() + reach < area.left():
                continue
            if is_current:
                self._paint_background(painter, word, shaped.cell.state, rect)
            shaped.paint(painter, rect, right_to_left=right_to_left)
            if after := shaped.after:
                x = rect.left() - after.width - 1 if right_to_left else rect.right() + 1
                after.paint(painter, x, rect.top() + shaped.baseline, shaped.text_colour)

    def _paint_label(self, painter: QPainter, passage: int, baseline: float) -> None:
        """On two lines if need be, since its end is what tells one verse from the next."""
        text, is_current = self._layout.passages[passage].label, passage == self._layout.current
        face, room = Face(7.5, bold=is_current), zoomed(GUTTER - 6)
        lines = [text] if shape(text, face).width <= room else text.rsplit(maxsplit=1)
        colour = theme().colours.accent if is_current else theme().colours.faint
        for above, line in enumerate(reversed(lines)):
            label = shape(line, face, room)
            x = self._layout.width - label.width - 2 if self._layout.right_to_left else 4
            label.paint(painter, x, baseline - above * zoomed(12), colour)

    def _paint_background(
        self, painter: QPainter, word: int, state: WordState, rect: QRectF
    ) -> None:
        colours = theme().colours
        is_current = word in self._current
        if word in self._updated:
            fill = colours.updated_fill
        elif state is WordState.DOUBTFUL:
            fill = colours.doubt_fill
        elif is_current or word in self._run:
            fill = colours.selection if is_current else colours.suggested_fill
        else:
            return
        box(painter, rect, fill, colours.accent if is_current else None, width=2)

    def _lay_out_again(self) -> None:
        self._layout.width = self.viewport().width()
        self._layout.reset()
        self._bring_into_view()

    def _bring_into_view(self) -> None:
        """Show the whole sentence after a little of what precedes it, or else the word's line."""
        if not self._layout.passages:
            self.viewport().update()
            return
        height = self.viewport().height()
        place = BlockPosition(self._layout.current, self._current.start // BLOCK)
        block = self._layout[place]
        lead_in = max(0.0, min(height * _LEAD_IN, height - block.height))
        rect = block.words[self._current.start % BLOCK].rect if block.words else QRectF()
        if rect.bottom() + lead_in > height:
            lead_in = max(0.0, min(height * _LEAD_IN, height - rect.height())) - rect.top()
        self._scroll_to(place, -lead_in)

    def _scroll_to(self, place: BlockPosition, scrolled: float, *, move_bar: bool = True) -> None:
        layout = self._layout
        if not layout.passages:
            return
        while scrolled < 0 and (earlier := layout.before(place)):
            place, scrolled = earlier, scrolled + layout[earlier].height
        while scrolled >= layout[place].height and (later := layout.after(place)):
            place, scrolled = later, scrolled - layout[place].height
        height = max(layout[place].height, 1)
        furthest = height if layout.after(place) else height - self.viewport().height() / 2
        self._top, self._scrolled = place, max(0.0, min(scrolled, furthest))
        if move_bar:
            share = (place.block + self._scrolled / height) / layout.blocks_in(place.passage)
            bar = self.verticalScrollBar()
            bar.blockSignals(True)
            bar.setRange(0, len(layout.passages) * self._steps - 1)
            bar.setPageStep(3 * self._steps)
            bar.setSingleStep(max(self._steps // 2, 1))
            bar.setValue(int((place.passage + share) * self._steps))
            bar.blockSignals(False)
        self.viewport().update()
        self.view_moved.emit()

    @property
    def _steps(self) -> int:
        return min(_STEPS, _LONGEST_BAR // len(self._layout.passages))

    def _follow_bar(self, value: int) -> None:
        passage, steps = divmod(value, self._steps)
        block, share = divmod(steps / self._steps * self._layout.blocks_in(passage), 1)
        place = BlockPosition(passage, int(block))
        self._scroll_to(place, share * self._layout[place].height, move_bar=False)
