"""The context pane: a text of any length, with one current sentence and one word marked."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeAlias

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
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
    GUTTER,
    Block,
    BlockPosition,
    LineLayout,
    PlacedTranslation,
    PlacedWord,
    Typing,
)
from nuhara.ui.annotate.paint_helpers import box, smooth_painter, zoomed
from nuhara.ui.annotate.passages import Passage
from nuhara.ui.annotate.word_cells import ShapedCell, WordState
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
_ROWS_AHEAD = 2.5
"""The view moves on when less room than for so many rows is left beneath the current word."""
_OVERHANG = 12
"""How far a letter's tail or a mark may reach beyond its word's room."""

Appearance: TypeAlias = tuple[ShapedCell, QRectF, tuple[bool, bool, bool]]


class ContextPane(QAbstractScrollArea):
    word_clicked = Signal(int, int)
    """The passage and the word in it."""
    words_dragged = Signal(int, int)
    """The first and last words of a drag within the current sentence."""
    translation_clicked = Signal(int, int)
    """The passage and the last word of the line."""
    pressed = Signal()
    """Before either kind of click, and for a click on nothing."""
    menu_requested = Signal(QPoint)
    view_moved = Signal()
    painted = Signal()

    def __init__(
        self,
        *,
        right_to_left: bool = True,
        for_reading: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        """For reading, all passages look alike, and nothing stands beneath a word."""
        super().__init__(parent)
        self._layout = LineLayout(right_to_left=right_to_left, for_reading=for_reading)
        self._top, self._scrolled = BlockPosition(0), 0.0
        self._current = range(0)
        self._run: Collection[int] = ()
        self._updated: Collection[int] = ()
        self._drawn: tuple[list[float], dict[int, Appearance]] = [], {}
        self._pressed: int | None = None
        self._turned = 0
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._prepare_ahead)
        self.setAccessibleName("Text")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().valueChanged.connect(self._follow_bar)
        fonts().changed.connect(self._lay_out_again)
        theme().changed.connect(self.viewport().update)

    @property
    def passages(self) -> Sequence[Passage]:
        return self._layout.passages

    def show_passages(self, passages: Sequence[Passage], current: int, word: int = 0) -> None:
        """Only the passages that come into view are read, so they may be loaded on demand."""
        self._layout.passages, self._layout.current = passages, current
        self._top, self._current = BlockPosition(current), range(word, word + 1)
        self._run = self._updated = ()
        self._layout.typing = None
        self._lay_out_again()

    def refresh(self, passage: int | None = None) -> None:
        """Read that passage's cells again, or every passage's."""
        self._layout.forget(passage)
        if passage == self._layout.current:
            self._update_changed()
        else:
            self.viewport().update()

    def set_current(self, word: int, length: int = 1, *, look_ahead: bool = False) -> None:
        """With `look_ahead`, the words that follow it are brought into view too."""
        self._current = range(word, word + length)
        visible = self.visible_words()
        if word not in visible or (look_ahead and self._is_near_the_edge(word, visible)):
            self._bring_into_view()
        self._update_changed()

    def mark_word(self, passage: int, word: int) -> None:
        """Move the mark to any passage, and the view only as far as is needed."""
        self._layout.current, self._current = passage, range(word, word + 1)
        place = self._layout.block_of(passage, word)
        self._reveal(place, self._layout[place].rect_of(word))

    def keep_room(self, typing: Typing | None) -> None:
        """For a translation's field, which is brought into view with its line."""
        former, self._layout.typing = self._layout.typing, typing
        for each in filter(None, (former, typing)):
            self._layout.forget(each.passage)
        if typing:
            place = self._layout.block_of(typing.passage, typing.word)
            block = self._layout[place]
            rooms = (each.rect for each in block.translations if each.text is None)
            self._reveal(place, next(rooms, QRectF()).united(block.rect_of(typing.word)))
        self.viewport().update()

    def typing_rect(self) -> QRectF | None:
        """Where that room is in the viewport, unless it is far out of view."""
        return next((rect for _, each, rect in self._translations() if each.text is None), None)

    def scroll_by(self, pixels: float) -> None:
        self._scroll_to(self._top, self._scrolled + pixels)

    def word_at(self, point: QPointF) -> tuple[int, int] | None:
        """The passage and the word in it."""
        hits = ((at.passage, w.word) for at, w, rect in self._in_view() if rect.contains(point))
        return next(hits, None)

    def first_in_view(self) -> tuple[int, int] | None:
        whole = ((at.passage, w.word) for at, w, rect in self._in_view() if rect.top() >= 0)
        return next(whole, None)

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
        if not self._layout.for_reading:
            self._idle.start()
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
            self.scroll_by(-pixels)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        hit = self.word_at(point)
        lines = (
            (at.passage, w.word) for at, w, rect in self._translations() if rect.contains(point)
        )
        line = next(lines, None)
        self._pressed = hit[1] if hit and hit[0] == self._layout.current else None
        self.pressed.emit()
        if hit:
            self.word_clicked.emit(*hit)
        elif line:
            self.translation_clicked.emit(*line)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Nothing more: the first click may have moved other words under the pointer."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        hit = self.word_at(event.position())
        if pressed is not None and hit and hit[0] == self._layout.current and hit[1] != pressed:
            self.words_dragged.emit(*sorted((pressed, hit[1])))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_requested.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            hit = self.word_at(QPointF(event.pos()))
            tip = self.passages[hit[0]].cells[hit[1]].tip if hit else ""
            QToolTip.showText(event.globalPos(), plain_tip(tip))
            return True
        return super().viewportEvent(event)

    def _prepare_ahead(self) -> None:
        """Between keys, so that no key has to wait for a whole block of a long sentence."""
        drawn = self._drawn[1]
        if drawn and self.passages and self.isVisible() and self._layout.prepare_after(max(drawn)):
            self._idle.start()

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

    def _translations(self) -> Iterator[tuple[BlockPosition, PlacedTranslation, QRectF]]:
        for place, block, top in self._blocks():
            for each in block.translations:
                yield place, each, each.rect.translated(0, top)

    def _paint_block(
        self, painter: QPainter, place: BlockPosition, block: Block, area: QRectF
    ) -> None:
        is_current = place.passage == self._layout.current
        is_lit = is_current or self._layout.for_reading
        reached = area.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
        for text, baseline in block.labels:
            if reached.top() < baseline < reached.bottom() + zoomed(24):
                self._paint_label(
                    painter, text, baseline, is_current and not self._layout.for_reading
                )
        for word, shaped, rect in block.between(reached.top(), reached.bottom()):
            if rect.intersects(reached):
                if is_current:
                    self._paint_background(painter, word, shaped.cell.state, rect)
                shaped.paint(painter, rect)
        for _, paragraph, rect in block.translations:
            if paragraph and rect.intersects(reached):
                colours = theme().colours
                paragraph.paint(painter, rect, colours.text if is_lit else colours.muted)

    def _paint_label(self, painter: QPainter, text: str, baseline: float, is_current: bool) -> None:
        """On two lines if need be, since its end is what tells one verse from the next."""
        face, room, layout = Face(8, bold=is_current), zoomed(GUTTER - 6), self._layout
        lines = [text] if shape(text, face).width <= room else text.rsplit(maxsplit=1)
        colour = theme().colours.accent if is_current else theme().colours.faint
        for above, line in enumerate(reversed(lines)):
            label = shape(line, face, room)
            x = layout.inset + 4
            x = layout.width - label.width - x if layout.right_to_left else x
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
        is_framed = is_current and not self._layout.for_reading
        box(painter, rect, fill, colours.accent if is_framed else None, width=2)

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
        place = self._layout.block_of(self._layout.current, self._current.start)
        block = self._layout[place]
        lead_in = max(0.0, min(height * _LEAD_IN, height - block.height))
        rect = block.rect_of(self._current.start)
        if self._layout.for_reading:
            lead_in = rect.height() * (height // 2 // max(rect.height(), 1)) - rect.top()
        elif block.height > height or not block.is_last:
            # The row before it stays, to read on from.
            lead_in = max(0.0, min(rect.height(), height * _LEAD_IN, height - rect.height()))
            lead_in = (
                0 if not place.block and rect.top() < lead_in + zoomed(12) else lead_in - rect.top()
            )
            lead_in = max(lead_in, height - block.height) if block.is_last else lead_in
        self._scroll_to(place, -lead_in)

    def _is_near_the_edge(self, word: int, visible: range) -> bool:
        rect = self.word_rect(self._layout.current, word)
        if rect is None or visible.stop == len(self.passages[self._layout.current].cells):
            return False
        return rect.bottom() + _ROWS_AHEAD * rect.height() > self.viewport().height()

    def _reveal(self, place: BlockPosition, rect: QRectF) -> None:
        top = next((top for at, _, top in self._blocks() if at == place), None)
        height, room = self.viewport().height(), zoomed(8)
        if top is None:
            self._scroll_to(place, rect.top() - height * _LEAD_IN)
        else:
            below, above = top + rect.bottom() + room - height, top + rect.top() - room
            self.scroll_by(max(below, min(above, 0)))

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
