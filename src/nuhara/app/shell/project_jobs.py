"""Work on a whole project, for a child process."""

from pathlib import Path

from nuhara.corpus.editor import Editor
from nuhara.corpus.store.backups import back_up
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.progress import Progress


def save_copy(location: str, target: Path, progress: Progress) -> None:
    with Store.open(location) as store:
        store.save_copy(target)


def make_backup(location: str, progress: Progress) -> None:
    with Store.open(location) as store:
        back_up(store)


def check(location: str, progress: Progress) -> list[str]:
    with Store.open(location) as store:
        return check_project(store)


def take_step(location: str, author: str, redo: bool, progress: Progress) -> str:
    """Undo or redo, and say which step it was."""
    with Store.open(location) as store:
        editor = Editor(store, author)
        return (editor.redo() if redo else editor.undo()).label
