"""Writing a file whole or not at all."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nuhara.errors import NuharaError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty file to write, which takes the place of `path` if the block succeeds."""
    draft = path.with_name(f".{secrets.token_hex(4)}-{path.name}")
    with explained(path):
        draft.touch(exist_ok=False)
        try:
            yield draft
            flush_to_disk(draft)
            draft.replace(path)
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
        raise NuharaError(
            f"{path} could not be written: {error.strerror or error}. Nothing was changed. "
            "Choose a file in a folder that exists, has room and is not read-only."
        ) from error
