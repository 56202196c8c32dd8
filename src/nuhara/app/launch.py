"""Starting the window."""

import gc
import importlib
import pkgutil
import signal
import sys

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from nuhara.app import features
from nuhara.app.shell.error_reporting import report_without_window, start_log
from nuhara.app.shell.garbage_collection import GarbageCollector
from nuhara.app.shell.shell import Shell
from nuhara.app.shell.view_preloader import ViewPreloader
from nuhara.ui.theme.theme import theme
from nuhara.ui.window.main_window import MainWindow

_THREAD_TURN_SECONDS = 0.001


class _Application(QApplication):
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not on the command line."""
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([event.file()])
        return super().event(event)


def open_window(project: str | None) -> int:
    app = _Application(sys.argv[:1])
    app.setApplicationName("Nuhara")
    app.setDesktopFileName("nuhara")
    # Every gesture is on disk already, so Ctrl+C in the terminal can simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The window's thread asks for the interpreter many times in one repaint.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    start_log()
    try:
        shell = start(project, catch_errors=True)
        app.file_opened.connect(shell.window.files_dropped)
        ViewPreloader(shell)
        # What was loaded so far lives to the end, and would only slow each collection.
        gc.freeze()
        status = app.exec()
        shell.close()
    finally:
        report_without_window()
    return status


def start(project: str | None, *, catch_errors: bool = False) -> Shell:
    """Show a window with every feature, on that project or else the last one."""
    theme()
    shell = Shell(MainWindow())
    shell.analyzers.changed.connect(GarbageCollector(shell).trim_timer.start)
    if catch_errors:
        shell.reporter.catch_everything()
    _install_features(shell)
    shell.window.show()
    shell.started.emit(project)
    return shell


def _install_features(shell: Shell) -> None:
    modules = [
        importlib.import_module(f"{features.__name__}.{each.name}.install")
        for each in pkgutil.iter_modules(features.__path__)
    ]
    menus = shell.window.menus.values()
    for module in sorted(modules, key=lambda each: (getattr(each, "ORDER", 0), each.__name__)):
        for menu in menus:
            menu.addSeparator()
        module.install(shell)
    for menu in menus:
        menu.menuAction().setVisible(any(not each.isSeparator() for each in menu.actions()))
