"""Connecting to a project's file or server."""

import socket
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, QueuePool, create_engine, event, make_url

from nuhara.corpus.store.server.address import ServerAddress
from nuhara.corpus.store.server.tls import tls_parameters
from nuhara.files import sqlite_uri

LONGEST_LOG_BYTES = 8 << 20
_LOCK_WAIT_SECONDS = 20
# A server that has gone must be noticed in seconds, not in the minutes that TCP allows. Keepalives
# do that while an answer is awaited, but not while a request is still unacknowledged.
_SERVER_PATIENCE = {
    "connect_timeout": 4,
    "keepalives_idle": 10,
    "keepalives_interval": 1,
    "keepalives_count": 4,
}
UNACKNOWLEDGED_LIMITS = {
    "linux": (18, 4000),  # TCP_USER_TIMEOUT, the only one that libpq can set, in milliseconds
    "darwin": (0x80, 4),  # TCP_RXT_CONNDROPTIME
    "win32": (5, 4),  # TCP_MAXRT
}


def connect_to_server(address: ServerAddress) -> Engine:
    url = make_url(str(address)).set(drivername="postgresql+psycopg")
    _, given = url.get_dialect()().create_connect_args(url)
    extra = {**_SERVER_PATIENCE, **tls_parameters(given), "password": address.find_password()}
    engine = create_engine(url, connect_args=extra, pool_pre_ping=True)
    event.listen(engine, "connect", _limit_retransmission, insert=True)
    return engine


def _limit_retransmission(connection: Any, record: object) -> None:
    borrowed = socket.socket(fileno=connection.fileno())
    try:
        if borrowed.family in (socket.AF_INET, socket.AF_INET6):
            borrowed.setsockopt(socket.IPPROTO_TCP, *UNACKNOWLEDGED_LIMITS[sys.platform])
    finally:
        borrowed.detach()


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
