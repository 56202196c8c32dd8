"""Keys and clicks anywhere in the lens: each is logged, and the lens's own keys are taken."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from nuhara.app.features.annotate.controller import Controller
from nuhara.corpus.events import Kind
from nuhara.corpus.worksheet import LENGTH
from nuhara.ui.annotate.key_bindings import (
    Command,
    chord,
    chords,
    command_of,
    rank_of,
    typed_letter,
)
from nuhara.ui.annotate.text_row import TextRow
from nuhara.ui.keyboard import SyriacLineEdit

_MODIFIER_KEYS = {Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta}
_REPEATING = {Command.WORD_LEFT, Command.WORD_RIGHT, Command.FIELD_ABOVE, Command.FIELD_BELOW}
"""These only move, so holding their keys does no harm."""
_UNDO_KEYS = chords("Ctrl+Z; Ctrl+Y; Ctrl+Shift+Z")
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class InputFilter(QObject):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        lens = controller.lens
        self._names: dict[QObject, str] = {
            lens.context.viewport(): "text",
            lens.ranked: "ranked",
            lens.resume: "resume",
            lens.form.completions: "completions",
            **{button: command.name.lower() for command, button in lens.buttons.items()},
            **{row: name for name, row in lens.form.rows.items()},
        }
        for row in lens.form.rows.values():
            if isinstance(row, TextRow):
                # The field's icon is a button of its own.
                for part in (row.edit, *row.edit.findChildren(QToolButton)):
                    self._names[part] = row.name
                if isinstance(row.edit, SyriacLineEdit):
                    row.edit.keyboard_toggled.connect(self._watch_keyboard)
        for widget in self._names:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride:
                return self._override_shortcut(watched, event)
            if event.type() == QEvent.Type.KeyPress and _has_focus(watched):
                return self._press(watched, event)
        elif isinstance(event, QMouseEvent) and event.type() in _PRESSES:
            target = self._names.get(watched, "keyboard")
            self._controller.log_input(Kind.CLICK, target=target, button=event.button().name)
            if isinstance(watched, QLineEdit) or isinstance(watched.parent(), QLineEdit):
                self._controller.enter_row(target)
        return False

    def _override_shortcut(self, watched: QObject, event: QKeyEvent) -> bool:
        if self._action_for(watched, event):
            event.accept()
            return True
        # Undo is the project's, unless there is typing to take back.
        return chord(event) in _UNDO_KEYS and not self._is_pending()

    def _press(self, watched: QObject, event: QKeyEvent) -> bool:
        controller = self._controller
        if event.key() not in _MODIFIER_KEYS and not event.isAutoRepeat():
            name = QKeySequence(QKeyCombination.fromCombined(chord(event))).toString()
            controller.log_input(Kind.KEY, key=name)
        if act := self._action_for(watched, event):
            if not event.isAutoRepeat() or command_of(chord(event)) in _REPEATING:
                act()
            return True
        if self._names.get(watched) == LENGTH and (letter := typed_letter(event)):
            controller.type_label(letter)
            return True
        return False

    def _action_for(self, watched: QObject, event: QKeyEvent) -> Callable[[], object] | None:
        controller, pressed = self._controller, chord(event)
        command = command_of(pressed)
        if watched is controller.lens.resume:
            resumes = command in (Command.PAUSE, Command.ACCEPT_RUN, Command.STEP)
            return partial(controller.perform, Command.PAUSE) if resumes else None
        # No Syriac value begins with a space or a digit, so there they stay the lens's keys.
        is_free_text = isinstance(watched, QLineEdit) and not isinstance(watched, SyriacLineEdit)
        is_typing = is_free_text or self._is_pending()
        if command is Command.STEP and (is_typing or not controller.options.interlinear):
            return None
        if command is Command.UNFOLD and is_typing and typed_letter(event):
            return None
        if command:
            return partial(controller.perform, command)
        if controller.options.ranked and (rank := rank_of(event, is_typing=is_typing)) is not None:
            return partial(controller.take_reading, rank)
        return next(
            (each.run for each in controller.word_menu if pressed in chords(each.keys)), None
        )

    def _is_pending(self) -> bool:
        row = self._controller.lens.form.current
        return row is not None and row.pending is not None

    def _watch_keyboard(self, is_open: bool) -> None:
        self._controller.log_input(Kind.KEYBOARD_TOGGLED, open=is_open)
        edit = self.sender()
        if isinstance(edit, SyriacLineEdit) and edit.keyboard is not None:
            for widget in (edit.keyboard, *edit.keyboard.findChildren(QWidget)):
                widget.installEventFilter(self)


def _has_focus(watched: QObject) -> bool:
    """A key that a text field ignores comes a second time, to its row."""
    return not isinstance(watched, TextRow)
