"""Asking for a study's passphrase, wherever the window is about to show what it holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from nuhara.app.jobs.threads import in_thread
from nuhara.study.participants.passphrase import is_locked, is_passphrase
from nuhara.study.study import Study
from nuhara.ui.study.proctor_dialogs import ask_passphrase


def unlock(parent: QWidget, path: Path, then: Callable[[Path], object], locked: bool) -> None:
    def is_right(attempt: str) -> bool:
        with Study.open(path) as study:
            return is_passphrase(study, attempt)

    if locked:
        words = f"It opens “{path.stem}”. If it is forgotten, see Timed studies in the manual."
        ask_passphrase(parent, words, is_right, partial(then, path))
    else:
        then(path)


def unlock_any_file(parent: QWidget, then: Callable[[Path], object], path: Path) -> None:
    """It may be a large project, so a thread finds out."""
    in_thread(parent, partial(is_locked, path), partial(unlock, parent, path, then))
