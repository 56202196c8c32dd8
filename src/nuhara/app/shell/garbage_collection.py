"""Garbage collection on the window's thread alone.

Python collects on whichever thread happens to allocate, and Qt crashes when a timer or a plot is
destroyed on another thread than its own.
"""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

from nuhara.corpus.store.analyses import BULK_CACHES
from nuhara.morph.script import consonants

_MILLISECONDS = 500
_GROWTH_BETWEEN_FULL_COLLECTIONS = 1.25
_MOST_CACHED = 1500
"""Bulk work gains from far more, but here they would only grow with every sentence."""


class GarbageCollector(QTimer):
    """Takes the place of automatic collection for as long as its parent lives."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_MILLISECONDS)
        self._blocks = sys.getallocatedblocks()
        self.timeout.connect(self._collect)
        self.trim_timer = QTimer(self, singleShot=True, interval=2 * _MILLISECONDS)
        """Start it when something large has been freed."""
        self.trim_timer.timeout.connect(_trim_heap)
        self.destroyed.connect(lambda: gc.enable())
        gc.disable()
        self.start()

    def _collect(self) -> None:
        if gc.get_count()[0] < gc.get_threshold()[0]:
            return
        for cached in (*BULK_CACHES, consonants):
            if cached.cache_info().currsize > _MOST_CACHED:
                cached.cache_clear()
        gc.collect(1)
        # A full collection takes long enough to be felt.
        if sys.getallocatedblocks() > self._blocks * _GROWTH_BETWEEN_FULL_COLLECTIONS:
            gc.collect()
            self._blocks = sys.getallocatedblocks()


def _trim_heap() -> None:
    """glibc keeps what is freed, which after a few retrainings is as much again as is in use."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
