"""Designing a study in the wizard, and having it made."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from nuhara.app.features.study import jobs
from nuhara.app.features.texts.public_corpora import ask_corpora
from nuhara.app.jobs.job import Job, R
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.runner import Task
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.formats import import_filters
from nuhara.corpus.sources.catalogue import corpora_folder, is_present
from nuhara.errors import NuharaError
from nuhara.files import check_outputs
from nuhara.morph.scheme_file import is_syriac, shipped_schemes
from nuhara.study import STUDY_SUFFIX
from nuhara.study.design.design import Design
from nuhara.study.design.design_file import read_design, with_defaults, write_design
from nuhara.study.design.locations import locate
from nuhara.study.preparation.create import create_study, scheme_of
from nuhara.study.preparation.expert_study import create_expert_study
from nuhara.study.preparation.sentence_selection import StudySentence
from nuhara.ui.study.wizard.pickers import side_by_side
from nuhara.ui.study.wizard.wizard import Wizard
from nuhara.ui.widgets.controls import button
from nuhara.ui.widgets.dialogs import question
from nuhara.ui.widgets.file_dialogs import ask_file, ask_target
from nuhara.ui.window.task_bar import TaskBar

_PREVIEW_DELAY_MILLISECONDS = 200
_SEEDS = 1_000_000
_NEW_TESTAMENT = "syrnt"


class WizardController(QObject):
    created = Signal(object)
    """The study's path."""

    def __init__(self, shell: Shell, parent: QWidget) -> None:
        self._saved_design = _first_design(shell)
        self.wizard = wizard = Wizard(parent, self._saved_design)
        super().__init__(wizard)
        self._shell = shell
        self._previewing = LatestRequests(self)
        self._working: Task | None = None
        self._preview_timer = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY_MILLISECONDS)
        self._preview_timer.timeout.connect(self._preview)
        page = wizard.sentences
        page.changed.connect(self._preview_timer.start)
        project = locate(shell.store.location)
        page.gold.row.addWidget(button("This Project", lambda: page.gold.set_paths([project])))
        drawing = button("Draw from a Text…", partial(self._ask_for_text, self._draw))
        asking = button("Ask Two Experts…", partial(self._ask_for_text, self._ask_experts))
        page.form.insertRow(2, "", side_by_side("No gold yet?", drawing, asking, stretch=True))
        if is_syriac(shell.store.scheme):
            page.training.row.addWidget(button("New Testament", self._use_new_testament))
        opening = button("Open a Design…", self._ask_to_open, "flat")
        saving = button("Save the Design…", self._ask_to_save, "flat")
        wizard.tools.setLayout(side_by_side(opening, saving))
        wizard.creating.connect(self._ask_to_create)
        wizard.closing.connect(self._ask_to_close)
        wizard.finished.connect(self._clean_up)
        self._preview()
        wizard.open()

    def _preview(self) -> None:
        page = self.wizard.sentences
        self._previewing.cancel()
        if page.gold.path is None:
            page.show_sentences([], ["Choose the gold sentences to see them here."])
            return
        page.summary.setText("Reading…")
        job = Job(jobs.preview, page.apply(self._saved_design))
        task = self._shell.tasks.start(job, self._show_preview, self._show_no_preview)
        self._previewing.add_task(task)

    def _show_preview(self, found: tuple[list[StudySentence], list[str]]) -> None:
        self.wizard.sentences.show_sentences(*found)

    def _show_no_preview(self, error: Exception) -> None:
        self._show_preview(([], [str(error)]))

    def _use_new_testament(self) -> None:
        if is_present(_NEW_TESTAMENT):
            self.wizard.sentences.training.set_paths(_new_testament())
        else:
            ask_corpora(self._shell, [_NEW_TESTAMENT], self._use_new_testament_if_there)

    def _use_new_testament_if_there(self) -> None:
        if shiboken6.isValid(self):
            self.wizard.sentences.training.set_paths(_new_testament())

    def _ask_for_text(self, then: Callable[[Path], object]) -> None:
        ask_file(self.wizard, "Draw Clauses from a Text", import_filters(), then)

    def _ask_experts(self, text: Path) -> None:
        def create(design: Design, path: Path) -> None:
            job = Job(create_expert_study, path, text, design, progress=report_progress)
            self._run("Making the experts' study", job, partial(made, path))

        def made(path: Path, notices: list[str]) -> None:
            self.created.emit(path)
            self.wizard.tell(
                "The experts' study is open behind this window. Save this design for later, close "
                "it, and enrol two experts."
            )

        if design := self._checked():
            name, then = f"Gold answers for {design.title}", partial(create, design)
            ask_target(self.wizard, "Create the Experts' Study", name, STUDY_SUFFIX, then)

    def _draw(self, text: Path) -> None:
        def drawn(made: tuple[int, str]) -> None:
            text_id, title = made
            self._shell.notify()
            self._shell.go_to_text(text_id)
            self.wizard.tell(
                f"The project now has the text “{title}”. Save this design, annotate each clause "
                "there, and come back with This Project as the gold sentences."
            )

        design, project = self.wizard.sentences.apply(self._saved_design), self._shell.project
        self._run(
            "Drawing clauses", project.editor_job(jobs.draw, text, design, report_progress), drawn
        )

    def _ask_to_open(self) -> None:
        def show(path: Path) -> None:
            design = read_design(path)
            self._saved_design = with_defaults(design, scheme_of(design))
            self.wizard.show_design(self._saved_design)

        ask_file(self.wizard, "Open a Design", "Designs (*.toml);;All files (*)", show)

    def _ask_to_save(self) -> None:
        def save(design: Design, path: Path) -> None:
            check_outputs([path], [design.gold, *design.training, design.glossary, design.scheme])
            write_design(design, path)
            self._saved_design = design
            self.wizard.tell(f"Saved {path.name}.", "muted")

        if (design := self._checked()) is not None:
            ask_target(self.wizard, "Save the Design", design.title, ".toml", partial(save, design))

    def _ask_to_create(self) -> None:
        def create(design: Design, path: Path) -> None:
            job = Job(create_study, path, design, progress=report_progress)
            self._run("Making the study", job, partial(self._finish, path))

        if (design := self._checked()) and design.gold is None:
            self.wizard.tabs.setCurrentIndex(0)
            self.wizard.tell("Choose the gold sentences first.")
        elif design:
            ask_target(
                self.wizard, "Create Study", design.title, STUDY_SUFFIX, partial(create, design)
            )

    def _finish(self, path: Path, notices: list[str]) -> None:
        self.created.emit(path)
        self.wizard.accept()
        if notices:
            self._shell.inform("The study is ready", "\n\n".join(notices))

    def _checked(self) -> Design | None:
        self.wizard.tell("")
        try:
            return self.wizard.design
        except NuharaError as error:
            self.wizard.tell(str(error))
            return None

    def _run(self, title: str, job: Job[R], done: Callable[[R], object]) -> None:
        """With its progress in the wizard, which stays as it is if the job is refused."""
        bar = TaskBar(title)
        self.wizard.column.insertWidget(1, bar)
        self.wizard.set_busy(True)
        task = self._working = self._shell.tasks.start(job, done, self._explain)
        bar.cancelled.connect(task.cancel)
        task.progressed.connect(bar.show_progress)
        task.ended.connect(bar.retire)
        task.ended.connect(self._on_task_ended)

    def _explain(self, error: Exception) -> None:
        if isinstance(error, NuharaError):
            self.wizard.tell(str(error))
        else:
            self._shell.report(error)

    def _on_task_ended(self) -> None:
        self._working = None
        self.wizard.set_busy(False)

    def _ask_to_close(self) -> None:
        close = partial(self.wizard.done, Wizard.DialogCode.Rejected)
        with suppress(NuharaError):
            if self.wizard.design == self._saved_design and not self._working:
                close()
                return
        dialog = question(self.wizard, "Discard this design?", "It has not been saved.", "Discard")
        dialog.accepted.connect(close)
        dialog.open()

    def _clean_up(self) -> None:
        self._previewing.cancel()
        if self._working:
            self._working.cancel()
        self.wizard.deleteLater()


def _first_design(shell: Shell) -> Design:
    """The published one, for the open project's task."""
    scheme = shell.store.scheme
    is_shipped = shipped_schemes().get(scheme.name) == scheme
    design = Design(
        seed=secrets.randbelow(_SEEDS),
        scheme=scheme.name if is_shipped else shell.store.location,
        training=_new_testament() if is_syriac(scheme) else (),
    )
    return with_defaults(design, scheme)


def _new_testament() -> tuple[Path, ...]:
    """The published study's training corpus, once it has been downloaded."""
    return (corpora_folder() / _NEW_TESTAMENT,) if is_present(_NEW_TESTAMENT) else ()
