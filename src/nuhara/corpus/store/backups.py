"""Rotating copies of a project file, kept in the user's data folder."""

import math
import shutil
import time
from pathlib import Path

from nuhara.corpus.store.file.project_file import free_name
from nuhara.corpus.store.file.registry import delete_idle_copies
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.store import PROJECT_SUFFIX, Store
from nuhara.files import replacing
from nuhara.places import data_folder

KEPT = 5
INTERVAL_SECONDS = 3600
_CLOCK_SLACK_SECONDS = 2


def backups_of(path: Path) -> list[Path]:
    """Newest first. Found by the file's place, since a damaged file cannot say who it is."""
    return sorted(_folder().glob(f"[0-9]*-{_place(path)}-*"), key=_number, reverse=True)


def backup_is_due(path: Path) -> bool:
    """One from the future means that the clock has been set back."""
    backups = backups_of(path)
    age = time.time() - backups[0].stat().st_mtime if backups else math.inf
    return not -_CLOCK_SLACK_SECONDS < age <= INTERVAL_SECONDS


def back_up(store: Store) -> Path | None:
    """A server's backups are its administrator's, so a project there gets none."""
    if store.path is None:
        return None
    earlier = backups_of(store.path)
    number = max([time.time_ns(), *(_number(each) + 1 for each in earlier)])
    backup = _folder() / f"{number}-{_place(store.path)}-{store.project_id}{PROJECT_SUFFIX}"
    store.save_copy(backup)
    # A new project of the same name must not push out the backups of the one that it replaced.
    for old in [each for each in earlier if each.stem.endswith(f"-{store.project_id}")][KEPT - 1 :]:
        old.unlink()
    return backup


def restore(backup: Path, lost: Path) -> Path:
    """Copy a backup to the lost file's place, or beside a damaged one. Returns the new project."""
    restored = free_name(lost, "restored") if lost.exists() else lost
    with replacing(restored) as draft:
        shutil.copyfile(backup, draft)
    return restored


def delete_backups(store: Store) -> None:
    """Of this project, wherever its file stood when they were made."""
    for backup in _folder().glob(f"*-{store.project_id}{PROJECT_SUFFIX}*"):
        backup.unlink()
    delete_idle_copies(store.project_id)


def _number(backup: Path) -> int:
    """The time of its making, or later than all before it whatever the clock said."""
    return int(backup.name.partition("-")[0])


def _place(path: Path) -> int:
    return content_id(ascii(path.resolve()))


def _folder() -> Path:
    folder = data_folder() / "backups"
    folder.mkdir(exist_ok=True)
    return folder
