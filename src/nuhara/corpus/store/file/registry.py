"""Finding, making, recovering and removing this computer's working copies."""

import logging
import secrets
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from nuhara.corpus.names import folded
from nuhara.corpus.store.engines import connect_sqlite
from nuhara.corpus.store.errors import NotSavedError
from nuhara.corpus.store.file.old_log import apply_old_log
from nuhara.corpus.store.file.project_file import fingerprint, read_summary
from nuhara.corpus.store.file.revisions import includes
from nuhara.corpus.store.file.state import DamagedStateError, SyncState
from nuhara.corpus.store.file.working_copy import WorkingCopy
from nuhara.corpus.store.ids import random_id
from nuhara.files import flush_to_disk
from nuhara.places import data_folder

_KEPT = 2
"""How many large working copies stay after closing, so that their projects open at once."""
_USERS = "user-*"
_DAMAGED = "damaged"
_CRASHED_COPY_SECONDS = 30 * 24 * 3600

log = logging.getLogger("nuhara")


class Lease:
    """One store's use of a working copy. A copy with no live lease is closed, or has crashed."""

    def __init__(self, copy: WorkingCopy) -> None:
        self.copy, self.copy_id = copy, copy.state.copy_id
        # While any connection is open, SQLite keeps the log that the next save reads.
        self._connection = connect_sqlite(copy.database)
        self._connection.execute("PRAGMA journal_mode=WAL")
        self._connection.execute("PRAGMA user_version")
        self._lock = copy.lock(f"user-{secrets.token_hex(4)}")
        self._lock.acquire()

    def release(self) -> None:
        """The last to leave saves the file, and then has no more need of the copy."""
        with _registry():
            self._lock.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)
            try:
                is_done = not self.copy.is_locked(_USERS) and self.copy.save()
            finally:
                self._connection.close()
            if is_done:
                _close(self.copy)
                _prune()


def lease_working_copy(path: Path) -> Lease | None:
    """None if `path` is missing, or a database that is not Nuhara's."""
    path = path.resolve()
    with _registry():
        for copy in _copies():
            if _serves(copy, _as_spelt_by(copy, path)):
                return Lease(copy)
        if not path.is_file():
            return None
        apply_old_log(path)
        while True:
            seen, loaded = fingerprint(path), _load(path)
            if loaded is None:
                return None
            if fingerprint(path) == seen:
                return Lease(loaded)
            loaded.delete()


def delete_idle_copies(project_id: int) -> None:
    with _registry():
        for copy in _copies():
            if copy.state.project_id == str(project_id) and not copy.is_locked(_USERS):
                copy.delete()
        for folder in _folder().glob(f"{_DAMAGED}-{project_id}-*"):
            shutil.rmtree(folder)


def _folder() -> Path:
    folder = data_folder() / "working"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def _registry() -> Iterator[None]:
    with FileLock(_folder() / "registry.lock", poll_interval=0.002):
        yield


def _copies() -> Iterator[WorkingCopy]:
    for folder in sorted(each for each in _folder().iterdir() if each.is_dir()):
        if folder.name.startswith(_DAMAGED):
            continue
        copy = WorkingCopy(folder)
        if not (SyncState.exists_in(folder) and copy.database.exists()):
            copy.delete()
        elif _readable_state(copy):
            yield copy
        elif not copy.is_locked(_USERS):
            _set_aside(copy)


def _readable_state(copy: WorkingCopy) -> SyncState | None:
    with suppress(DamagedStateError):
        return copy.state
    return None


def _set_aside(copy: WorkingCopy) -> None:
    """It may hold work that its file lacks. It is named for its project, for an erasure to find."""
    state, summary = _readable_state(copy), None
    with suppress(sqlite3.Error):
        summary = read_summary(copy.database)
    project_id = known.project_id if (known := state or summary) else "unknown"
    aside = copy.folder.rename(_folder() / f"{_DAMAGED}-{project_id}-{copy.folder.name}")
    log.warning(
        "Nuhara's working copy of %s is damaged, and is no longer used. If your latest work is "
        "missing, try to open %s.",
        *(state.path if state else "a project", WorkingCopy(aside).database),
    )


