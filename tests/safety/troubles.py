"""What can befall a project's file."""

import ctypes
import os
import signal
import sqlite3
import stat
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

_CAPABILITIES_VERSION = 0x20080522
_SET_SECURE_BITS, _NO_SETUID_FIXUP = 28, 4
# Windows ends a process at once for any signal, and makes the signal its exit status.
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
KILLED = KILL if sys.platform == "win32" else -KILL


@contextmanager
def full_disk(room=0):
    """No file of this process can be written beyond its first `room` bytes."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(path):
    if sys.platform == "win32" and path.is_dir():
        pytest.skip("a folder's read-only flag means nothing on Windows")
    mode = path.stat().st_mode
    path.chmod(mode & ~stat.S_IWUSR)
    try:
        with _unprivileged():
            yield
    finally:
        path.chmod(mode)


@contextmanager
def _unprivileged():
    """Root's privileges ignore permissions, so this thread lays them down.

    Becoming another user would not do, since Python itself may be where only root can read it.
    """
    if sys.platform == "win32" or os.geteuid():
        yield
        return
    libc = ctypes.CDLL(None)
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective, sets[0] = sets[0], 0
    # Otherwise `access` would still answer as for root.
    assert libc.prctl(_SET_SECURE_BITS, _NO_SETUID_FIXUP) == 0
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        libc.capset(header, sets)
        libc.prctl(_SET_SECURE_BITS, 0)


def save_as_newer(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '999'")


def cut_short(path):
    os.truncate(path, path.stat().st_size // 2)


def overwrite_words(path):
    """Damage that opening the file does not come upon."""
    with closing(sqlite3.connect(path)) as db:
        [[page]] = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'words'")
        [[size]] = db.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def authors_in_file(path):
    """How many words each person has analysed, in the one file alone."""
    with closing(sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True)) as db:
        return dict(db.execute("SELECT author, count(*) FROM annotations GROUP BY author"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
