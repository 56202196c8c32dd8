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
Receiver: TypeAlias = Callable[[Any], object]


class _Courier(QObject):
    """One for the whole program, since Qt crashes if a sender is deleted while a thread emits."""

    _arrived = Signal(object, object, object)

    def __init__(self) -> None:
        super().__init__()
        self._emitting = threading.Lock()
        self._is_retired = False
        self._arrived.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)
        # Runs before PySide's own handler, which deletes every object while threads still run.
        atexit.register(self._retire)

    def send(self, owner: QObject, receiver: Receiver, outcome: object) -> None:
        with self._emitting:
            if not self._is_retired:
                # In a list, so that Qt never touches an owner that has been deleted.
                self._arrived.emit([owner], receiver, outcome)

    def _retire(self) -> None:
        with self._emitting:
            self._is_retired = True

    def _hand_over(self, owner: list[QObject], receiver: Receiver, outcome: object) -> None:
        if isValid(owner[0]):
            receiver(outcome)


@cache
def _courier() -> _Courier:
    return _Courier()


def report_unhandled(error: Exception) -> None:
    sys.excepthook(type(error), error, error.__traceback__)


def sender_to(owner: QObject) -> Callable[[Receiver, object], None]:
    """Gives any thread a way to have `receiver(outcome)` run on this one, while the owner lives."""
    return partial(_courier().send, owner)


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
