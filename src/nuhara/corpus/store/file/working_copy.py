"""A project's private database on this computer, and saving it to the user's file."""

import errno
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from nuhara.corpus.store.engines import connect_sqlite
from nuhara.corpus.store.errors import NotSavedError
from nuhara.corpus.store.file import project_file, write_ahead_log
from nuhara.corpus.store.file.project_file import (
    RECOVERED,
    FileChangedError,
    FileSummary,
    fingerprint,
    free_name,
)
from nuhara.corpus.store.file.revisions import Revision, includes, read_revision
from nuhara.corpus.store.file.state import SyncState
from nuhara.corpus.store.file.write_ahead_log import ChangedPages
from nuhara.errors import NuharaError
from nuhara.files import is_in_use
from nuhara.places import data_folder

LARGE_BYTES = 16 << 20
"""A larger file gets only its changed pages, since rewriting it at each pause would wear a disk."""
WINDOW_LOCK = "window"
_SETTLE_SECONDS = 0.3
_SETTLE_TRIES = 10
_WRITER_WAIT_SECONDS = 1.0


class WorkingCopy:
    """Any number of threads and processes use one. `saving.lock` guards its state and its file."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = folder / "project.sqlite"

    @property
    def state(self) -> SyncState:
        """For those who do not hold the lock. Windows cannot replace a file that is being read."""
        with self.lock("state"):
            return SyncState.read(self.folder)

    def set_state(self, state: SyncState) -> None:
        with self.lock("state"):
            state.write(self.folder)

    @property
    def revision(self) -> Revision:
        with self.connect() as db:
            return read_revision(db)

    @property
    def is_large(self) -> bool:
        return self.database.stat().st_size > LARGE_BYTES

    def is_edited(self, state: SyncState, own: Revision) -> bool:
        """A copy that is only read, as for an export, leaves its file to other programs."""
        return not includes(state.at_opening, own) or self.is_locked(WINDOW_LOCK)

    def connect(self) -> closing[sqlite3.Connection]:
        return closing(connect_sqlite(self.database))

    def lock(self, name: str) -> FileLock:
        return FileLock(self.folder / f"{name}.lock", thread_local=False, poll_interval=0.002)

    def is_locked(self, pattern: str) -> bool:
        """Whether a live process holds a lock whose name matches."""
        for path in self.folder.glob(f"{pattern}.lock"):
            try:
                with self.lock(path.stem).acquire(blocking=False):
                    pass
            except Timeout:
                return True
        return False

    @contextmanager
    def changing_state(self) -> Iterator[SyncState]:
        with self.lock("saving"):
            state = self.state
            yield state
            if state != self.state:
                self.set_state(state)

    def save(self) -> bool:
        """Bring the file up to date, and never overwrite work that this copy lacks.

        False if that must wait for a merge, or for a long transaction to end.
        """
        with self.lock("saving"):
            state = self.state
            try:
                for _ in range(_SETTLE_TRIES):
                    with suppress(FileChangedError):
                        return self._save(state)
                raise OSError(errno.EBUSY, "another program keeps changing it")
            except (OSError, sqlite3.Error) as error:
                is_held = isinstance(error, PermissionError) and is_in_use(Path(state.path))
                raise NotSavedError(state.path, error, is_in_use=is_held) from error
            except NuharaError as error:  # as when the data folder has no room for the state
                raise NotSavedError(state.path, error.__cause__ or error) from error

    def save_beside(self, state: SyncState) -> Path:
        """Write the copy under a new name, and leave the file alone."""
        path = Path(state.path)
        if not (path.parent.is_dir() and project_file.accepts_files(path.parent)):
            path = data_folder() / path.name
        recovered = free_name(path, RECOVERED)
        with self.connect() as db:
            db.execute("BEGIN")
            state.in_file = read_revision(db)
            state.fingerprint = project_file.write_whole(db, recovered, self.draft(recovered), [])
        state.path, state.is_being_written = str(recovered), False
        return recovered

    def draft(self, path: Path) -> Path:
        # Dropbox and OneDrive pass over such names.
        return path.with_name(f".~{self.folder.name}.tmp")

    def shorten_log(self) -> None:
        """After a transaction, which stands whatever happens here.

        Never waits, since a save under way does the same.
        """
        if write_ahead_log.is_long(self.database):
            failures = (Timeout, OSError, NuharaError, sqlite3.Error)
            with suppress(*failures), self.lock("saving").acquire(blocking=False):
                state = self.state
                if state.log_has_all_changes:
                    state.log_has_all_changes = False
                    self.set_state(state)
                with write_ahead_log.writers_locked_out(self.database, 0) as is_alone:
                    if is_alone:
                        with self.connect() as db:
                            write_ahead_log.checkpoint(db)

    def find_damage(self) -> list[str]:
        """Reads all of the database. A failure of the disk is raised, since it may pass."""
        try:
            with self.connect() as db:
                findings = [row[0] for row in db.execute("PRAGMA quick_check(1)")]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            return [str(error)]
        return [] if findings == ["ok"] else findings

    def delete(self) -> None:
        SyncState.delete(self.folder)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _save(self, state: SyncState) -> bool:
        own = self.revision
        is_edited = self.is_edited(state, own)
        if fingerprint(Path(state.path)) != state.fingerprint:
            if not self._examine_file(state, is_edited):
                return not is_edited or self._branch(state)
            self.set_state(state)
        if not (is_edited and own) or (includes(state.in_file, own) and not state.is_being_written):
            return True
        if includes(own, state.in_file):
            return self._write(state)
        return False if self.is_locked(WINDOW_LOCK) else self._branch(state)

    def _examine_file(self, state: SyncState, is_edited: bool) -> bool:
        """Learn what another program did to the file. False if it is no longer this project's."""
        path = Path(state.path)
        seen = _settled_fingerprint(path)
        # A save in place that was cut short leaves a file that only this copy can mend.
        is_same_inode = bool(seen) and seen[:1] == state.fingerprint[:1]
        is_own = state.is_being_written and is_same_inode and self.is_large
        found = _summary_if_sound(path) if seen else None
        if found and found.project_id == state.project_id:
            is_older = state.in_file != found.revision and includes(state.in_file, found.revision)
            if is_edited and is_older:
                state.notices.append(
                    f"{path} was replaced by an older copy while it was open. Nuhara has saved it "
                    "again, with all your work. To go back to an older copy, close the project "
                    "before you replace its file."
                )
            state.fingerprint, state.in_file = seen, found.revision
            state.is_being_written = is_own and includes(self.revision, found.revision)
        elif is_own and not found:
            state.fingerprint = seen
        elif state.fingerprint and (renamed := project_file.find_renamed(path, state.fingerprint)):
            state.path = str(renamed)
            return True
        elif found or not is_edited:
            return False
        else:
            if seen:
                aside = path.rename(free_name(path, "damaged"))
                fate = f"was replaced by a file that cannot be read, which is now {aside.name}"
            elif path.parent.is_dir():
                fate = "was moved or deleted while it was open"
            else:
                raise OSError(errno.ENOENT, "its folder is gone")
            state.notices.append(f"{path} {fate}. Nuhara has saved it again, with all your work.")
            state.fingerprint, state.in_file = [], {}
        state.log_has_all_changes = False
        return True

    def _branch(self, state: SyncState) -> bool:
        old = Path(state.path)
        new = self.save_beside(state)
        state.log_has_all_changes = False
        state.notices.append(
            f"Another file took the place of {old} while it was open, and was left as it is. "
            f"All the work done here is in {new}. Keep both files."
        )
        self.set_state(state)
        return True

    def _write(self, state: SyncState) -> bool:
        path = Path(state.path)
        if not project_file.is_writable(path):
            raise OSError(errno.EROFS, "the file or its folder is read-only")
        if state.in_file == state.at_opening and (kept := project_file.keep_older_format(path)):
            state.notices.append(
                f"{path} is now in this Nuhara's format, so colleagues must update Nuhara to open "
                f"it. The old file is kept as {kept.name}."
            )
        can_patch = state.log_has_all_changes and self.is_large
        # Stated first, since a kill after the checkpoint would leave neither true.
        self.set_state(replace(state, is_being_written=True, log_has_all_changes=False))
        with self.connect() as db:
            with write_ahead_log.writers_locked_out(self.database, _WRITER_WAIT_SECONDS) as alone:
                if not alone:
                    self.set_state(state)
                    return False
                pages = self._checkpoint(db, can_patch)
                db.execute("BEGIN")
                revision = read_revision(db)
            state.is_being_written, state.log_has_all_changes = True, False
            if pages is None:
                draft = self.draft(path)
                state.fingerprint = project_file.write_whole(db, path, draft, state.fingerprint)
            elif fingerprint(path) == state.fingerprint:
                state.fingerprint = project_file.write_pages(path, *pages, state.fingerprint)
            else:
                raise FileChangedError
        state.in_file, state.is_being_written, state.log_has_all_changes = revision, False, True
        self.set_state(state)
        return True

    def _checkpoint(self, db: sqlite3.Connection, can_patch: bool) -> ChangedPages | None:
        is_short = not write_ahead_log.is_long(self.database)
        frames = write_ahead_log.checkpoint(db)
        if can_patch and is_short and frames > 0:
            return write_ahead_log.read_pages(self.database, frames)
        return None


def _summary_if_sound(path: Path) -> FileSummary | None:
    """A file that merely cannot be opened now is an error, and not damage."""
    with path.open("rb"):
        return None if project_file.find_damage(path) else project_file.read_summary(path)


def _settled_fingerprint(path: Path) -> project_file.Fingerprint:
    """The other program may be half-way through its copy."""
    seen = fingerprint(path)
    time.sleep(_SETTLE_SECONDS)
    if fingerprint(path) != seen:
        raise FileChangedError
    return seen
