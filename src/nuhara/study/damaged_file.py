"""Detecting that a study's or a packet's file is damaged, and what to do about it."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from nuhara.corpus.store.backups import backups_of
from nuhara.corpus.store.errors import DamagedProjectError
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.settings import get_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.history import events, settings
from nuhara.errors import NuharaError
from nuhara.study import tables

# Damage within a row shows only when what it holds is decoded.
_UNREADABLE = (DamagedProjectError, DBAPIError, ValueError, LookupError, TypeError)


class DamagedStudyError(NuharaError):
    """No `DamagedProjectError`, for which the window would offer the open project's backup."""


@contextmanager
def reading_packet(path: Path) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise DamagedStudyError(
            f"{path.name} is damaged, or is not a packet. Ask for it to be sent again."
        ) from error


@contextmanager
def reading_study(path: Path) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        cure = "Open an undamaged copy of it."
        if backups := backups_of(path):
            cure = f"Its latest backup is {backups[0]}. Copy that to a new name, and open the copy."
        raise DamagedStudyError(f"{path.name} is damaged, or is not a study. {cure}") from error


def require_arrived(packet: Path) -> None:
    """The store would say to make a new one, which nobody who was sent a packet can do."""
    if not packet.is_file():
        raise NuharaError(f"There is no packet at {packet}. Check the name, or ask for it again.")
    if not packet.stat().st_size:
        raise DamagedProjectError(f"{packet} is empty.")


def require_whole(packet: Store) -> None:
    """Before a participant works in it, or its rows replace the study's."""
    if faults := check_project(packet):
        raise DamagedProjectError("; ".join(faults))
    # SQLite checks its pages, and not what the rows say.
    with packet.read() as db:
        for table in (*metadata.sorted_tables, *tables.metadata.sorted_tables):
            db.execute(select(table)).all()
        for column in (settings.c.value, events.c.detail, tables.trials.c.gold):
            for value in filter(None, db.scalars(select(column))):
                json.loads(value)
        tomllib.loads(get_setting(db, "scheme"))
