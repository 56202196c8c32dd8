"""The working copy's write-ahead log: checkpoints, and the pages that it holds."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.store.engines import LONGEST_LOG_BYTES, connect_sqlite

# From SQLite's file format.
_LOG_HEADER = struct.Struct(">8xI20x")  # the page size
_FRAME_HEADER = struct.Struct(">II16x")  # the page's number, and after a commit how many there are


class ChangedPages(NamedTuple):
    by_offset: dict[int, bytes]
    database_size: int


def log_of(database: Path) -> Path:
    return Path(f"{database}-wal")


def is_long(database: Path) -> bool:
    log = log_of(database)
    return log.exists() and log.stat().st_size > LONGEST_LOG_BYTES


@contextmanager
def writers_locked_out(database: Path, wait_seconds: float) -> Iterator[bool]:
    """Yields False if a transaction is under way for longer than the wait."""
    with closing(connect_sqlite(database, wait_seconds=wait_seconds)) as db:
        try:
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        yield db.in_transaction


def checkpoint(db: sqlite3.Connection) -> int:
    """Returns the number of frames in the log.

    Call it only with writers locked out: before 3.51.3, SQLite can lose a commit that falls within
    a checkpoint. That is also why no connection makes checkpoints by itself.
    """
    [[_, frames, _]] = db.execute("PRAGMA wal_checkpoint(PASSIVE)")
    return int(frames)


def read_pages(database: Path, frames: int) -> ChangedPages:
    pages, page_count, page_size = {}, 0, 0
    with log_of(database).open("rb") as log:
        if frames:
            [page_size] = _LOG_HEADER.unpack(log.read(_LOG_HEADER.size))
        for _ in range(frames):
            number, page_count = _FRAME_HEADER.unpack(log.read(_FRAME_HEADER.size))
            pages[(number - 1) * page_size] = log.read(page_size)
    return ChangedPages(pages, page_count * page_size)
