"""Making, opening, copying and restoring projects."""

import json
import time
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices

from nuhara.app.features.projects.choose_scheme import ask_task
from nuhara.app.shell.open_project import OpenElsewhereError
from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.backups import backups_of, restore
from nuhara.corpus.store.errors import DamagedProjectError, MissingProjectError
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.server.address import display_name, is_server_url
from nuhara.corpus.store.store import PROJECT_SUFFIX, Store
from nuhara.errors import NuharaError
from nuhara.places import data_folder
from nuhara.ui.settings import remembered, settings
from nuhara.ui.widgets import dialogs
from nuhara.ui.widgets.file_dialogs import ask_file, ask_target
from nuhara.ui.window.views import HOME

_RECENT = 8


def default_project() -> Path:
    return data_folder() / f"My texts{PROJECT_SUFFIX}"


def recent_projects() -> list[str]:
    locations: list[str] = json.loads(remembered("projects/recent", "[]"))
    return locations


class Projects(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._opening: Path | None = None
        shell.add_action("file", "&New Project…", self.ask_new, "Ctrl+N", needs_project=False)
        shell.add_action(
            "file", "New Project for Another &Task…", lambda: ask_task(shell), needs_project=False
        )
        shell.add_action("file", "&Open Project…", self.ask_open, "Ctrl+O", needs_project=False)
        self._recent = shell.menu("file").addMenu("Open &Recent")
        self._recent.aboutToShow.connect(self._list_recent)
        shell.add_action("file", "&Save a Copy…", self._ask_copy, "Ctrl+Shift+S")
        shell.add_action("file", "Show the Project's &Folder", self._show_folder)
        shell.add_action("file", "&Check the Project", self._check)
        shell.project_opened.connect(self.remember)
        shell.reporter.error_handlers += [self._offer_backup, self._offer_to_open_anyway]

    @classmethod
    def of(cls, shell: Shell) -> "Projects":
        return shell.findChild(cls) or cls(shell)

    def open_at_start(self, location: str | None) -> None:
        """That project, or else the last one, or else the one that a newcomer gets."""
        if not location or Path(location).suffix in self._shell.openers:
            self.open(next(iter(recent_projects()), default_project()))
        if location:
            self.open(location)
        self._shell.show_view(self._shell.current_view or HOME)

    def can_open(self, path: Path) -> bool:
        return path.suffix in (PROJECT_SUFFIX, *self._shell.openers)

    def ensure_open(self) -> bool:
        if not self._shell.has_project:
            self.open(default_project())
        return self._shell.has_project

    def open(self, location: str | Path, *, despite_lock: bool = False) -> None:
        self._opening = path = None if is_server_url(location) else Path(location)
        try:
            if path and (opener := self._shell.openers.get(path.suffix)):
                opener(path)
                return
            try:
                self._shell.open_project(location, despite_lock=despite_lock)
            except MissingProjectError:
                if path != default_project() or backups_of(path):
                    raise
                self.create(path)
        except NuharaError as error:
            self._shell.reporter.report(error, "The project could not be opened")
        finally:
            self._opening = None

    def create(self, path: Path) -> None:
        Store.create(path).close()
        self.open(path)

    def ask_new(self) -> None:
        ask_target(self._shell.window, "New Project", "Project", PROJECT_SUFFIX, self.create)

    def ask_open(self) -> None:
        kinds = (
            f"Nuhara files (*{' *'.join([PROJECT_SUFFIX, *self._shell.openers])});;All files (*)"
        )
        ask_file(self._shell.window, "Open Project", kinds, self.open)

    def remember(self) -> None:
        location = display_name(self._shell.project.location)  # never with a password
        latest = list(dict.fromkeys([location, *recent_projects()]))[:_RECENT]
        settings().setValue("projects/recent", json.dumps(latest))

    def _list_recent(self) -> None:
        self._recent.clear()
        for location in dict.fromkeys([*recent_projects(), str(default_project())]):
            path = Path(location)
            if is_server_url(location) or path.exists():
                title = location if is_server_url(location) else f"{path.stem}  ({path.parent})"
                action = self._recent.addAction(title.replace("&", "&&"))
                action.triggered.connect(lambda _=False, chosen=location: self.open(chosen))

    def _ask_copy(self) -> None:
        name = f"{self._shell.project.title} {time.strftime('%Y-%m-%d')}"
        ask_target(self._shell.window, "Save a Copy", name, PROJECT_SUFFIX, self._save_copy)

    def _save_copy(self, target: Path) -> None:
        shell = self._shell
        shell.editor.flush()
        shell.run(
            "Saving a copy",
            shell.project.store_job(Store.save_copy, target),
            done=lambda _: shell.status(f"Saved a copy as {target}."),
        )

    def _show_folder(self) -> None:
        path = self._shell.store.path
        self._shell.status(f"The project is {self._shell.store.name}.")
        if path:
            QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))

    def _check(self) -> None:
        shell = self._shell

        def tell(faults: list[str]) -> None:
            if faults:
                found = "; ".join(faults)
                shell.report(
                    DamagedProjectError(
                        f"{shell.store.name} has faults: {found}.", shell.store.name
                    )
                )
            else:
                shell.inform(
                    "The project has no faults", f"No fault was found in {shell.store.name}."
                )

        shell.run("Checking the project", shell.project.store_job(check_project), done=tell)

    def _offer_backup(self, error: BaseException) -> dialogs.Dialog | None:
        shell = self._shell
        path = self._opening or (shell.store.path if shell.has_project else None)
        if path is None or not (backups := backups_of(path)):
            return None
        is_lost = not path.exists() or path.stat().st_size == 0
        # A study, or any other file that is open beside the project, can be the damaged one.
        is_damaged = isinstance(error, DamagedProjectError) and (
            self._opening is not None or error.store_name == shell.store.name
        )
        if not (is_damaged or (is_lost and self._opening)):
            return None
        made = time.strftime("%Y-%m-%d at %H:%M", time.localtime(backups[0].stat().st_mtime))
        is_gone = not path.exists()
        cause = f"{path} has been moved or deleted." if is_gone else error
        dialog = dialogs.question(
            shell.window,
            "Open the latest backup?",
            f"{cause}\n\nThere is a backup made on {made}. It does not have later work. "
            "Opening it changes no other file.",
            "Open the Backup",
        )
        beside = path if path.parent.is_dir() else data_folder() / path.name
        dialog.accepted.connect(lambda: self.open(restore(backups[0], beside)))
        if is_gone and path == default_project():
            start_empty = dialog.add_button("Start Empty")
            start_empty.clicked.connect(dialog.reject)
            start_empty.clicked.connect(lambda: self.create(path))
        return dialog

    def _offer_to_open_anyway(self, error: BaseException) -> dialogs.Dialog | None:
        if not (isinstance(error, OpenElsewhereError) and (path := self._opening)):
            return None
        dialog = dialogs.question(
            self._shell.window,
            "This project is open elsewhere",
            f"{error}\n\nIf you open it here too, Nuhara merges the work from both places "
            "whenever the file changes.",
            "Open Anyway",
        )
        dialog.accepted.connect(lambda: self.open(path, despite_lock=True))
        return dialog
