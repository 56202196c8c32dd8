"""Taking texts out, having said what the chosen format cannot hold."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from nuhara.app.features.texts import jobs
from nuhara.app.features.texts.jobs import ExportRequest
from nuhara.app.features.texts.remembered_pages import remember_pages, remembered_pages
from nuhara.app.jobs.runner import Task
from nuhara.app.jobs.threads import in_thread
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.formats.writers import WRITERS
from nuhara.corpus.page_options import USUAL_TIERS, PageOptions
from nuhara.corpus.records import TextInfo
from nuhara.corpus.store.progress_queries import list_authors
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts, sentence_of
from nuhara.errors import NuharaError
from nuhara.ui.settings import remembered, settings
from nuhara.ui.texts.export_dialog import ExportDialog
from nuhara.ui.texts.view import TextsView
from nuhara.ui.widgets.file_dialogs import ask_target

_CHECKING = "Checking what this format can hold…"
# Cancelling costs a new child process, so a job this young is left to finish.
_WORTH_CANCELLING_SECONDS = 1.5


def export_present(shell: Shell) -> None:
    """The texts that are selected, or else the one being annotated."""
    if isinstance(view := shell.window.views.currentWidget(), TextsView):
        ask_export(shell, view.selected())
        return
    bookmark = shell.editor.bookmark
    with shell.store.read() as db:
        sentence = sentence_of(db, bookmark) if bookmark else None
    ask_export(shell, [sentence.text_id] if sentence else [])


def ask_export(shell: Shell, text_ids: Sequence[int]) -> None:
    project = shell.project

    def offer(contents: tuple[list[TextInfo], list[str]]) -> None:
        if shell.has_project and shell.project is project:
            _Export(shell, text_ids, *contents)

    in_thread(shell, partial(_contents, project.store), offer, shell.report)


def _contents(store: Store) -> tuple[list[TextInfo], list[str]]:
    with store.read() as db:
        if not (texts := list_texts(db)):
            raise NuharaError("The project has no text to export. Import one first.")
        return texts, list_authors(db)


class _Refresh(QObject):
    """Runs one job at a time, and ends with one for the latest request."""

    def __init__(self, parent: QObject, start: Callable[[ExportRequest], Task]) -> None:
        super().__init__(parent)
        self._start = start
        self._task: Task | None = None
        self._wanted: ExportRequest | None = None
        self._running: ExportRequest | None = None
        self._started = 0.0

    def ask(self, request: ExportRequest | None) -> bool:
        """Returns whether it differs from the last."""
        if request == self._wanted:
            return False
        self._wanted = request
        if not self._task:
            self._run()
        elif time.monotonic() - self._started > _WORTH_CANCELLING_SECONDS:
            self._task.cancel()
        return True

    def stop(self) -> None:
        self._wanted = None
        if self._task:
            self._task.cancel()

    def _run(self) -> None:
        if self._wanted:
            self._running, self._started = self._wanted, time.monotonic()
            self._task = self._start(self._wanted)
            self._task.ended.connect(self._end)

    def _end(self) -> None:
        task, self._task = self._task, None
        if self._running != self._wanted or (task and task.is_cancelled):
            self._run()


class _Export(QObject):
    """Lives as long as its dialog."""

    def __init__(
        self, shell: Shell, text_ids: Sequence[int], texts: list[TextInfo], authors: list[str]
    ) -> None:
        wanted = set(text_ids)
        chosen = [text for text in texts if text.id in wanted] or texts
        self._scopes = [chosen] if len(chosen) == len(texts) else [chosen, texts]
        names = [
            scope[0].title
            if len(scope) == 1
            else f"{'All' if len(scope) == len(texts) else 'The selected'} {len(scope):,} texts"
            for scope in self._scopes
        ]
        dialog = ExportDialog(
            shell.window,
            WRITERS,
            remembered("export/format"),
            names,
            authors,
            remembered_pages(),
            is_syriac=has_syriac_words(shell.store.scheme),
        )
        super().__init__(dialog)
        self._shell = shell
        self._dialog = dialog
        self._check = _Refresh(self, self._start_check)
        self._preview = _Refresh(self, self._start_preview)
        dialog.choice_changed.connect(self._refresh)
        dialog.accepted.connect(self._ask_target)
        dialog.finished.connect(self._stop)
        dialog.open()
        dialog.format.setFocus()
        self._refresh()

    @property
    def _texts(self) -> list[TextInfo]:
        return self._scopes[self._dialog.scope.currentIndex()]

    @property
    def _request(self) -> ExportRequest:
        text_ids, dialog = frozenset(text.id for text in self._texts), self._dialog
        return ExportRequest(
            text_ids,
            dialog.annotator,
            dialog.format_name,
            dialog.tradition,
            dialog.extension,
            dialog.pages.chosen,
        )

    def _refresh(self) -> None:
        request = self._request
        # The check reads every text, and the other choices change nothing that it reports.
        pages = self._dialog.pages.chosen
        tiers = USUAL_TIERS if pages.tiers else None
        checked = PageOptions(reviewed_only=pages.reviewed_only, tiers=tiers)
        if self._check.ask(replace(request, pages=checked)):
            self._dialog.show_obstacle(_CHECKING)
        if self._preview.ask(request if WRITERS[request.format].page_options else None):
            self._dialog.preview.show_waiting()

    def _start_check(self, request: ExportRequest) -> Task:
        self._dialog.show_obstacle(_CHECKING)
        job = self._shell.project.store_job(jobs.list_losses, request, report_progress)
        task = self._shell.tasks.start(job, self._dialog.show_losses, self._show_failure)
        task.progressed.connect(self._show_progress)
        return task

    def _start_preview(self, request: ExportRequest) -> Task:
        preview = self._dialog.preview
        preview.show_waiting()
        job = self._shell.project.store_job(jobs.preview_pages, request, preview.pixels_wide)
        show = partial(preview.show_pages, is_exact=request.extension == ".pdf")
        return self._shell.tasks.start(job, show, preview.show_failure)

    def _show_progress(self, stage: str, finished: float) -> None:
        self._dialog.show_obstacle(f"{_CHECKING} {finished:.0%}" if finished else _CHECKING)

    def _show_failure(self, error: Exception) -> None:
        self._dialog.show_obstacle(str(error))

    def _stop(self) -> None:
        self._check.stop()
        self._preview.stop()

    def _ask_target(self) -> None:
        shell, request = self._shell, self._request
        settings().setValue("export/format", request.format)
        remember_pages(self._dialog.pages.shown)
        name = self._texts[0].title if len(self._texts) == 1 else shell.project.title
        ask_target(shell.window, "Export", name, request.extension, partial(_write, shell, request))


def _write(shell: Shell, request: ExportRequest, target: Path) -> None:
    shell.run(
        "Exporting",
        shell.project.store_job(jobs.export_texts, request, target, report_progress),
        done=lambda _: shell.status(f"Exported to {target}."),
    )
