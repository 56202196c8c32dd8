"""Keeps the open project's model up to date with its work, whichever view is on show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from nuhara.app.features.analyzer import jobs
from nuhara.app.jobs.analyzer_loader import project_analyzer
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.runner import Task
from nuhara.app.jobs.worker import report_progress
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


class Retrainer(QObject):
    changed = Signal()
    """Work began or ended, or another model took over."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self.last_result = ""
        self.timer = QTimer(self, singleShot=True, interval=_CHECK_MILLISECONDS)
        self.timer.timeout.connect(self._retrain_if_due)
        self._training, self._refreshing = LatestRequests(self), LatestRequests(self)
        self._training.task_ended.connect(self.changed)
        shell.data_changed.connect(self._schedule_check)
        shell.project_closing.connect(self._reset)
        shell.analyzers.add_provider(_project_model)

    @property
    def is_busy(self) -> bool:
        return bool(self._training.pending)

    def retrain(self) -> None:
        job = self._retraining_job(only_if_due=False)
        self._start(self.shell.run("Retraining the analyzer", job, done=self._retrained))

    def adopt(self, path: Path) -> None:
        job = self.shell.project.store_job(jobs.adopt_model, self.shell.author, path)
        self._start(self.shell.run("Reading the model", job, done=self._replaced))

    def use_shipped(self) -> None:
        with self.shell.store.write() as db:
            retire_model(db, self.shell.author)
        self._replaced()

    def _retraining_job(self, *, only_if_due: bool) -> Job["RetrainingResult | None"]:
        project = self.shell.project
        return project.store_job(jobs.retrain, project.author, only_if_due, report_progress)

    def _start(self, task: Task) -> None:
        self._training.add_task(task)
        self.changed.emit()

    def _schedule_check(self, changed: Changed | None) -> None:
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
            job = self._retraining_job(only_if_due=True)
            self._start(shell.tasks.start(job, self._retrained, self._not_retrained))

    def _retrained(self, result: "RetrainingResult | None") -> None:
        if result:
            self.last_result = str(result)
            self.shell.status(self.last_result)
            if result.took_over:
                self._switch_model()

    def _not_retrained(self, error: Exception) -> None:
        if isinstance(error, NuharaError):
            self.last_result = str(error)
        else:
            self.shell.report(error)

    def _replaced(self, _: object = None) -> None:
        self.last_result = ""
        self._switch_model()

    def _switch_model(self) -> None:
        shell = self.shell
        shell.analyzers.reload()
        job = shell.project.store_job(jobs.refresh_suggestions, shell.author, report_progress)
        self._refreshing.add_task(
            shell.run("Suggesting with the new model", job, done=self._refreshed)
        )
        self.changed.emit()

    def _refreshed(self, _: object) -> None:
        self.shell.notify(Changed(tables=frozenset({"suggestions"})))

    def _reset(self) -> None:
        self.timer.stop()
        self.last_result = ""
        self._training.cancel()
        self._refreshing.cancel()


def _project_model(project: OpenProject) -> Callable[[], Analyzer] | None:
    with project.store.read() as db:
        has_model = model_info(db, project.author) is not None
    if is_syriac(project.store.scheme) and not has_model:
        return None
    return partial(project_analyzer, project.location, project.author)
