import gc
import threading
import weakref

import shiboken6
from PySide6.QtCore import QObject, QTimer

from nuhara.app.jobs.threads import in_thread
from nuhara.app.shell.garbage_collection import GarbageCollector


def test_qt_objects_in_a_cycle_die_on_the_windows_thread(qtbot, shell):
    died_on = []

    def allocate():
        return [[] for _ in range(2 * gc.get_threshold()[0])]

    timer = QTimer()
    timer.cycle = timer
    weakref.finalize(timer, lambda: died_on.append(threading.current_thread()))
    del timer
    kept = []
    in_thread(shell, allocate, kept.append)
    qtbot.waitUntil(lambda: bool(died_on))
    assert died_on == [threading.main_thread()]


def test_automatic_collection_returns_with_the_window_gone(qtbot):
    parent = QObject()
    GarbageCollector(parent)
    assert not gc.isenabled()
    shiboken6.delete(parent)
    assert gc.isenabled()
