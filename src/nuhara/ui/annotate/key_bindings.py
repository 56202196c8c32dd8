"""The lens's keys, which work by their place on the keyboard under a Syriac layout too."""

from enum import Enum
from functools import cache

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from nuhara.ui.keyboard.physical import (
    COMMAND_MODIFIERS,
    is_command,
    is_typed_with_altgr,
    latin_key,
)

_MODIFIERS = Qt.KeyboardModifier
_SAME_KEYS = {Qt.Key.Key_Enter: Qt.Key.Key_Return, Qt.Key.Key_Backtab: Qt.Key.Key_Tab}
CORRECT_VOWELS = "Shift+F7"
EXPAND_WORD = "Ctrl+Shift+E"


class Command(Enum):
    """Each has its keys and its meaning."""

    ACCEPT_RUN = "Return", "Accept the shaded words. After the last word, commit the sentence"
    ACCEPT_WORD = "Ctrl+Return", "Accept the word"
    STEP = "Space", "Accept the word, unless you are typing"
    COMMIT = "Ctrl+Alt+Return", "Commit the sentence"
    NEXT_FIELD = "Tab", "Accept the field and go to the next"
    PREVIOUS_FIELD = "Shift+Tab", "Accept the field and go back"
    FIELD_BELOW = "Down", "Next field, or next completion"
    FIELD_ABOVE = "Up", "Previous field, or previous completion"
    WORD_LEFT = "Ctrl+Left", "Go to the word on the left"
    WORD_RIGHT = "Ctrl+Right", "Go to the word on the right"
    NEXT_SENTENCE = "PgDown; Ctrl+Down", "Next sentence"
    PREVIOUS_SENTENCE = "PgUp; Ctrl+Up", "Previous sentence"
    NEXT_DOUBT = "F8; Ctrl+D", "Go to the next doubtful word"
    UNFOLD = "0; Alt+0", "Show or fold the unlikely analyses"
    TAKE_LINK = "Ctrl+L", "Accept the new suggestion that is shown as a link"
    MORE = "Ctrl+T", "Show every field and every value"
    RESET = "Ctrl+R", "Reset the word to its first suggestion"
    PAUSE = "Ctrl+P", "Pause or resume"
    MENU = "Menu; Shift+F10; Ctrl+Shift+Return", "Open the menu for this word"

    def __init__(self, keys: str, meaning: str) -> None:
        self.keys, self.meaning = keys, meaning

    @property
    def hint(self) -> str:
        return key_name(self.keys)


def key_name(keys: str) -> str:
    """The first of the keys, as this platform writes it."""
    native = QKeySequence.listFromString(keys)[0].toString(QKeySequence.SequenceFormat.NativeText)
    return native.replace("Return", "Enter")


def chord(event: QKeyEvent) -> int:
    key, held = latin_key(event), event.modifiers() & (COMMAND_MODIFIERS | _MODIFIERS.ShiftModifier)
    if key == Qt.Key.Key_Backtab:
        held |= _MODIFIERS.ShiftModifier
    return QKeyCombination(held, _SAME_KEYS.get(key, key)).toCombined()


@cache
def chords(keys: str) -> frozenset[int]:
    """`keys` names one or more, separated by "; "."""
    sequences = QKeySequence.listFromString(keys) if keys else []
    return frozenset(each[0].toCombined() for each in sequences)  # type: ignore[index]


def command_of(pressed: int) -> Command | None:
    return next((command for command in Command if pressed in chords(command.keys)), None)


def rank_of(event: QKeyEvent, *, is_typing: bool) -> int | None:
    """The ranked analysis that a digit takes, from 0. While typing, only Alt+digit does."""
    held, rank = event.modifiers() & COMMAND_MODIFIERS, event.key() - Qt.Key.Key_1
    is_meant = held == _MODIFIERS.AltModifier or not (held or is_typing)
    return rank if is_meant and 0 <= rank < 9 and not is_typed_with_altgr(event) else None


def typed_letter(event: QKeyEvent) -> str:
    """What a key types, or under a layout of another script, the Latin letter in its place."""
    if is_command(event):
        return ""
    key = latin_key(event)
    text = event.text() if key == event.key() or is_typed_with_altgr(event) else chr(key).lower()
    return text if text.isprintable() else ""
