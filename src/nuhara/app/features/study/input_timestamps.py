"""When a key or a button was really pressed, however long the program took to come to it."""

from collections import deque

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QInputEvent, QWindow

from nuhara.study.session.progress import ObservedLog

_MILLISECOND = 1_000_000
_LONGEST_DELAY = 2000 * _MILLISECOND
_REMEMBERED = 64
_TYPES = QEvent.Type
_INPUTS = {
    *(_TYPES.KeyPress, _TYPES.KeyRelease, _TYPES.MouseMove),
    *(_TYPES.MouseButtonPress, _TYPES.MouseButtonRelease, _TYPES.MouseButtonDblClick),
}


class InputTimestamps(QObject):
    """The window system stamps input by a clock of its own. Among recent events, the one that
    arrived soonest shows how that clock stands to the log's."""

    def __init__(self, window: QWindow, log: ObservedLog) -> None:
        super().__init__(window)
        self._log = log
        self._offsets: deque[int] = deque(maxlen=_REMEMBERED)
        self._handled = QTimer(self, singleShot=True, interval=0)
        self._handled.timeout.connect(self._forget)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUTS and isinstance(event, QInputEvent) and event.timestamp():
            stamp = event.timestamp() * _MILLISECOND
            offset = self._log.clock() - stamp
            # The two clocks part when the machine sleeps, or when the stamps wrap around.
            if offset - min(self._offsets, default=offset) > _LONGEST_DELAY:
                self._offsets.clear()
            self._offsets.append(offset)
            self._log.input_at = stamp + min(self._offsets)
            self._handled.start()
        return False

    def _forget(self) -> None:
        self._log.input_at = None
