"""Keys by their place on the keyboard, and which are commands, whatever the layout."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from nuhara.ui.keyboard.layouts import LAYOUTS, ROWS, SHIFTED

_MODIFIERS = Qt.KeyboardModifier
COMMAND_MODIFIERS = _MODIFIERS.ControlModifier | _MODIFIERS.AltModifier | _MODIFIERS.MetaModifier
_LAST_LATIN = 0xFF
_FIRST_SPECIAL = Qt.Key.Key_Escape

if sys.platform == "darwin":
    _BY_CODE = dict(enumerate("asdfhgzxcv\0bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm."))
else:
    # X11 and Wayland count from eight above the PC's scan codes.
    _BY_CODE = {
        first + offset + (0 if sys.platform == "win32" else 8): key
        for first, row in zip((16, 30, 44), ROWS, strict=True)
        for offset, key in enumerate(row)
    }


def physical_key(event: QKeyEvent) -> str:
    """What a US keyboard prints on that key of the letter rows, or "" for any other key."""
    if sys.platform == "darwin":
        # Code 0 is the key A, and also what an event without a keyboard has.
        return _BY_CODE.get(event.nativeVirtualKey(), "") if event.nativeModifiers() else ""
    return _BY_CODE.get(event.nativeScanCode(), "")


def latin_key(event: QKeyEvent) -> Qt.Key:
    """The event's key, or the Latin key in its place if the layout is of another script."""
    place = physical_key(event)
    if place and event.key() < _FIRST_SPECIAL:
        # The standard layout has brackets and the full stop on Z, X and M.
        is_moved = event.key() == ord(LAYOUTS["Standard"][place])
        if is_moved or event.key() > _LAST_LATIN:
            return Qt.Key(ord(place.upper()))
    return Qt.Key(event.key())


def is_typed_with_altgr(event: QKeyEvent) -> bool:
    """As a German keyboard types `]`. Windows reports AltGr as Ctrl+Alt, and a Mac has Option."""
    held, text = event.modifiers() & COMMAND_MODIFIERS, event.text()
    # A real Ctrl+Alt+A can come with its letter.
    if not (text.strip() and text.isprintable()) or (text.isascii() and text.isalnum()):
        return False
    if sys.platform == "darwin":
        # Option types a sign on every digit. Unless Syriac needs it, it chooses an analysis.
        is_digit = Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9
        is_needed = text in SHIFTED or text in SHIFTED.values()
        return held == _MODIFIERS.AltModifier and (is_needed or not is_digit)
    if sys.platform == "win32":
        return held == _MODIFIERS.ControlModifier | _MODIFIERS.AltModifier
    return not held and bool(event.modifiers() & _MODIFIERS.GroupSwitchModifier)


def is_command(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & COMMAND_MODIFIERS) and not is_typed_with_altgr(event)
