"""A project while a window has it open."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Concatenate

from PySide6.QtCore import QLockFile, QSysInfo
from sqlalchemy import make_url

from nuhara.app.jobs.job import Job, P, R, call_with_editor, call_with_store
from nuhara.corpus.editor import Editor, default_author
from nuhara.corpus.store.file.project_file import is_writable
from nuhara.corpus.store.settings import COPY_FOR, get_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS
from nuhara.errors import NuharaError

# A gesture needs few pages, and a larger cache would only fill with those that it has written.
_CACHE_MEGABYTES = 1


class OpenElsewhereError(NuharaError):
    """Another computer or user has the project open, or had when it stopped."""


class OpenProject:
    def __init__(
        self, location: str | Path, author: str | None = None, *, despite_lock: bool = False
    ) -> None:
        with ExitStack() as opened:
            self.store = Store.open(location, cache_megabytes=_CACHE_MEGABYTES)
            opened.enter_context(self.store)
            self.editor = Editor(self.store, author or _own_name(self.store))
            self._merging, self._locks = (
                opened.enter_context(ExitStack()),
                opened.enter_context(ExitStack()),
            )
            self.merges_its_file = self.store.file is not None
            if self.store.file:
                self._merging.enter_context(self.store.file.held_by_window())
                self._lock(self.store.file.path, despite_lock)
            self._opened = opened.pop_all()

    @property
    def location(self) -> str:
        return self.store.location

    @property
    def author(self) -> str:
        return self.editor.author

    @property
    def title(self) -> str:
        if self.store.path:
            return self.store.path.stem
        address = make_url(self.store.name)
        return f"{address.database} on {address.host or 'this computer'}"

    @property
    def has_texts(self) -> bool:
        with self.store.read() as db:
            return db.scalar(PRESENT_TEXT_IDS.limit(1)) is not None

    def store_job(
        self, function: Callable[Concatenate[Store, P], R], /, *args: P.args, **kwargs: P.kwargs
    ) -> Job[R]:
        """The child opens the project, and passes its store as the first argument."""
        return Job(call_with_store, self.location, function, *args, **kwargs)

    def editor_job(
        self, function: Callable[Concatenate[Editor, P], R], /, *args: P.args, **kwargs: P.kwargs
    ) -> Job[R]:
        """The child opens the project, and passes the author's editor as the first argument."""
        return Job(call_with_editor, self.location, self.author, function, *args, **kwargs)

    def move_lock(self) -> None:
        """After the file has been renamed."""
        self._locks.close()
        if self.store.path:
            self._lock(self.store.path, despite_lock=True)

    def stop_merging(self) -> None:
        """From now on, work that differs from the file's is saved under a new name."""
        self.merges_its_file = False
        self._merging.close()

    def close(self) -> None:
        with self._opened:
            self.editor.flush()

    def _lock(self, path: Path, despite_lock: bool) -> None:
        """Beside the file, where every user sees it. A read-only place needs none."""
        real = path.resolve()
        lock = QLockFile(str(real.with_name(f".{real.name}.lock")))
        lock.setStaleLockTime(0)  # Stale only once its process is gone, however old it is.
        self._locks.callback(lock.unlock)
        if not is_writable(real) or lock.tryLock(0):
            return
        _, host, _ = lock.getLockInfo()
        is_here = host == _host_in_locks()
        # Qt removes no lock that a live process of this computer holds.
        if (is_here or despite_lock) and lock.removeStaleLockFile():
            lock.tryLock(0)
        elif not despite_lock and lock.error() == QLockFile.LockError.LockFailedError:
            whose = "another user of this computer" if is_here else f"the computer “{host}”"
            raise OpenElsewhereError(
                f"{path} is open in another Nuhara window, of {whose}. Close it there first, if "
                "you can."
            )


def _host_in_locks() -> str:
    """On Windows, Qt writes the short name in capitals, and not the name on the network."""
    return os.environ.get("COMPUTERNAME", "") if os.name == "nt" else QSysInfo.machineHostName()


def _own_name(store: Store) -> str:
    user = default_author()
    with store.read() as db:
        return str(get_setting(db, COPY_FOR, user, user))
