"""Connecting to a project's file or server."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Engine, QueuePool, create_engine, make_url

from nuhara.corpus.store.server.address import ServerAddress
from nuhara.corpus.store.server.tls import tls_parameters
from nuhara.files import sqlite_uri

LONGEST_LOG_BYTES = 8 << 20
_LOCK_WAIT_SECONDS = 20
# A server that has gone must be noticed in seconds, not in the minutes that TCP allows.
_SERVER_PATIENCE = {"connect_timeout": 4, "tcp_user_timeout": 4000, "keepalives_idle": 10}


def connect_to_server(address: ServerAddress) -> Engine:
    url = make_url(str(address)).set(drivername="postgresql+psycopg")
    _, given = url.get_dialect()().create_connect_args(url)
    extra = {**_SERVER_PATIENCE, **tls_parameters(given), "password": address.find_password()}
    return create_engine(url, connect_args=extra, pool_pre_ping=True)


def connect_to_file(database: Callable[[], Path], cache_megabytes: int) -> Engine:
    def connect() -> sqlite3.Connection:
        connection = connect_sqlite(database())
        connection.execute(f"PRAGMA cache_size={-1000 * cache_megabytes}")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool)


def connect_sqlite(database: Path, wait_seconds: float = _LOCK_WAIT_SECONDS) -> sqlite3.Connection:
    connection = sqlite3.connect(
        sqlite_uri(database, "mode=rw"),
        uri=True,
        timeout=wait_seconds,
        isolation_level=None,  # The store begins each write itself, to lock before it reads.
        check_same_thread=False,
    )
    connection.executescript(f"""
        PRAGMA trusted_schema=OFF;  -- projects arrive by mail
        PRAGMA synchronous=FULL;
        PRAGMA fullfsync=ON;  -- on macOS, a plain sync stops at the drive's cache
        PRAGMA wal_autocheckpoint=0;
        PRAGMA journal_size_limit={LONGEST_LOG_BYTES // 2};
    """)
    return connection
