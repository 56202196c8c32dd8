"""Saving a working copy to its file on a thread, as soon as work pauses."""

import sqlite3
import threading
import time
from collections.abc import Callable

from nuhara.corpus.store.file.working_copy import WorkingCopy
from nuhara.errors import NuharaError

_PAUSE_SECONDS = 0.05
_BYTES_A_SECOND_OF_PAUSE = 100e6
"""A save that writes the whole file waits for a longer pause, the larger the file."""
_MOST_PAUSES = 10
"""Work that never pauses is saved after this many pauses' time."""


class Autosave:
    def __init__(self, copy: WorkingCopy, saved: Callable[[], object]) -> None:
        self._copy, self._saved = copy, saved
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._first_request: float | None = None
        self._last_request = 0.0
        self._is_stopped = False
        self.failure: NuharaError | None = None
        """Why the latest save failed."""

    @property
    def is_idle(self) -> bool:
        return self._thread is None

    def request(self) -> None:
        with self._changed:
            self._last_request = time.monotonic()
            self._first_request = self._first_request or self._last_request
            if self._thread is None and not self._is_stopped:
                # Not a daemon, so a script that ends without closing its store still saves it.
                self._thread = threading.Thread(target=self._run, name="autosave", daemon=False)
                self._thread.start()

    def stop(self) -> None:
        """Waits for a save that is under way."""
        with self._changed:
            self._is_stopped, thread = True, self._thread
            self._changed.notify()
        if thread and thread is not threading.current_thread():
            thread.join()

    def _run(self) -> None:
        try:
            while self._wait_for_pause():
                try:
                    self._copy.save()
                    self.failure = None
                except NuharaError as error:
                    self.failure = error
                self._saved()
        except (OSError, sqlite3.Error) as error:
            self.failure = NuharaError(
                f"Nuhara's working copy in {self._copy.folder} cannot be read: {error}. "
                "Your latest work may not be in the file. Close the project, and open it again."
            )
        finally:
            # Whatever ended this thread, the next request must start another.
            with self._changed:
                if self._thread is threading.current_thread():
                    self._thread = None

    def _wait_for_pause(self) -> bool:
        pause = _PAUSE_SECONDS
        if not (self._copy.is_large and self._copy.state.log_has_all_changes):
            pause += self._copy.database.stat().st_size / _BYTES_A_SECOND_OF_PAUSE
        with self._changed:
            while self._first_request and not self._is_stopped:
                due = min(self._last_request + pause, self._first_request + pause * _MOST_PAUSES)
                if due <= time.monotonic():
                    self._first_request = None
                    return True
                self._changed.wait(due - time.monotonic())
            self._thread = None
            return False
