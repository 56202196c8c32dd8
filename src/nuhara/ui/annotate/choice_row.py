"""A field whose values stand side by side: one click or a few letters choose one."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent

from nuhara.ui.annotate.key_bindings import typed_letter
from nuhara.ui.annotate.label_colours import label_colour
from nuhara.ui.annotate.paint_helpers import DASHED, box, smooth_painter, zoomed
from nuhara.ui.annotate.row import LABEL_WIDTH, LINE_HEIGHT, Row
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

_FACE = Face(9.5)
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Chip(NamedTuple):
    value: str | None
    """None for the chip that shows more."""
    text: str
    rect: QRectF


class ChoiceRow(Row):
    """Out of focus it shows the values that fit on one line, and in focus all of them."""

    more_clicked = Signal()

    def __init__(
        self, name: str, label: str, *, in_script: bool = False, coloured: tuple[str, ...] = ()
    ) -> None:
        super().__init__(name, label, in_script=in_script)
        self._coloured = coloured
        self.always_shows_all = False
        self._pending: str | None = None
        self._typed = ""
        self._laid_out: tuple[object, list[Chip]] = (None, [])

    @property
    def pending(self) -> str | None:
        return self._pending

    def propose(self, value: str) -> None:
        self._select(value)

    def drop_pending(self) -> None:
        if self._pending is not None:
            self._select(None)

    def chips(self, width: float) -> list[Chip]:
        key = (self.state, width, zoomed(1), self.always_shows_all)
        if key != self._laid_out[0]:
            self._laid_out = key, self._lay_out(width)
        return self._laid_out[1]

    def height_at(self, width: int) -> int:
        chips = self.chips(width)
        return round(chips[-1].rect.bottom() + zoomed(2)) if chips else super().height_at(width)

    def type_ahead(self, letter: str) -> None:
        """Select the first value with that beginning. The same letter again goes to the next."""
        if matches := self._beginning(typed := self._typed + letter.casefold()):
            self._select(matches[0], typed)
        elif matches := self._beginning(typed := letter.casefold()):
            passed = matches.index(self._pending) + 1 if self._pending in matches else 0
            self._select(matches[passed % len(matches)], typed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, values = Qt.Key(event.key()), [value for value, _ in self.state.options]
        if key in _STEPS and values:
            selected = self.state.value if self._pending is None else self._pending
            at = values.index(selected) if selected in values else -1
            self._select(values[(at + _STEPS[key]) % len(values)])
        elif key == Qt.Key.Key_Escape or (key == Qt.Key.Key_Backspace and self._typed):
            self._select(None)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and "" in values:
            self._select("")
        elif letter := typed_letter(event):
            self.type_ahead(letter)
        else:
            super().keyPressEvent(event)

    def press(self, event: QMouseEvent) -> None:
        chip = next(
            (c for c in self.chips(self.width()) if c.rect.contains(event.position())), None
        )
        if chip and chip.value is not None:
            self.chosen.emit(self.name, chip.value)
        elif chip and self.state.is_current:
            self.more_clicked.emit()
        else:
            super().press(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, state = theme().colours, self.state
        with smooth_painter(self) as painter:
            self.paint_frame(painter, zoomed(LINE_HEIGHT / 2))
            for value, text, rect in self.chips(self.width()):
                ink = colours.muted if state.is_current else colours.faint
                if value is not None and value == self._pending:
                    box(painter, rect, colours.accent)
                    ink = colours.on_accent
                elif value == state.value and state.accepted:
                    box(painter, rect, colours.accepted_fill, colours.accepted)
                    ink = colours.text
                elif value == state.value:
                    box(painter, rect, colours.suggested_fill, colours.suggested, DASHED)
                    ink = colours.text
                elif self.in_script:
                    # Side by side without a background, Syriac words would read as a phrase.
                    box(painter, rect.adjusted(2, 0, -2, 0), colours.surface)
                    ink = colours.text
                shaped = self._shaped(text)
                x = rect.center().x() - shaped.width / 2
                shaped.paint(painter, x, rect.center().y() + zoomed(4.5), ink)
                if value in self._coloured:
                    bar = QRectF(x, rect.bottom() - zoomed(4.5), shaped.width, zoomed(3))
                    painter.fillRect(bar, label_colour(self._coloured.index(value)))

    def _select(self, value: str | None, typed: str = "") -> None:
        self._pending, self._typed = value, typed
        self.update()

    def _beginning(self, typed: str) -> list[str]:
        """The value spelled just so comes first, and none comes last."""
        found = [(v, text.casefold()) for v, text in self.state.options]
        matches = [(text != typed, not v, v) for v, text in found if text.startswith(typed)]
        return [value for *_, value in sorted(matches, key=lambda match: match[:2])]

    def _shaped(self, text: str) -> Shaped:
        return shape(text, Face(13) if self.in_script else _FACE, zoomed(240))

    def _lay_out(self, width: float) -> list[Chip]:
        state = self.state
        left, right = zoomed(LABEL_WIDTH), self.link_rect(width).left() - zoomed(4)
        options: list[tuple[str | None, str]] = list(state.options)
        if state.has_more:
            options.append((None, "all…" if state.is_current else "…"))
        wraps = state.is_current or self.always_shows_all
        if not wraps:
            options = self._shortened(options, right - left)
        chips, x, y = [], left, 0.0
        for value, text in options:
            room = self._room(text)
            if x > left and x + room > right and wraps:
                x, y = left, y + zoomed(LINE_HEIGHT - 2)
            rect = QRectF(x, y + zoomed(2), room, zoomed(LINE_HEIGHT - 4))
            chips.append(Chip(value, text, QRectF(rect.toRect())))
            x += room
        return chips

    def _shortened(
        self, options: list[tuple[str | None, str]], room: float
    ) -> list[tuple[str | None, str]]:
        """The first that fit, and always the present value."""
        if sum(self._room(text) for _, text in options) <= room:
            return options
        present = self.state.value
        room -= self._room("…") + sum(self._room(text) for v, text in options if v == present)
        kept = []
        for value, text in options:
            if value != present:
                room -= self._room(text)
            if value == present or (room >= 0 and value is not None):
                kept.append((value, text))
        return [*kept, (None, "…")]

    def _room(self, text: str) -> float:
        return self._shaped(text).width + zoomed(14)
