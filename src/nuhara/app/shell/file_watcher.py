"""Noticing what other programs do to an open file, and telling the user."""

import json
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.file.open_file import OpenFile
from nuhara.corpus.store.file.project_file import recovered_files
from nuhara.ui.settings import remembered, settings
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import message

RECOVERY_HEADING = "Nuhara has kept your earlier work"
_EVERY_MILLISECONDS = 1000
_OFFERED_KEY, _OFFERED = "projects/recovered", 100


class FileWatcher(QObject):
    renamed = Signal()
    fell_behind = Signal()
    """The file has work from elsewhere, which must be merged."""

    def __init__(self, shell: Shell, file: OpenFile, parent: QObject) -> None:
        super().__init__(parent)
        self._shell, self._file, self._path = shell, file, file.path
        self._has_reported_failure = False
        self.warning = label("Not saved to the file", "error")
        self.warning.hide()
        shell.window.statusBar().addPermanentWidget(self.warning)
        self.destroyed.connect(self.warning.deleteLater)
        self.timer = QTimer(self, interval=_EVERY_MILLISECONDS)
        self.timer.timeout.connect(self.poll)
        self.timer.start()

    def poll(self) -> None:
        shell, file = self._shell, self._file
        if file.is_released:
            return
        # A child process saves what it writes by itself.
        if file.autosave.is_idle and not shell.tasks.is_busy:
            file.autosave.request()
        if file.path != self._path:
            self._path = file.path
            mark_offered(file.path)
            self.renamed.emit()
        # The main window is hidden while a participant works.
        if shell.window.isVisible():
            self._show_failure()
            for notice in file.take_notices():
                shell.window.banner.add(notice)
        if file.is_behind:
            self.fell_behind.emit()

    def _show_failure(self) -> None:
        failure = self._file.autosave.failure
        self.warning.setVisible(failure is not None)
        self.warning.setToolTip(str(failure or ""))
        if failure and not self._has_reported_failure:
            self._shell.window.banner.add(str(failure))
        self._has_reported_failure = failure is not None


def new_recovered_files(path: Path) -> Iterator[Path]:
    """Files of work from before a crash that the user has not yet answered for."""
    return (each for each in recovered_files(path.resolve()) if str(each) not in _offered())


def report_recovered_files(parent: QWidget, path: Path) -> None:
    """For studies and packets, which cannot be merged."""
    for recovered in new_recovered_files(path):
        message(parent, RECOVERY_HEADING, recovery_message(path, recovered)).open()
        mark_offered(recovered)


def mark_offered(recovered: Path) -> None:
    settings().setValue(_OFFERED_KEY, json.dumps([*_offered(), str(recovered)][-_OFFERED:]))


def recovery_message(path: Path, recovered: Path) -> str:
    return (
        f"{path.name} was replaced by another file after Nuhara last had it open. It has been "
        f"opened as it is now. The work from before that is in {recovered}."
    )


def _offered() -> list[str]:
    offered: list[str] = json.loads(remembered(_OFFERED_KEY, "[]"))
    return offered
