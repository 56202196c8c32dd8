"""Bringing texts in: by dialog, by drop, by paste, and the sample."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from nuhara.app.features.projects.controller import Projects
from nuhara.app.features.texts import jobs
from nuhara.app.features.texts.jobs import EditionFound, ImportReport, Read
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.formats import import_filters
from nuhara.corpus.formats.readers import read_files
from nuhara.corpus.import_target import OnEdition
from nuhara.progress import WritingStage
from nuhara.ui.texts.paste_dialog import PasteDialog
from nuhara.ui.widgets import dialogs
from nuhara.ui.widgets.controls import counted
from nuhara.ui.widgets.file_dialogs import ask_files, ask_folder

_BRIEF_MILLISECONDS = 300
_SHORT_NOTICE_CHARACTERS = 500


class Importer(QObject):
    def __init__(self, shell: Shell, projects: Projects) -> None:
        super().__init__(shell)
        self._shell = shell
        self._projects = projects

    def ask_files(self) -> None:
        ask_files(self._shell.window, "Import Texts", import_filters(), self.import_files)

    def ask_folder(self) -> None:
        ask_folder(self._shell.window, "Import a Folder", lambda path: self.import_files([path]))

    def paste(self) -> None:
        copied = QApplication.clipboard().mimeData()
        if copied and (files := [url.toLocalFile() for url in copied.urls() if url.isLocalFile()]):
            self.take_dropped(files)
        else:
            self.ask_pasted(QApplication.clipboard().text())

    def ask_pasted(self, text: str) -> None:
        dialog = PasteDialog(self._shell.window, text)
        dialog.accepted.connect(
            lambda: self._import(partial(jobs.read_pasted, dialog.text, dialog.title))
        )
        dialog.open()

    def import_files(self, paths: Sequence[Path]) -> None:
        self._import(partial(read_files, paths))

    def import_sample(self) -> None:
        self._import(jobs.read_sample)

    def take_dropped(self, files: Sequence[str]) -> None:
        paths = [Path(file) for file in files]
        if len(paths) == 1 and self._projects.can_open(paths[0]):
            self._projects.open(paths[0])
        else:
            self.import_files(paths)

    def _import(self, read: Read, on_edition: OnEdition = OnEdition.REFUSE) -> None:
        shell = self._shell
        if not self._projects.ensure_open():
            return
        project = shell.project
        loader = shell.analyzers.loader
        reports: list[ImportReport | EditionFound] = []
        task = shell.run(
            "Importing",
            project.editor_job(jobs.import_texts, read, loader, on_edition, report_progress),
            done=reports.append,
            failed=lambda error: shell.reporter.report(error, "The import did not succeed"),
        )

        # A brief write is not worth greying the window for.
        writing = QTimer(task, singleShot=True, interval=_BRIEF_MILLISECONDS)
        writing.timeout.connect(lambda: shell.block_edits(not task.is_cancelled))

        def progressed(stage: str) -> None:
            if not isinstance(stage, WritingStage):
                writing.stop()
                shell.block_edits(False)
            elif not writing.isActive():
                writing.start()

        def ended() -> None:
            writing.stop()
            if shell.has_project and shell.project is project:
                shell.block_edits(False)
                # Even a cancelled import may have stored its texts.
                shell.notify()
                for report in reports:
                    if isinstance(report, EditionFound):
                        self._ask_about(report, read)
                    else:
                        self._show(report)

        task.progressed.connect(progressed)
        task.ended.connect(ended)

    def _ask_about(self, found: EditionFound, read: Read) -> None:
        from nuhara.app.features.editing.corrected_edition import offer_edition

        text = found.text
        dialog = dialogs.question(
            self._shell.window,
            f"Is this a corrected edition of “{text.title}”?",
            "Most of its words are the same. A corrected edition takes the place of that text and "
            "keeps the work on it. You will see the differences before anything changes.",
            "Compare Editions…",
        )
        separate = dialog.add_button("Add as a Separate Text")
        separate.clicked.connect(dialog.reject)
        separate.clicked.connect(lambda: self._import(read, OnEdition.ADD))
        edition = partial(jobs.read_one, read, found.number)
        # Its analyses, and the other files, are still to be imported.
        then = partial(self._import, read)
        dialog.accepted.connect(
            lambda: offer_edition(self._shell, text.id, text.title, edition, then)
        )
        dialog.open()

    def _show(self, report: ImportReport) -> None:
        shell = self._shell
        if len(set(report.text_ids)) == 1:
            shell.go_to_text(report.text_ids[0])
        else:
            shell.show_view("texts")
        summary = _summary(report)
        shell.status(summary)
        notices = "\n\n".join(report.notices)
        if len(notices) > _SHORT_NOTICE_CHARACTERS:
            dialog = dialogs.message(shell.window, summary, "")
            dialog.setMinimumSize(640, 420)
            dialog.add_details(notices, "Notices")
            dialog.open()
        elif notices:
            shell.inform(summary, notices)


def _summary(report: ImportReport) -> str:
    analyses = counted(report.annotations, "analysis", "analyses")
    if not report.new_texts:
        gain = f"Added {analyses}." if report.annotations else "Nothing was added."
        return f"That is in the project already. {gain} {report.differences}".strip()
    texts, words = counted(len(report.text_ids), "text"), counted(report.words, "word")
    return f"Imported {texts} with {words}" + (f" and {analyses}." if report.annotations else ".")
