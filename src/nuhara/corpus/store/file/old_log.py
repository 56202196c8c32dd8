"""The write-ahead log that a crash of version 0.1 leaves beside a file of format 1."""

import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from nuhara.corpus.store.file import project_file
from nuhara.corpus.store.file.project_file import RECOVERED, find_damage, free_name
from nuhara.corpus.store.file.write_ahead_log import log_of
from nuhara.files import explained

# Rows that are never deleted, so a later state of the same file has them all.
_HISTORY = "SELECT id, 0 FROM gestures UNION ALL SELECT sitting, number FROM events"


def apply_old_log(path: Path) -> None:
    """Nothing in a log says which file it belongs to, so it is tried on a copy first."""
    log = log_of(path)
    if not log.exists() or not log.stat().st_size:
        return
    with explained(path), TemporaryDirectory() as folder:
        replayed = Path(shutil.copyfile(path, Path(folder, "replayed")))
        shutil.copyfile(log, log_of(replayed))
        try:
            with closing(sqlite3.connect(replayed)) as db:
                db.execute("PRAGMA journal_mode=DELETE")
            history = None if find_damage(replayed) else _history(replayed)
        except sqlite3.DatabaseError:
            history = None
        is_damaged = bool(find_damage(path))
        # Another program's database keeps its log.
        if history is None and (is_damaged or not project_file.read_summary(path)):
            return
        if history is None:
            log.rename(free_name(path, "log of an earlier file").with_suffix(".log"))
        elif is_damaged or history >= _history(path):
            _write(replayed, path)
        elif not history <= _history(path):
            logging.getLogger("nuhara").warning(
                "The work from before %s was replaced is in %s. Open that file, or merge it into "
                "the project.",
                *(path, _write(replayed, free_name(path, RECOVERED))),
            )
        log.unlink(missing_ok=True)
        Path(f"{path}-shm").unlink(missing_ok=True)


def _history(path: Path) -> set[tuple[int, int]]:
    with project_file.open_for_reading(path) as db:
        return set(db.execute(_HISTORY))


def _write(source: Path, target: Path) -> Path:
    with project_file.open_for_reading(source) as db:
        draft = target.with_name(f".~{target.name}.tmp")
        project_file.write_whole(db, target, draft, project_file.fingerprint(target))
    return target
