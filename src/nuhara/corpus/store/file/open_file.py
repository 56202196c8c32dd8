"""A project file while a store has it open."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import cast

from filelock import Timeout
from sqlalchemy import Connection

from nuhara.corpus.store.errors import ReadOnlyError
from nuhara.corpus.store.file import project_file
from nuhara.corpus.store.file.autosave import Autosave
from nuhara.corpus.store.file.registry import Lease
from nuhara.corpus.store.file.revisions import UNITED, count_write, include_revision, includes
from nuhara.corpus.store.file.working_copy import WINDOW_LOCK
from nuhara.errors import NuharaError

_LOCK_SECONDS = 0.1


class OpenFile:
    def __init__(self, lease: Lease, path: Path) -> None:
        self.path = path
        """Follows a rename."""
        self.is_released = False
        self.is_behind = False
        """Another program has put work into the file that must be merged."""
        self._lease, self._copy = lease, lease.copy
        self._known_path = self._copy.state.path
        self._is_writable = self._has_written = False
        self._has_notices = threading.Event()
        self.database = self._copy.database
        self.autosave = Autosave(self._copy, self._read_state)
        self._read_state()

    @property
    def is_large(self) -> bool:
        return self._copy.is_large

    @contextmanager
    def counting(self, db: Connection) -> Iterator[None]:
        """Within a transaction, which then gives the project a new revision if it changed it."""
        path = Path(self._known_path)
        self._is_writable = self._is_writable or (
            project_file.is_writable(path) and project_file.accepts_files(path.parent)
        )
        if not self._is_writable:
            raise ReadOnlyError(self.path)
        connection = cast("sqlite3.Connection", db.connection.driver_connection)
        before = connection.total_changes
        db.info.pop(UNITED, None)
        yield
        if connection.total_changes != before and not db.info.get(UNITED):
            count_write(db, self._lease.copy_id)

    def committed(self) -> None:
        self._has_written = True
        self._copy.shorten_log()
        self.autosave.request()

    def migrated(self, db: Connection) -> None:
        """The file stays in its old format until the first real change."""
        include_revision(db, self._copy.state.at_opening)

    def plan_whole_save(self) -> None:
        """Before a change that is no transaction of the project's, such as a migration."""
        with self._copy.changing_state() as state:
            state.log_has_all_changes = False

    def save(self) -> None:
        try:
            self._copy.save()
        finally:
            self._read_state()

    def purge(self) -> bool:
        """Leave no trace of deleted rows. False if a reader keeps some in the log."""
        with self._copy.lock("saving"), self._copy.connect() as db:
            self._copy.set_state(
                replace(self._copy.state, log_has_all_changes=False, is_being_written=True)
            )
            db.execute("VACUUM")
            [[is_busy, _, _]] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.save()
        return not is_busy

    def held_by_window(self) -> AbstractContextManager[object]:
        """While this is held, saves wait for a merge where they would go to a new file."""
        try:
            # Not at once, since a save may be looking whether it is held.
            return self._copy.lock(WINDOW_LOCK).acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            raise NuharaError(
                f"{self.path} is open in another Nuhara window, and was left as it is. "
                "Continue in that window, or close it and open the project again here."
            ) from None

    def take_notices(self) -> list[str]:
        if not self._has_notices.is_set():
            return []
        self._has_notices.clear()
        with self._copy.changing_state() as state:
            notices, state.notices = state.notices, []
        return notices

    def find_damage(self) -> list[str]:
        """In the file itself, which a working copy that was kept says nothing of."""
        self.save()
        with self._copy.lock("saving"):
            return project_file.find_damage(Path(self._known_path))

    def finish(self) -> None:
        self.autosave.stop()
        if self._has_written:
            self._has_written = False
            self.save()

    def release(self) -> None:
        self.is_released = True
        try:
            self.finish()
        finally:
            self._lease.release()

    def _read_state(self) -> None:
        state = self._copy.state
        if state.path != self._known_path:
            self._known_path, self.path = state.path, Path(state.path)
        self.is_behind = state.in_file != state.at_opening and not includes(
            self._copy.revision, state.in_file
        )
        if state.notices:
            self._has_notices.set()