def _as_spelt_by(copy: WorkingCopy, path: Path) -> Path:
    """A Mac takes Müller, müller and their decomposed forms for one name, and resolves none."""
    known = Path(copy.state.path)
    is_same = folded(str(known)) == folded(str(path)) and fingerprint(known) == fingerprint(path)
    return known if is_same and fingerprint(path) else path


def _serves(copy: WorkingCopy, path: Path) -> bool:
    """Whether this copy is the one to open `path` with. One that it has outdated is dealt with."""
    state, seen = copy.state, fingerprint(path)
    if state.path != str(path):
        if not seen or seen != state.fingerprint or fingerprint(Path(state.path)) == seen:
            return False
        with copy.changing_state() as state:  # The file was renamed or moved.
            state.path = str(path)
    if not copy.is_locked(_USERS):
        if _is_damaged(copy):
            _set_aside(copy)
            return False
        if not _resume(copy, path):
            copy.delete()
            return False
    if seen != copy.state.fingerprint:
        with suppress(NotSavedError):
            copy.save()
    state = copy.state
    is_current = fingerprint(path) == state.fingerprint and state.in_file == state.at_opening
    return state.path == str(path) and (is_current or copy.is_edited(state, copy.revision))


def _is_damaged(copy: WorkingCopy) -> bool:
    """A save would carry the damage into the file. A closed copy is kept to open at once."""
    with suppress(sqlite3.DatabaseError):
        if copy.state.was_closed and copy.revision:
            return False
    return bool(copy.find_damage())


def _resume(copy: WorkingCopy, path: Path) -> bool:
    """Take up a copy that nobody uses. False if the file is to be loaded afresh."""
    own = copy.revision
    try:
        found = read_summary(path)
    except sqlite3.Error:
        found = None
    with copy.changing_state() as state:
        with suppress(OSError):
            copy.draft(path).unlink(missing_ok=True)
        if state.was_closed or includes(state.at_opening, own):
            if fingerprint(path) != state.fingerprint or not found:
                return False
            if not found.revision == state.in_file == own:
                return False
            state.log_has_all_changes &= state.was_closed
            state.at_opening = own
        elif found and not (
            found.project_id == state.project_id
            and includes(own, found.revision)
            and includes(found.revision, state.in_file)
        ):
            if not includes(found.revision, own):
                log.warning(
                    "%s was replaced after Nuhara stopped unexpectedly. The work from before "
                    "that is in %s. Open that file, or merge it into the project.",
                    *(path, copy.save_beside(state)),
                )
            return False
        else:
            state.log_has_all_changes = False
        state.copy_id, state.was_closed = random_id(), False
    return True


def _load(path: Path) -> WorkingCopy | None:
    seen, found = fingerprint(path), read_summary(path)
    if found is None:
        return None
    copy = WorkingCopy(_folder() / secrets.token_hex(8))
    copy.folder.mkdir()
    try:
        shutil.copyfile(path, copy.database)
        flush_to_disk(copy.database)
        revision = found.revision
        copy.set_state(
            SyncState(str(path), found.project_id, random_id(), seen, revision, revision)
        )
        flush_to_disk(_folder())
    except BaseException:
        copy.delete()
        raise
    return copy


def _close(copy: WorkingCopy) -> None:
    for notice in copy.state.notices:
        log.warning("%s", notice)
    if copy.is_large:
        with copy.changing_state() as state:
            state.was_closed, state.notices = True, []
    else:
        copy.delete()


def _prune() -> None:
    """Delete idle copies that hold nothing which their files lack, and are not worth their room."""
    idle = [copy for copy in _copies() if not copy.is_locked(_USERS)]
    kept = 0
    for copy in sorted(idle, key=lambda each: -each.folder.stat().st_mtime_ns):
        state = copy.state
        if state.was_closed:
            is_wanted = kept < _KEPT and fingerprint(Path(state.path)) == state.fingerprint
            kept += is_wanted
        else:
            is_recent = time.time() - copy.database.stat().st_mtime < _CRASHED_COPY_SECONDS
            is_wanted = is_recent or state.is_being_written
            try:
                is_wanted = is_wanted or not includes(state.in_file, copy.revision)
            except sqlite3.DatabaseError:  # It is dealt with when its own file is next opened.
                is_wanted = True
        if not is_wanted:
            copy.delete()
