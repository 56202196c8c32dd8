"""Keeps the open project's model up to date with its work, whichever view is on show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from nuhara.app.jobs.analyzer_loader import project_analyzer
from nuhara.app.jobs.runner import Task
from nuhara.app.shell.open_project import OpenProject
from nuhara.app.shell.shell import Shell
from nuhara.corpus.records import Changed
from nuhara.corpus.store.models import model_info, retire_model
from nuhara.errors import NuharaError
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.scheme_file import is_syriac

if TYPE_CHECKING:
    from nuhara.learning.retraining import RetrainingResult

_CHECK_MILLISECONDS = 120_000


class Learner(QObject):
    changed = Signal()
    """Work began or ended, or another model took over."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self.last_result = ""
        self.timer = QTimer(self, singleShot=True, interval=_CHECK_MILLISECONDS)
        self.timer.timeout.connect(self._retrain_if_due)
        self._training: Task | None = None
        self._refreshing: Task | None = None
        shell.data_changed.connect(self._note_work)
        shell.project_closing.connect(self._forget)
        shell.analyzers.add_provider(_project_model)

    @property
    def is_busy(self) -> bool:
        return self._training is not None

    def retrain(self) -> None:
        self._start(self.run("Retraining the analyzer", "retrain", False, done=self._retrained))

    def adopt(self, path: Path) -> None:
        self._start(self.run("Reading the model", "adopt_model", path, done=self._replaced))

    def use_shipped(self) -> None:
        with self.shell.store.write() as db:
            retire_model(db, self.shell.author)
        self._replaced()

    def run(self, title: str, job: str, *args: object, **how: Any) -> Task:
        """Start one of `jobs` on the open project."""
        project, function = self.shell.project, f"nuhara.app.features.analyzer.jobs:{job}"
        return self.shell.run(title, function, project.location, project.author, *args, **how)

    def _start(self, task: Task) -> None:
        if self._training:
            self._training.cancel()
        self._training = task
        task.ended.connect(partial(self._ended, task))
        self.changed.emit()

    def _ended(self, task: Task) -> None:
        if task is self._training:
            self._training = None
            self.changed.emit()

    def _note_work(self, changed: Changed | None) -> None:
        if (changed is None or "annotations" in changed.tables) and not self.timer.isActive():
            self.timer.start()

    def _retrain_if_due(self) -> None:
        shell = self.shell
        if not shell.has_project:
            return
        if shell.tasks.is_busy:
            self.timer.start()
            return
        with shell.store.read() as db:
            info = model_info(db, shell.author)
        # A model that was chosen by hand gives way only on request.
        is_chosen = info is not None and bool(info.file_name)
        if RetrainingSettings.load(shell.store, shell.author).automatic and not is_chosen:
            how = {"done": self._retrained, "failed": self._not_retrained, "quiet": True}
            self._start(self.run("", "retrain", True, **how))

    def _retrained(self, result: "RetrainingResult | None") -> None:
        if result:
            self.last_result = str(result)
            self.shell.status(self.last_result)
            if result.took_over:
                self._take_over()

    def _not_retrained(self, error: Exception) -> None:
        if isinstance(error, NuharaError):
            self.last_result = str(error)
        else:
            self.shell.report(error)

    def _replaced(self, _: object = None) -> None:
        self.last_result = ""
        self._take_over()

    def _take_over(self) -> None:
        self.shell.analyzers.reload()
        if self._refreshing and self._refreshing.is_running:
            self._refreshing.cancel()
        self._refreshing = self.run(
            "Suggesting with the new model", "refresh_suggestions", done=self._refreshed
        )
        self.changed.emit()

    def _refreshed(self, _: object) -> None:
        self.shell.notify(Changed(tables=frozenset({"suggestions"})))

    def _forget(self) -> None:
        self.timer.stop()
        self.last_result = ""
        self._training = self._refreshing = None


def _project_model(project: OpenProject) -> Callable[[], Analyzer] | None:
    with project.store.read() as db:
        has_model = model_info(db, project.author) is not None
    if is_syriac(project.store.scheme) and not has_model:
        return None
    return partial(project_analyzer, project.location, project.author)
