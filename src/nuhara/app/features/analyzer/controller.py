"""Connects the Analyzer view to the project."""

from pathlib import Path

from PySide6.QtCore import QObject

from nuhara.app.features.analyzer import jobs
from nuhara.app.features.analyzer.retraining import Retrainer
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.corpus.store.models import ModelInfo, model_info
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.ui.analyzer.view import AnalyzerView
from nuhara.ui.widgets.file_dialogs import ask_file, ask_target

_MODEL_SUFFIX = ".nuhara-model"
_TABLES = "Word tables (*.tsv *.csv *.xlsx);;All files (*)"


class AnalyzerController(QObject):
    def __init__(self, retrainer: Retrainer) -> None:
        view = AnalyzerView(retrainer.shell.store.scheme)
        super().__init__(view)
        self.view = view
        self._retrainer, self._shell = retrainer, retrainer.shell
        self._requests = LatestRequests(self)
        card = view.model_card
        card.show_settings(RetrainingSettings.load(self._shell.store, self._shell.author))
        card.settings_chosen.connect(self._save_settings)
        card.retrain_asked.connect(retrainer.retrain)
        card.shipped_asked.connect(self._use_shipped)
        card.open_asked.connect(self._open_model)
        card.save_asked.connect(self._save_model)
        view.table_asked.connect(self._choose_table)
        view.evaluation_asked.connect(self._evaluate)
        view.curve_asked.connect(self._draw_curve)
        # A late result would be shown under choices that it was not made with.
        view.cleared.connect(self._requests.cancel)
        retrainer.changed.connect(self._show_model)
        self._model = self._model_info()
        self._show_model()

    def _model_info(self) -> ModelInfo | None:
        with self._shell.store.read() as db:
            return model_info(db, self._shell.author)

    def _show_model(self) -> None:
        if (info := self._model_info()) != self._model:
            self._model = info
            self.view.clear()
        self.view.model_card.show_model(info, self._retrainer.last_result, self._retrainer.is_busy)

    def _save_settings(self, settings: RetrainingSettings) -> None:
        settings.save(self._shell.store, self._shell.author)

    def _use_shipped(self) -> None:
        if self._shell.confirm(
            "Go back to the first model?",
            "This project's model is discarded. Your analyses stay, and you can retrain on them.",
            "Discard the Model",
        ):
            self._retrainer.use_shipped()

    def _open_model(self) -> None:
        kinds = f"Models (*{_MODEL_SUFFIX});;All files (*)"
        ask_file(self.view, "Use a Model from a File", kinds, self._retrainer.adopt)

    def _save_model(self) -> None:
        def save(path: Path) -> None:
            saved = f"The model is saved as {path.name}."
            job = shell.project.store_job(jobs.export_model, shell.author, path)
            shell.run("Saving", job, done=lambda _: shell.status(saved))

        shell = self._shell
        ask_target(self.view, "Save the Model", shell.project.title, _MODEL_SUFFIX, save)

    def _choose_table(self) -> None:
        ask_file(self.view, "Test on a Table", _TABLES, self.view.use_table)

    def _evaluate(self) -> None:
        shell, view = self._shell, self.view
        job = shell.project.store_job(
            jobs.evaluate, shell.author, view.table, view.marks, report_progress
        )
        task = shell.run("Evaluating", job, done=view.show_evaluation)
        self._requests.add_task(task, jobs.evaluate)

    def _draw_curve(self) -> None:
        shell, view = self._shell, self.view
        job = shell.project.store_job(
            jobs.draw_curve, shell.author, view.table, view.marks, report_progress
        )
        task = shell.run("Drawing the learning curve", job, done=view.show_curve)
        self._requests.add_task(task, jobs.draw_curve)
