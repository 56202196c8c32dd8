"""The keyboard drawn on the screen."""

import unicodedata

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRawFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from nuhara.morph.script import SEYAME
from nuhara.ui.keyboard.layouts import LAYOUTS, ROWS, SHIFTED, chosen_layout
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import styled, theme

_KEY_WIDTH, _KEY_HEIGHT, _GAP = 42, 44, 3
_MARK_PIXELS, _RING = 38, 5
# Seyame, the Western vowels, the Eastern vowels, then qushshaya and rukkakha.
_COMMON_MARKS = (
    f"{SEYAME}\u0730\u0733\u0736\u073a\u073d\u0732\u0735\u0738\u0739\u073c\u073f\u0741\u0742"
)
_NAMES = {SEYAME: "Seyame", "\u0307": "Dot above", "\u0323": "Dot below"}


class Key(QAbstractButton):
    """One character, with the Latin key that also types it in the corner."""

    def __init__(self, width: int = _KEY_WIDTH) -> None:
        super().__init__()
        self.character = ""
        self._latin = ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedSize(width, _KEY_HEIGHT)

    def assign(self, character: str, latin: str) -> None:
        self.character, self._latin = character, latin
        name = unicodedata.name(character).removeprefix("SYRIAC ").removeprefix("LETTER ")
        self.setAccessibleName(_NAMES.get(character, name.capitalize()))
        self.setToolTip(self.accessibleName())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, zoom = theme().colours, fonts().zoom
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        face = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setPen(colours.border)
        painter.setBrush(
            colours.selection if self.isDown() or self.underMouse() else colours.window
        )
        painter.drawRoundedRect(face, 6, 6)
        painter.setPen(colours.muted)
        painter.setFont(fonts().latin(7.5 / zoom))
        painter.drawText(face.adjusted(4, 1, 0, 0), self._latin)
        painter.setFont(fonts().syriac(19 / zoom))
        face.adjust(5, 4, 0, 0)
        if unicodedata.combining(self.character):
            self._draw_mark(painter, face.center())
        else:
            painter.setPen(colours.text)
            painter.drawText(face, Qt.AlignmentFlag.AlignCenter, self.character)

    def _draw_mark(self, painter: QPainter, centre: QPointF) -> None:
        """Enlarged, over or under a ring. The fonts place no mark on their dotted circle."""
        font = QRawFont.fromFont(fonts().syriac())
        font.setPixelSize(_MARK_PIXELS)
        shape = font.pathForGlyph(font.glyphIndexesForString(self.character)[0])
        box = shape.boundingRect()
        side = 1 if box.center().y() > 0 else -1
        ring = centre - QPointF(0, side * _RING)
        if box.height() > 4 * _RING:  # a mark in two parts, above and below
            shape.translate(centre - box.center())
            ring = centre
        else:
            shape.translate(ring + QPointF(0, side * (_RING + 3 + box.height() / 2)) - box.center())
        painter.setPen(QPen(theme().colours.faint, 1, Qt.PenStyle.DotLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(ring, _RING, _RING)
        painter.fillPath(shape, theme().colours.text)


class SyriacKeyboard(QFrame):
    """It never takes the focus, which stays in the field that is being typed into."""

    typed = Signal(str)
    erased = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        styled(self, "card")
        self.setAccessibleName("Syriac keyboard")
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self._keys = {latin: self._key() for latin in "".join(ROWS)}
        self._shift = _switch("Shift")
        self._shift.toggled.connect(self._relabel)
        self._layouts = QButtonGroup(self)
        rows = QVBoxLayout(self)
        rows.setContentsMargins(8, 8, 8, 8)
        rows.setSpacing(_GAP)
        rows.addLayout(self._row_of_marks())
        rows.addSpacing(4)
        for depth, row in enumerate(ROWS):
            line = QHBoxLayout()
            line.addSpacing(depth * _KEY_WIDTH // 2)
            for latin in row:
                line.addWidget(self._keys[latin])
            line.addStretch()
            rows.addLayout(line)
        rows.addLayout(self._row_of_controls())
        self._relabel()
        chosen_layout().changed.connect(self._relabel)

    def key_for(self, character: str) -> Key:
        return next(key for key in self.findChildren(Key) if key.character == character)

    def _key(self, width: int = _KEY_WIDTH) -> Key:
        key = Key(width)
        key.clicked.connect(self._type)
        return key

    def _row_of_marks(self) -> QHBoxLayout:
        latin_keys = {character: key for key, character in LAYOUTS["Phonetic"].items()}
        width = (_KEY_WIDTH + _GAP) * len(ROWS[0]) // len(_COMMON_MARKS) - _GAP
        line = QHBoxLayout()
        for mark in _COMMON_MARKS:
            key = self._key(width)
            key.assign(mark, latin_keys[mark])
            line.addWidget(key)
        return line

    def _row_of_controls(self) -> QHBoxLayout:
        line = QHBoxLayout()
        line.addWidget(self._shift)
        line.addStretch()
        for number, name in enumerate(LAYOUTS):
            choice = _switch(name)
            choice.clicked.connect(lambda _=False, name=name: chosen_layout().choose(name))
            self._layouts.addButton(choice, number)
            line.addWidget(choice)
        line.addStretch()
        for text, character in (("Hyphen", "-"), ("Space", " ")):
            key = _switch(text, stays_down=False)
            key.setProperty("character", character)
            key.clicked.connect(self._type)
            line.addWidget(key)
        erase = _switch("Backspace", stays_down=False)
        erase.setAutoRepeat(True)
        erase.clicked.connect(self.erased)
        line.addWidget(erase)
        return line

    def _type(self) -> None:
        key = self.sender()
        self.typed.emit(key.character if isinstance(key, Key) else key.property("character"))
        self._shift.setChecked(False)

    def _relabel(self) -> None:
        name = chosen_layout().name
        for latin, key in self._keys.items():
            pressed = SHIFTED[latin] if self._shift.isChecked() else latin
            key.assign(LAYOUTS[name][pressed], pressed)
        self._layouts.button(list(LAYOUTS).index(name)).setChecked(True)


def _switch(text: str, *, stays_down: bool = True) -> QToolButton:
    switch = QToolButton()
    switch.setText(text)
    switch.setCheckable(stays_down)
    switch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return switch
