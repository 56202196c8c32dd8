"""A field for Syriac, which any keyboard can fill."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from nuhara.ui.keyboard.board import SyriacKeyboard
from nuhara.ui.keyboard.layouts import LAYOUTS, SHIFTED, chosen_layout, to_syriac
from nuhara.ui.keyboard.physical import is_command, is_typed_with_altgr, physical_key
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.icons import icon
from nuhara.ui.theme.theme import theme

_PLAIN = Qt.KeyboardModifier.NoModifier
_MARGIN = 4
_ICON_ROOM, _CURSOR_ROOM = 34, 14
_NOT_A_MOVE = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class SyriacLineEdit(QLineEdit):
    """Latin keys type Syriac. Esc or the icon shows a keyboard."""

    keyboard_toggled = Signal(bool)

    def __init__(self, parent: QWidget | None = None, *, points: float = 16) -> None:
        super().__init__(parent)
        self._points = points
        self.keyboard: SyriacKeyboard | None = None
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        self.setCursorMoveStyle(Qt.CursorMoveStyle.VisualMoveStyle)
        action = self.addAction(icon("keyboard"), QLineEdit.ActionPosition.TrailingPosition)
        action.setText("Syriac keyboard (Esc)")
        action.triggered.connect(self.toggle_keyboard)
        self._follow_fonts()
        fonts().changed.connect(self._follow_fonts)

    def toggle_keyboard(self) -> None:
        if self.keyboard is not None:
            self._close_keyboard()
            return
        self.setFocus()
        # A child of the window, since a window of its own would take the focus away.
        self.keyboard = SyriacKeyboard(self.window())
        self.keyboard.typed.connect(self._type)
        self.keyboard.erased.connect(self._erase)
        self.destroyed.connect(self.keyboard.deleteLater)
        self._place(self.keyboard)
        self.keyboard.show()
        self.keyboard_toggled.emit(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.toggle_keyboard()
        elif not is_command(event) and (text := _converted(event)):
            self._type(text)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """At the size that Syriac needs, an English hint would dwarf the labels around it."""
        super().paintEvent(event)
        if self.placeholderText() and not self.text():
            room = self.rect().adjusted(_ICON_ROOM, 0, -_CURSOR_ROOM, 0)
            with QPainter(self) as painter:
                painter.setFont(QApplication.font())
                painter.setPen(theme().colours.faint)
                painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
                hint = painter.fontMetrics().elidedText(
                    self.placeholderText(), Qt.TextElideMode.ElideRight, room.width()
                )
                painter.drawText(room, self.alignment() | Qt.AlignmentFlag.AlignVCenter, hint)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in _NOT_A_MOVE:
            self._close_keyboard()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._close_keyboard()
        super().hideEvent(event)

    def _type(self, text: str) -> None:
        # As a key press, so that it counts as the user's editing.
        super().keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, 0, _PLAIN, text))

    def _erase(self) -> None:
        super().keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Backspace, _PLAIN))

    def _close_keyboard(self) -> None:
        if self.keyboard is not None:
            keyboard, self.keyboard = self.keyboard, None
            keyboard.hide()
            keyboard.deleteLater()
            self.keyboard_toggled.emit(False)

    def _place(self, keyboard: QWidget) -> None:
        """Under the field, or over it where the window has no room below."""
        keyboard.adjustSize()
        window = self.window()
        corner = self.mapTo(window, QPoint(self.width(), 0))
        x = max(_MARGIN, corner.x() - keyboard.width())
        y = corner.y() + self.height() + _MARGIN
        above = corner.y() - keyboard.height() - _MARGIN
        if y + keyboard.height() > window.height() and above >= 0:
            y = above
        keyboard.move(x, y)

    def _follow_fonts(self) -> None:
        self.setFont(fonts().syriac(self._points))


def _converted(event: QKeyEvent) -> str:
    """The Syriac for a Latin key, or "" for any other key."""
    key = event.text()
    if key not in LAYOUTS[chosen_layout().name]:
        return ""
    shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    place = "" if is_typed_with_altgr(event) else physical_key(event)
    # A system's Syriac layout types these itself, from keys other than the US ones.
    if key in ".[]:" and place in SHIFTED and key != (SHIFTED[place] if shifted else place):
        return ""
    # Caps Lock must not turn letters into vowels.
    return to_syriac(key if shifted or event.nativeScanCode() == 0 else key.lower())
