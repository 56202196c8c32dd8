"""Loading pyqtgraph in parts, so that the window answers in between.

Another thread cannot do it: PySide makes each class at its first use, and not safely on two.
"""

from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets


def _parts() -> Iterator[bool]:
    # pyqtgraph asks for every class of these, which is nearly half of its time.
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
        yield True
    import_module("pyqtgraph")
    yield True


_remaining = _parts()


def import_next_part() -> bool:
    """False once there is none left."""
    return next(_remaining, False)
