"""Errors in the window: a dialog for the user, and the log file for whoever fixes them."""

import faulthandler
import logging
import platform
import re
import sys
import threading
import traceback
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, qVersion
from PySide6.QtWidgets import QApplication, QWidget

from nuhara.app.jobs.threads import sender_to
from nuhara.errors import NuharaError
from nuhara.places import log_folder
from nuhara.ui.widgets import dialogs

log = logging.getLogger("nuhara")
# PySide puts this before the message of whatever is raised while a widget handles an event.
_FROM_QT = re.compile(r"^(Error calling Python override of \S+: )+")
_HEADING = "That could not be done"


def log_file() -> Path:
    return log_folder() / "nuhara.log"


def start_log() -> None:
    try:
        handler = RotatingFileHandler(log_file(), maxBytes=1 << 20, backupCount=2, encoding="utf-8")
        faulthandler.enable((log_folder() / "crashes.log").open("a"))
    except OSError as error:
        raise NuharaError(
            f"{error.filename} could not be written: {error.strerror}. Nuhara keeps its own files "
            "there. Make room, or set NUHARA_HOME to a folder that is not read-only."
        ) from error
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger().addHandler(handler)


def report_without_window() -> None:
    """Once no dialog can be shown, an uncaught error goes to the log and the terminal."""

    def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        _log_error(error)
        sys.__excepthook__(kind, error, trace)

    sys.excepthook = report


class ErrorReporter(QObject):
    """Shows one error at a time, since a fault in painting recurs with every dialog."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._showing = False
        self.error_handlers: list[Callable[[BaseException], dialogs.Dialog | None]] = []
        """Callbacks. Each may return a dialog that offers a cure for the error."""

    def catch_everything(self) -> None:
        send = sender_to(self)

        def catch(error: BaseException | None) -> None:
            if error is not None:
                # At once, since the program may end before the dialog's turn comes.
                _log_error(error)
                send(self._show, error)

        sys.excepthook = lambda kind, error, trace: catch(error)
        threading.excepthook = lambda raised: catch(raised.exc_value)

    def report(self, error: BaseException, heading: str = _HEADING) -> None:
        _log_error(error)
        self._show(error, heading)

    def _show(self, error: BaseException, heading: str = _HEADING) -> None:
        if self._showing:
            return
        expected, details = isinstance(error, NuharaError), _details(error)
        # A study runs in a window of its own. A dialog that has just closed can still count as
        # active, and would take the message with it when it is deleted.
        active = QApplication.activeModalWidget() or QApplication.activeWindow()
        while active and not active.isVisible():
            active = active.parentWidget()
        parent = active or self._window
        dialog = self._dialog_for(error)
        if dialog is None and expected:
            dialog = dialogs.message(parent, heading, details)
        elif dialog is None:
            dialog = dialogs.unexpected_error(parent, details, str(log_file()))
        self._showing = True
        dialog.destroyed.connect(self._dismissed)
        dialog.finished.connect(self._dismissed)
        dialog.finished.connect(_quit_if_last)
        dialog.open()

    def _dialog_for(self, error: BaseException) -> dialogs.Dialog | None:
        try:
            return next(filter(None, (handler(error) for handler in self.error_handlers)), None)
        except Exception as fault:
            # Reported in its turn, it would meet the same remedy again, without end.
            _log_error(fault)
            return None

    def _dismissed(self) -> None:
        self._showing = False


def _quit_if_last() -> None:
    """A dialog that opens as the window closes keeps the program alive, and Qt never ends it."""
    if not any(each.isVisible() for each in QApplication.topLevelWidgets()):
        QApplication.quit()


def _log_error(error: BaseException) -> None:
    level = logging.WARNING if isinstance(error, NuharaError) else logging.ERROR
    log.log(level, "%s", _details(error))


def _details(error: BaseException) -> str:
    if isinstance(error, NuharaError):
        return _FROM_QT.sub("", str(error))
    from importlib.metadata import version

    return (
        f"Nuhara {version('nuhara')}, Python {platform.python_version()}, Qt {qVersion()}, "
        f"{platform.platform()}\n\n{''.join(traceback.format_exception(error))}"
    )
