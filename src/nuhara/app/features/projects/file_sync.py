"""Keeping the open project in step with its file: renames, work from elsewhere, and crashes."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject

from nuhara.app.features.projects.controller import Projects
from nuhara.app.features.team import jobs
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.file_watcher import (
    RECOVERY_HEADING,
    FileWatcher,
    mark_offered,
    new_recovered_files,
    recovery_message,
)
from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.file.project_file import read_summary
from nuhara.corpus.team.merge import MergeResult
from nuhara.ui.widgets import dialogs


class FileSync(QObject):
    def __init__(self, shell: Shell, projects: Projects) -> None:
        super().__init__(shell)
        self._shell, self._projects = shell, projects
        self._watcher: FileWatcher | None = None
        self._is_merging = False
        shell.project_opened.connect(self._begin)
        shell.project_closing.connect(self._end)

    def _begin(self) -> None:
        if file := self._shell.store.file:
            self._watcher = FileWatcher(self._shell, file, self)
            self._watcher.renamed.connect(self._follow_rename)
            self._watcher.fell_behind.connect(self._merge_file)
            for recovered in new_recovered_files(file.path):
                self._offer(file.path, recovered)

    def _end(self) -> None:
        if self._watcher:
            shiboken6.delete(self._watcher)
            self._watcher = None

    def _follow_rename(self) -> None:
        shell = self._shell
        shell.project.move_lock()
        shell.show_project()
        self._projects.remember()
        shell.status(f"The project is now {shell.store.name}.")

    def _merge_file(self) -> None:
        shell = self._shell
        if self._is_merging or shell.edits_blocked or not shell.project.merges_its_file:
            return
        title = "Merging work from elsewhere"
        job = shell.project.editor_job(jobs.merge_own_file, report_progress)
        if shell.store.file and shell.store.file.is_large:
            shell.change(title, job, done=self._merged, failed=self._not_merged)
        else:
            # Such a merge writes for a moment only, so typing goes on and no key is dropped.
            self._is_merging = True
            task = shell.run(title, job, done=self._merged, failed=self._not_merged, quiet=True)
            task.ended.connect(self._merge_ended)

    def _merge_ended(self) -> None:
        self._is_merging = False

    def _merged(self, merged: MergeResult) -> None:
        shell = self._shell
        shell.store.save()
        if not merged.gestures:
            return
        shell.notify()
        words = f"Work that was saved in another place is now merged in. {merged.summary}"
        if merged.conflicts or merged.to_read or merged.removed_texts:
            shell.window.banner.add(words)
        else:
            shell.status(words)

    def _not_merged(self, error: Exception) -> None:
        self._shell.project.stop_merging()
        self._shell.report(error)

    def _offer(self, path: Path, recovered: Path) -> None:
        shell, is_same_project = self._shell, False
        with suppress(sqlite3.Error):
            found = read_summary(recovered)
            is_same_project = found is not None and found.project_id == str(shell.store.project_id)
        dialog = dialogs.Dialog(shell.window, RECOVERY_HEADING, recovery_message(path, recovered))
        dialog.offer("Merge It In" if is_same_project else "Open It", cancel=False)
        dialog.add_button("Leave It").clicked.connect(dialog.reject)
        dialog.finished.connect(lambda: mark_offered(recovered))
        if is_same_project:
            dialog.accepted.connect(lambda: self._merge(recovered))
        else:
            dialog.accepted.connect(lambda: self._projects.open(recovered))
        dialog.open()

    def _merge(self, recovered: Path) -> None:
        def done(merged: MergeResult) -> None:
            words = f"{merged.summary} You can now delete {recovered.name}."
            self._shell.inform("Your earlier work is merged in", words)

        job = self._shell.project.editor_job(jobs.merge_copies, [str(recovered)], report_progress)
        self._shell.change("Merging", job, done=done)
