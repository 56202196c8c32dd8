"""Logs when a sentence can really be seen: painted, in an active window, with recent input."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from nuhara.corpus.editor import Editor
from nuhara.corpus.events import HEARTBEAT_SECONDS, IDLE_SECONDS, Kind
from nuhara.corpus.worksheet import Worksheet
from nuhara.errors import NuharaError

# Qt sends these to a window's children too, which it does not do with `ActivationChange`.
_VISIBILITY_EVENTS = {
    *(QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate),
    *(QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.EnabledChange),
}


class ActivityLog(QObject):
    shown = Signal(object)
    """The sentence's head."""

    def __init__(self, editor: Editor, view: QWidget) -> None:
        super().__init__(view)
        self._editor, self._view = editor, view
        self._sheet: Worksheet | None = None
        self._is_away = False
        self._beats_without_input = 0
        self.heartbeat = QTimer(self, interval=HEARTBEAT_SECONDS * 1000)
        self.heartbeat.timeout.connect(self._beat)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _VISIBILITY_EVENTS:
            self._follow_window()
        return False

    def note_paint(self, sheet: Worksheet) -> None:
        if sheet.is_shown:
            return
        sheet.shown()
        if sheet.is_shown:
            self._sheet, self._is_away = sheet, False
            self._follow_window()
            self.heartbeat.start()
            # Not within the paint, since a host may do anything in its slot.
            QTimer.singleShot(0, self, partial(self._announce, sheet))

    def note_input(self) -> None:
        self._beats_without_input = 0
        self._editor.events.release()

    def flush(self) -> None:
        """Not while the view is disabled, as it is when long work has the project's write lock."""
        if self._view.isEnabled():
            # The events stay pending, and the next gesture reports what is wrong.
            with suppress(NuharaError):
                self._editor.flush()

    def _follow_window(self) -> None:
        view = self._view
        is_usable = view.isActiveWindow() and view.isEnabled() and not view.window().isMinimized()
        if self._is_away == is_usable:
            self._is_away = not is_usable
            self._log(Kind.WINDOW_ENTERED if is_usable else Kind.WINDOW_LEFT)
            if is_usable:
                self.note_input()
            else:
                self._hold_if_unattended()

    def _announce(self, sheet: Worksheet) -> None:
        # A trial that a crash cuts short must be known to have begun.
        if sheet.options.permanent_commits and sheet.is_shown:
            self.flush()
        self.shown.emit(sheet.head)

    def _beat(self) -> None:
        if self._sheet and self._sheet.is_shown:
            self._beats_without_input += 1
            self._hold_if_unattended()
            self._log(Kind.HEARTBEAT)
            self.flush()

    def _hold_if_unattended(self) -> None:
        """Each write saves the project's file, which may be synchronised with other computers.
        A study goes on writing, so that a crash costs a trial's columns one heartbeat at most."""
        sheet = self._sheet
        if sheet is None or not sheet.is_shown or sheet.options.permanent_commits:
            return
        is_idle = self._beats_without_input * HEARTBEAT_SECONDS > IDLE_SECONDS
        if self._is_away or is_idle or sheet.is_paused:
            self._editor.events.hold()

    def _log(self, kind: Kind) -> None:
        if self._sheet and self._sheet.is_shown:
            self._sheet.log(kind, self._sheet.row)
