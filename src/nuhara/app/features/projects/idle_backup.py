"""Saving and backing up while the user is idle, and when the project closes."""

from PySide6.QtCore import QObject, QTimer

from nuhara.app.shell.error_reporting import log
from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.backups import back_up, backup_is_due
from nuhara.errors import NuharaError

_IDLE_MILLISECONDS = 3000


class IdleBackup(QObject):
    """Saves the bookmark and the latest events, and makes backups."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._backup_wanted = self._has_changed = False
        self.timer = QTimer(self, interval=_IDLE_MILLISECONDS)
        self.timer.timeout.connect(self._when_idle)
        shell.project_opened.connect(self._restart_timer)
        shell.data_changed.connect(self._note_change)
        shell.project_closing.connect(self._when_closing)

    def _note_change(self) -> None:
        self._has_changed = True
        self._restart_timer()

    def _when_closing(self) -> None:
        self.timer.stop()
        has_changed, self._has_changed = self._has_changed, False
        shell = self._shell
        # A large project would keep its user waiting, and has its hourly backups.
        if has_changed and shell.store.file and not shell.store.file.is_large:
            try:
                if shell.project.has_texts:
                    back_up(shell.store)
            except NuharaError as error:
                self._no_backup(error)

    def _restart_timer(self) -> None:
        self._backup_wanted = True
        self.timer.start()

    def _when_idle(self) -> None:
        shell = self._shell
        if shell.edits_blocked or not shell.has_project:
            return
        try:
            shell.editor.flush()
        except NuharaError as error:
            # The next gesture carries the same rows, and a dialog every few seconds helps nobody.
            self._warn(error)
        path = shell.store.path
        if self._backup_wanted and path and not shell.tasks.is_busy:
            self._backup_wanted = False
            if shell.project.has_texts and backup_is_due(path):
                job = shell.project.store_job(back_up)
                shell.run("Backing up", job, failed=self._no_backup, quiet=True)

    def _no_backup(self, error: Exception) -> None:
        self._warn(f"No backup could be made. {error}")

    def _warn(self, fault: object) -> None:
        log.warning("%s", fault)
        self._shell.status(str(fault))
