"""Making a project for another task."""

from pathlib import Path

from PySide6.QtWidgets import QListWidget

from nuhara.app.shell.shell import Shell
from nuhara.corpus.store.store import PROJECT_SUFFIX, Store
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import is_syriac, read_scheme, shipped_schemes
from nuhara.ui.widgets import dialogs
from nuhara.ui.widgets.file_dialogs import ask_file, ask_target

_UNITS = {"word": "each word", "span": "runs of words", "sentence": "each sentence"}


def ask_task(shell: Shell) -> None:
    schemes = [each for each in shipped_schemes().values() if not is_syriac(each)]
    words = "A task says what is annotated, and with which tags. The manual shows how to write one."
    dialog = dialogs.question(shell.window, "What is the new project for?", words, "Continue…")
    tasks = QListWidget()
    tasks.setAccessibleName("Tasks")
    tasks.addItems([f"{each.title}: {_UNITS[each.target]}" for each in schemes])
    tasks.addItem("A scheme file of my own…")
    tasks.setCurrentRow(0)
    tasks.doubleClicked.connect(dialog.accept)
    dialog.body.addWidget(tasks)
    tasks.setFocus()

    def ask_place(scheme: Scheme) -> None:
        def create(path: Path) -> None:
            Store.create(path, scheme).close()
            shell.open_project(path)

        ask_target(shell.window, "New Project", scheme.title, PROJECT_SUFFIX, create)

    def go_on() -> None:
        if tasks.currentRow() < len(schemes):
            ask_place(schemes[tasks.currentRow()])
        else:
            ask_file(
                shell.window, "Scheme", "Schemes (*.toml)", lambda p: ask_place(read_scheme(p))
            )

    dialog.accepted.connect(go_on)
    dialog.open()
