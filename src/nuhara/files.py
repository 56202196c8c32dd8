"""Writing a file whole or not at all, and never over someone's work."""

import os
import secrets
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from nuhara.errors import NuharaError

_DATABASE_LOGS = ("wal", "shm", "journal")
_SHARING_VIOLATION = 32
_RENAME_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)

draft_listeners: list[Callable[[Path], object]] = []
"""Each is told of a draft before it is made, so as to remove it if this process is killed."""


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | str | None] = ()) -> None:
    """Refuse an output that would replace a project, a study, a packet, an input or another output.

    A folder among the inputs stands for all that is in it. What names no file is passed over.
    """
    paths = [path for path in outputs if path]
    read, places = set[tuple[int, int] | None](), set[object]()
    if any(map(_identity, paths)):
        named = [Path(each) for each in inputs if each]
        read = {_identity(each) for path in named for each in _with_contents(path)} - {None}
    for path in paths:
        if _holds_database(path):
            raise NuharaError(
                f"{path} holds a project, a study, a packet or another database, so it is never "
                "replaced. Nothing was written. Choose another name."
            )
        if _identity(path) in read:
            raise NuharaError(
                f"{path} is also to be read, and writing there would replace it. Nothing was "
                "written. Give the result another name or folder."
            )
        if (place := _identity(path) or _place_of_new(path)) in places:
            raise NuharaError(
                f"{path} is named for two results, and one would replace the other. Nothing was "
                "written. Give each a file of its own."
            )
        places.add(place)
        _require_not_in_use(path)


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _place_of_new(path: Path) -> object:
    real = Path(os.path.realpath(path))
    # Windows, macOS and memory sticks tell no capitals from small letters.
    return _identity(real.parent) or real.parent, unicodedata.normalize("NFD", real.name).casefold()


def _with_contents(path: Path) -> Iterator[Path]:
    yield path
    for folder, _, names in os.walk(path):
        yield from (Path(folder, name) for name in names)


def _holds_database(path: Path) -> bool:
    """Also a damaged one, and the log in which a crash has left its latest work."""
    with explained(path):
        if not (path.is_file() and path.stat().st_size):
            return False
    owner, _, ending = path.name.rpartition("-")
    if owner and ending in _DATABASE_LOGS and _holds_database(path.with_name(owner)):
        return True
    import sqlite3

    # Through SQLite, since closing the file ourselves would drop the locks that it holds on it.
    try:
        with closing(sqlite3.connect(sqlite_uri(path, "immutable=1"), uri=True)) as db:
            return bool(db.execute("PRAGMA page_count").fetchone()[0])
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN:
            _require_not_in_use(path)
        return error.sqlite_errorcode != sqlite3.SQLITE_NOTADB


def is_in_use(path: Path) -> bool:
    """Windows neither replaces nor renames a file that any program has open."""
    if sys.platform == "win32" and path.is_file():
        try:
            path.rename(path)
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
    return False


def _require_not_in_use(path: Path) -> None:
    for pause in _RENAME_PAUSES:
        if not is_in_use(path):
            return
        time.sleep(pause)
    raise NuharaError(
        f"{path} is open in another program, such as Excel or Word, so it could not be replaced. "
        "Nothing was changed. Close it there and try again, or choose another name."
    )


def despite_readers(rename: Callable[[], object]) -> None:
    """On Windows, virus scanners and sync clients hold each new file open for a moment."""
    for pause in _RENAME_PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            rename()
            return
        time.sleep(pause)
    rename()


def sqlite_uri(path: PurePath, options: str) -> str:
    """`as_uri` would give a Windows network share a host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def name_draft(path: Path) -> Path:
    """A place beside `path` for a file or a folder that is yet to be written."""
    draft = path.with_name(f".{secrets.token_hex(4)}-{path.name}")
    for listener in draft_listeners:
        listener(draft)
    return draft


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty file to write, which takes the place of `path` if the block succeeds."""
    check_outputs([path])
    draft = name_draft(path)
    with explained(path):
        draft.touch(exist_ok=False)
        try:
            yield draft
            flush_to_disk(draft)
            check_outputs([path])  # A project may have been put there during long work.
            despite_readers(lambda: draft.replace(path))
            flush_to_disk(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    """Make a file's content, or the names in a folder, outlast a power cut.

    Not for a database that this process has open: closing the file would drop SQLite's locks.
    """
    if not path.is_dir():
        _flush(path, os.O_RDWR)
        return
    # Windows and some network file systems cannot flush a folder.
    with suppress(OSError):
        _flush(path, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There `fsync` stops at the drive's cache. Network shares offer nothing more.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a message."""
    try:
        yield
    except OSError as error:
        if isinstance(error, PermissionError):
            for each in (path, *path.glob("*")):
                _require_not_in_use(each)
        raise NuharaError(
            f"{path} could not be written: {error.strerror or error}. Nothing was changed. "
            "Choose a file in a folder that exists, has room and is not read-only."
        ) from error
