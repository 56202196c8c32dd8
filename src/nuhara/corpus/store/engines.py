"""Connecting to a project's file or server."""

import os
import sqlite3
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url

from nuhara.corpus.store.server_address import ServerAddress
from nuhara.corpus.store.server_tls import tls_parameters

_LOCK_WAIT_SECONDS = 20
# A server that has gone must be noticed in seconds, not in the minutes that TCP allows.
_SERVER_PATIENCE = {"connect_timeout": 4, "tcp_user_timeout": 4000, "keepalives_idle": 10}


def connect_to_server(address: ServerAddress) -> Engine:
    url = make_url(str(address)).set(drivername="postgresql+psycopg")
    _, given = url.get_dialect()().create_connect_args(url)
    extra = {**_SERVER_PATIENCE, **tls_parameters(given), "password": address.find_password()}
    return create_engine(url, connect_args=extra, pool_pre_ping=True)


def connect_to_file(path: Path, cache_megabytes: int) -> Engine:
    url, real = URL.create("sqlite", database=str(path)), path.resolve()
    # Even a reader makes a log beside the file. A read-only folder has no room for one, and a
    # read-only file would leave one that stays read-only. Without a log, the file is whole.
    if _is_read_only(real) and not Path(f"{real}-wal").exists():
        url = url.set(database=real.as_uri(), query={"uri": "true", "immutable": "1"})
    engine = create_engine(
        url,
        # The store begins each write itself, to take the lock before it reads.
        connect_args={"isolation_level": None, "timeout": _LOCK_WAIT_SECONDS},
    )
    event.listen(engine, "connect", partial(_configure_sqlite, cache_megabytes))
    return engine


def _is_read_only(path: Path) -> bool:
    return path.exists() and not all(os.access(each, os.W_OK) for each in (path, path.parent))


def _configure_sqlite(cache_megabytes: int, connection: sqlite3.Connection, record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA trusted_schema=OFF")  # projects arrive by mail
    connection.execute(f"PRAGMA cache_size={-1000 * cache_megabytes}")
