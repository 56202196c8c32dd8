"""Merging copies, and moving to, signing in to and admitting people to a server."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit

from nuhara.app.features.team import jobs
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.errors import SignInError
from nuhara.corpus.store.server.address import ServerAddress
from nuhara.corpus.store.store import PROJECT_SUFFIX
from nuhara.corpus.team.merge import MergeResult
from nuhara.corpus.team.people import admit_person, dismiss_person, list_admitted, list_people
from nuhara.errors import NuharaError
from nuhara.ui.team.server_dialog import ServerDialog
from nuhara.ui.widgets import dialogs
from nuhara.ui.widgets.file_dialogs import ask_files, ask_target

_MOVING = (
    "Name an empty database that you own. You become the project's lead. The file stays as it is, "
    "and can be merged in later."
)


class TeamActions(QObject):
    conflicts_requested = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell

    def ask_merge(self) -> None:
        def merge(paths: list[Path]) -> None:
            others = [str(path) for path in paths]
            job = self._shell.project.editor_job(jobs.merge_copies, others, report_progress)
            self._shell.change("Merging", job, done=self._merged)

        ask_files(self._shell.window, "Merge Copies", f"Projects (*{PROJECT_SUFFIX})", merge)

    def _merged(self, merged: MergeResult) -> None:
        dialog = dialogs.Dialog(self._shell.window, "The copies are merged", merged.summary)
        if merged.conflicts:
            dialog.offer("Decide the Conflicts", cancel=False)
            dialog.add_button("Later").clicked.connect(dialog.reject)
            dialog.accepted.connect(self._show_conflicts)
        else:
            dialog.offer("OK", cancel=False)
        dialog.open()

    def _show_conflicts(self) -> None:
        self._shell.show_view("team")
        self.conflicts_requested.emit()

    def sign_in_dialog(self, known: str = "", words: str = "") -> dialogs.Dialog:
        words = words or "The project's lead gives you the server, your name and a password."
        dialog = ServerDialog(self._shell.window, "Sign in to a project", words, "Sign In", known)
        dialog.accepted.connect(lambda: self._sign_in(dialog.address()))
        return dialog

    def offer_sign_in(self, error: BaseException) -> dialogs.Dialog | None:
        if isinstance(error, SignInError):
            return self.sign_in_dialog(error.address, str(error))
        return None

    def ask_move_to_server(self, known: str = "", words: str = _MOVING) -> None:
        heading = "Move the project to a PostgreSQL server"
        dialog = ServerDialog(self._shell.window, heading, words, "Move", known)

        def move() -> None:
            address = dialog.address()

            def failed(error: Exception) -> None:
                if isinstance(error, NuharaError):
                    self.ask_move_to_server(address, str(error))
                else:
                    self._shell.report(error)

            self._move(address, self._sign_in, failed)

        dialog.accepted.connect(move)
        dialog.open()

    def ask_move_to_file(self) -> None:
        def move(target: Path) -> None:
            self._move(str(target), self._shell.open_project, self._shell.report)

        ask_target(
            self._shell.window, "Move to a File", self._shell.project.title, PROJECT_SUFFIX, move
        )

    def ask_people(self) -> None:
        shell = self._shell
        admitted = list_admitted(shell.store)
        others = [
            each for each in list_people(shell.store) if each not in (*admitted, shell.author)
        ]
        dialog = dialogs.question(
            shell.window,
            "Who may work in this project?",
            f"Admitted: {', '.join(admitted) or 'nobody but the lead'}.\n"
            + f"Not admitted: {', '.join(others)}.\n" * bool(others)
            + "\nType the name of a role on the server. To make a new role, also type a "
            "password. If you remove someone, their work stays.",
            "Admit",
        )
        name, password = dialog.add_field("", "Name"), dialog.add_field("", "Password")
        name.setPlaceholderText("Name")
        password.setPlaceholderText("Password, for a new role")
        password.setEchoMode(QLineEdit.EchoMode.Password)
        name.setFocus()

        def admit() -> None:
            admit_person(shell.store, name.text().strip(), password.text())
            shell.status(f"{name.text()} may now sign in.")

        def remove() -> None:
            dismiss_person(shell.store, name.text().strip())
            shell.status(f"{name.text()} may no longer sign in.")
            dialog.reject()

        dialog.accepted.connect(admit)
        dialog.add_button("Remove").clicked.connect(remove)
        dialog.open()

    def _move(
        self, target: str, then: Callable[[Any], object], failed: Callable[[Exception], object]
    ) -> None:
        job = self._shell.project.store_job(jobs.move, target, report_progress)
        self._shell.change("Moving", job, done=then, failed=failed)

    def _sign_in(self, address: ServerAddress) -> None:
        try:
            self._shell.open_project(address)
        except NuharaError as error:
            self.sign_in_dialog(address, str(error)).open()
            return
        if address.password and not address.remember_password():
            self._shell.status(
                "This computer cannot store the password. You must type it again next time."
            )
