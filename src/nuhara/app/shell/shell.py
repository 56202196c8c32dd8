"""What the window offers to each feature: the project, the analyzer, views, menus and tasks."""

from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import shiboken6
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from nuhara.app.jobs.job import Job, R
from nuhara.app.jobs.runner import Task, Tasks
from nuhara.app.shell import jobs
from nuhara.app.shell.current_analyzer import Analyzers
from nuhara.app.shell.error_reporting import ErrorReporter
from nuhara.app.shell.open_project import OpenProject
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.ui.widgets import dialogs
from nuhara.ui.window.main_window import MainWindow
from nuhara.ui.window.task_bar import TaskBar
from nuhara.ui.window.views import HOME, VIEWS, WELCOME, shortcut_of

Building: TypeAlias = Generator[None, None, QWidget]
"""Builds a view, and yields wherever the window may answer keys. It can be dropped at any yield,
so the view is connected to the shell only after the last."""

ROWS_AT_ONCE = 200
"""A gesture that changes more is made in a child process."""
_STATUS_MILLISECONDS = 8000


class Shell(QObject):
    started = Signal(object)
    """Every feature is installed. It carries the file that was named at start, or None."""
    project_opened = Signal()
    project_closing = Signal()
    """The store is still open."""
    data_changed = Signal(object)
    """The editor's `Changed`, or None when anything may have changed."""
    study_changing = Signal(object)
    """The path of a study whose people are about to be marked, erased or imported."""
    word_requested = Signal(object)
    text_requested = Signal(object)
    view_changed = Signal(str)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.tasks = Tasks(self)
        self.analyzers = Analyzers(self)
        self.reporter = ErrorReporter(window)
        self.current_view = ""
        self.edits_blocked = False
        self.shortcuts: dict[str, Sequence[tuple[str, str]]] = {}
        self.openers: dict[str, Callable[[Path], object]] = {}
        self._project: OpenProject | None = None
        self._builders: dict[str, Callable[[], QWidget | Building]] = {}
        self._preparing: dict[str, Iterator[bool]] = {}
        self._views: dict[str, QWidget] = {}
        self._project_actions: list[QAction] = []
        self._view_actions = {name: self._view_action(name) for name in VIEWS}
        self.menu("view").addSeparator()
        self.analyzers.failed.connect(self.report)
        window.sidebar.chosen.connect(self.show_view)
        window.closing.connect(self.close)
        self.show_project()

    # The project

    @property
    def has_project(self) -> bool:
        return self._project is not None

    @property
    def project(self) -> OpenProject:
        if self._project is None:
            raise NuharaError("No project is open. Open one, or make a new one, in the File menu.")
        return self._project

    @property
    def store(self) -> Store:
        return self.project.store

    @property
    def editor(self) -> Editor:
        return self.project.editor

    @property
    def author(self) -> str:
        return self.project.author

    def open_project(
        self, location: str | Path, author: str | None = None, *, despite_lock: bool = False
    ) -> None:
        """If another project cannot be opened, the present one stays."""
        present = self._project.store.path if self._project else None
        if present and present.resolve() == Path(location).resolve():
            self.close_project()
        project = OpenProject(location, author, despite_lock=despite_lock)
        self.close_project()
        self._project = project
        project.editor.listeners.append(self.notify)
        self.show_project()
        try:
            self.analyzers.serve(project)
            self.project_opened.emit()
            self.show_view(HOME)
        except NuharaError:
            # Damage deep in the file shows only now, and must not keep the window from opening.
            self.close_project()
            raise

    def add_opener(self, suffix: str, open_file: Callable[[Path], object]) -> None:
        """Open another kind of file, whether it is named at start, chosen or dropped."""
        self.openers[suffix] = open_file

    def close_project(self) -> None:
        if self._project is None:
            return
        self.project_closing.emit()
        self.tasks.cancel_all()
        self._preparing.clear()
        views = [self._views.pop(name) for name in list(self._views) if name != WELCOME]
        self.current_view = ""
        for view in views:
            # At once, so that no view of this project hears the next one's signals.
            shiboken6.delete(view)
        project, self._project = self._project, None
        self.analyzers.serve(None)
        self.edits_blocked = False
        self.show_project()
        self.show_view(WELCOME)
        try:
            project.close()
        except NuharaError as error:
            self.report(error)

    def close(self) -> None:
        self.close_project()
        self.tasks.close()

    def notify(self, changed: Changed | None = None) -> None:
        """Tell the views. The editor's gestures do so themselves; a child's work does not."""
        if self._project is None:
            return
        self.data_changed.emit(changed)
        may_have_texts_changed = changed is None or "texts" in changed.tables
        if may_have_texts_changed and self.current_view in (HOME, WELCOME):
            self.show_view(HOME)

    def undo(self) -> None:
        if self.editor.undo_size() > ROWS_AT_ONCE:
            self.change("Undoing", self.project.editor_job(jobs.undo), done=self.status)
        else:
            self.status(self.editor.undo().label or "Nothing to undo.")

    def redo(self) -> None:
        if self.editor.undo_size(redo=True) > ROWS_AT_ONCE:
            self.change("Redoing", self.project.editor_job(jobs.undo, redo=True), done=self.status)
        else:
            self.status(self.editor.redo().label or "Nothing to redo.")

    def block_edits(self, blocked: bool) -> None:
        """Take no edits while a child has the project's write lock, which they would wait for."""
        if blocked != self.edits_blocked:
            self.edits_blocked = blocked
            self.show_project()
            if blocked:
                # Or the task's Cancel gets the focus, and a Space meant for a word presses it.
                self.window.setFocus()
            elif view := self._views.get(self.current_view):
                view.setFocus()

    # Views

    def add_view(self, name: str, build: Callable[[], QWidget | Building]) -> None:
        """`build` runs once for each project, perhaps long before the view is shown.

        So it starts no work: `LazyRefresh` does that.
        """
        self._builders[name] = build
        if name in VIEWS:
            self.window.sidebar.offer(name)
            self._view_actions[name].setVisible(True)

    def prepare_view(self, name: str) -> bool:
        """Take the next step towards showing it. False if none was left."""
        steps = self._preparing.pop(name, None)
        if steps is None and (name in self._views or name not in self._builders):
            return False
        steps = steps or self._build_view(name)
        if has_more := next(steps, False):
            self._preparing[name] = steps
        return has_more

    def _build_view(self, name: str) -> Iterator[bool]:
        view = self._builders[name]()
        while not isinstance(view, QWidget):
            try:
                next(view)
                yield True
            except StopIteration as built:
                view = built.value
        # Not yet in the stack, whose largest view decides how small the window can be.
        view.setParent(self.window.views)
        view.hide()
        self._views[name] = view
        yield True
        view.ensurePolished()
        yield True
        view.resize(self.window.views.size().expandedTo(view.minimumSizeHint()))
        yield True

    def show_view(self, name: str) -> QWidget:
        is_empty = name == HOME and not (self._project and self._project.has_texts)
        if is_empty or self._project is None or name not in self._builders:
            name = WELCOME
        while name not in self._views:
            self.prepare_view(name)
        self._preparing.pop(name, None)
        view = self._views[name]
        if self.window.views.indexOf(view) < 0:
            self.window.views.addWidget(view)
        if name != self.current_view:
            focus = view.focusWidget() or view
            self.current_view = name
            self.window.views.setCurrentWidget(view)
            self.window.sidebar.mark(HOME if name == WELCOME else name)
            focus.setFocus()
            self.view_changed.emit(name)
        return view

    def go_to_word(self, word_id: int) -> None:
        self.show_view(HOME)
        self.word_requested.emit(word_id)

    def go_to_text(self, text_id: int) -> None:
        self.show_view(HOME)
        self.text_requested.emit(text_id)

    # Menus

    def menu(self, name: str) -> QMenu:
        return self.window.menus[name]

    def add_action(
        self,
        menu: str,
        text: str,
        run: Callable[[], object],
        shortcut: str = "",
        *,
        needs_project: bool = True,
    ) -> QAction:
        """Several shortcuts are separated by "; "."""
        action = self.menu(menu).addAction(text)
        action.setShortcuts(QKeySequence.listFromString(shortcut) if shortcut else [])
        action.triggered.connect(lambda: run())
        if needs_project:
            self._project_actions.append(action)
            action.setEnabled(self.has_project)
        return action

    def add_shortcuts(self, heading: str, keys: Sequence[tuple[str, str]]) -> None:
        """List a view's own keys, each with its meaning, under Help."""
        self.shortcuts[heading] = keys

    # Messages

    def status(self, text: str) -> None:
        self.window.statusBar().showMessage(text, _STATUS_MILLISECONDS)

    def report(self, error: BaseException) -> None:
        self.reporter.report(error)

    def inform(self, heading: str, words: str) -> None:
        dialogs.message(self.window, heading, words).open()

    def confirm(self, question: str, words: str, yes: str) -> bool:
        return bool(dialogs.question(self.window, question, words, yes).exec())

    # Long work

    def run(
        self,
        title: str,
        job: Job[R],
        *,
        done: Callable[[R], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        quiet: bool = False,
    ) -> Task:
        """Run the job in a child, with progress and Cancel on show."""
        task = self.tasks.start(job, done, failed or self.report)
        if not quiet:
            bar = TaskBar(title)
            self.window.add_task_bar(bar)
            bar.cancelled.connect(task.cancel)
            task.progressed.connect(bar.show_progress)
            task.ended.connect(bar.retire)
        return task

    def change(
        self,
        title: str,
        job: Job[R],
        *,
        done: Callable[[R], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run a job that changes the project. The window takes no edits until it has ended."""
        self.editor.flush()
        self.block_edits(True)
        task = self.run(title, job, done=done, failed=failed)
        task.ended.connect(lambda: self.block_edits(False))
        task.ended.connect(self.notify)

    def _view_action(self, name: str) -> QAction:
        title, keys = VIEWS[name].title, shortcut_of(name)
        action = self.add_action("view", title, lambda: self.show_view(name), keys)
        action.setVisible(False)
        return action

    def show_project(self) -> None:
        project = self._project
        self.window.setWindowTitle(f"{project.title} – Nuhara" if project else "Nuhara")
        self.window.author.setText(f"Annotating as {project.author}" if project else "")
        self.window.views.setEnabled(not self.edits_blocked)
        self.window.sidebar.setEnabled(usable := project is not None and not self.edits_blocked)
        for each in self._project_actions:
            each.setEnabled(usable)
