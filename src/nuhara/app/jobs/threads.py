"""Work that mostly waits, such as a query, done beside the window's thread."""

import atexit
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeAlias, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

T = TypeVar("T")
Callback: TypeAlias = Callable[[Any], object]


class _Dispatcher(QObject):
    """One for the whole program, since Qt crashes if a sender is deleted while a thread emits."""

    _arrived = Signal(object, object, object)

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._is_shut_down = False
        self._arrived.connect(self._dispatch, Qt.ConnectionType.QueuedConnection)
        # Runs before PySide's own handler, which deletes every object while threads still run.
        atexit.register(self._shut_down)

    def send(self, owner: QObject, callback: Callback, outcome: object) -> None:
        with self._lock:
            if not self._is_shut_down:
                # In a list, so that Qt never touches an owner that has been deleted.
                self._arrived.emit([owner], callback, outcome)

    def _shut_down(self) -> None:
        with self._lock:
            self._is_shut_down = True

    def _dispatch(self, owner: list[QObject], callback: Callback, outcome: object) -> None:
        if isValid(owner[0]):
            callback(outcome)


@cache
def _dispatcher() -> _Dispatcher:
    return _Dispatcher()


def report_unhandled(error: Exception) -> None:
    sys.excepthook(type(error), error, error.__traceback__)


def sender_to(owner: QObject) -> Callable[[Callback, object], None]:
    """Gives any thread a way to have `callback(outcome)` run on this one, while the owner lives."""
    return partial(_dispatcher().send, owner)


def in_thread(
    owner: QObject,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Callable[[Exception], object] = report_unhandled,
) -> None:
    """The outcome arrives on the owner's thread, unless the owner is gone by then."""
    send = sender_to(owner)

    def run() -> None:
        try:
            send(done, work())
        except Exception as error:
            send(failed, error)

    threading.Thread(target=run, daemon=True).start()
