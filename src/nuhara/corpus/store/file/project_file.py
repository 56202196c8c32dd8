"""The user's file: a whole SQLite database that never has a log or a journal beside it."""

import errno
import hashlib
import os
import secrets
import shutil
import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from glob import escape
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeAlias

from nuhara.corpus.store.file.revisions import Revision, has_table, read_revision
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.versions import CURRENT
from nuhara.files import despite_readers, flush_to_disk, replacing, sqlite_uri

Fingerprint: TypeAlias = list[int]
"""A file's inode, size and time of last change, which a rename keeps. Empty if there is none."""

RECOVERED = "recovered"
# From SQLite's file format: the header's two bytes that say "no write-ahead log".
_MODE_OFFSET, _NO_LOG = 18, b"\1\1"


class FileSummary(NamedTuple):
    project_id: str
    revision: Revision


class FileChangedError(Exception):
    """Another program changed the file during a save, which left it alone."""


def fingerprint(file: Path | int) -> Fingerprint:
    try:
        status = os.stat(file)  # noqa: PTH116 - it may be a descriptor
    except OSError:
        return []
    return [status.st_ino, status.st_size, status.st_mtime_ns]


def is_writable(path: Path) -> bool:
    """A save replaces the file, so its folder must allow that too."""
    return all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists())


def accepts_files(folder: Path) -> bool:
    """By trying, since Windows calls every folder writable, even on a read-only share.

    A full or absent disk is no refusal: work waits for it in the working copy.
    """
    trial = folder / f".~{secrets.token_hex(4)}.tmp"
    try:
        trial.touch(exist_ok=False)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS)
    despite_readers(trial.unlink)
    return True


def open_for_reading(path: Path) -> closing[sqlite3.Connection]:
    """Takes no lock, makes no file, and ignores any log beside it."""
    return closing(sqlite3.connect(sqlite_uri(path, "immutable=1&mode=ro"), uri=True))


def read_summary(path: Path) -> FileSummary | None:
    """None for a database that is not Nuhara's. Raises `sqlite3.Error` for any other file."""
    with open_for_reading(path) as db:
        if not (has_table(db, "alembic_version") and has_table(db, "settings")):
            return None
        found = db.execute("SELECT value FROM settings WHERE author = '' AND name = 'id'")
        return FileSummary("".join(row[0] for row in found), read_revision(db) or _origin(path))


def _origin(path: Path) -> Revision:
    """Format 1 has no revision, so its bytes stand for one."""
    with path.open("rb") as file:
        return {str(content_id(hashlib.file_digest(file, "sha256").hexdigest())): 1}


def find_damage(path: Path) -> list[str]:
    try:
        with open_for_reading(path) as db:
            findings = [row[0] for row in db.execute("PRAGMA integrity_check(10)")]
    except sqlite3.DatabaseError as error:
        return [str(error)]
    return [] if findings == ["ok"] else findings


def find_renamed(path: Path, known: Fingerprint) -> Path | None:
    with suppress(OSError):
        return next((each for each in path.parent.iterdir() if fingerprint(each) == known), None)
    return None


def free_name(path: Path, reason: str) -> Path:
    """Such as "Acts (recovered 2027-01-02 11.30).nuhara"."""
    stamp = time.strftime("%Y-%m-%d %H.%M")
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    names = (path.with_stem(f"{path.stem} ({reason} {stamp}{each})") for each in suffixes)
    return next(name for name in names if not name.exists())


def recovered_files(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{escape(path.stem)} ({RECOVERED} *){escape(path.suffix)}"))


def keep_older_format(path: Path) -> Path | None:
    """So that its user can go back to an older Nuhara. A study's copy would outlive an erasure."""
    if path.exists():
        with suppress(sqlite3.DatabaseError), open_for_reading(path) as db:
            [[version]] = db.execute("SELECT version_num FROM alembic_version")
            is_project = db.execute(
                "SELECT 1 FROM settings WHERE name = 'kind' AND value = ?", ['"project"']
            ).fetchall()
            kept = path.with_stem(f"{path.stem} (format {version})")
            if version != CURRENT and is_project and not kept.exists():
                with replacing(kept) as draft:
                    shutil.copyfile(path, draft)
                return kept
    return None


def write_whole(
    source: sqlite3.Connection, path: Path, draft: Path, expected: Fingerprint
) -> Fingerprint:
    """Replace the file at one stroke, so that a copy made at any moment is whole."""

    def put_in_place() -> None:
        if fingerprint(path) != expected:
            raise FileChangedError
        draft.replace(path)

    try:
        draft.write_bytes(b"")
        if expected:
            _copy_permissions(path, draft)
        with closing(sqlite3.connect(draft)) as target:
            target.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
            source.backup(target)
        written = write_pages(draft, {}, 0, fingerprint(draft))
        despite_readers(put_in_place)
        flush_to_disk(path.parent)
    finally:
        draft.unlink(missing_ok=True)
    return written


def write_pages(
    path: Path, pages: Mapping[int, bytes], size: int, expected: Fingerprint
) -> Fingerprint:
    """Change the file in place. `pages` are by offset, and a `size` of 0 keeps the file's own."""
    with path.open("rb+", buffering=0) as file:
        # Of the open file, since these pages would ruin another that had just taken its name.
        if fingerprint(file.fileno()) != expected:
            raise FileChangedError
        for offset, page in (*sorted(pages.items()), (_MODE_OFFSET, _NO_LOG)):
            file.seek(offset)
            if file.write(page) != len(page):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if size:
            file.truncate(size)
        written = fingerprint(file.fileno())
    # Windows and network drives set the time only as the file closes.
    if (closed := fingerprint(path))[:1] != written[:1]:
        return written
    flush_to_disk(path)
    return closed


def _copy_permissions(path: Path, draft: Path) -> None:
    # Memory sticks and some shares have none to set.
    with suppress(OSError):
        shutil.copymode(path, draft)
        if hasattr(os, "chown"):
            os.chown(draft, -1, path.stat().st_gid)
