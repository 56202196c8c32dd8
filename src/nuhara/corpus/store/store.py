"""Creating, opening and closing a project, and its transactions."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, MetaData, inspect, select
from sqlalchemy.exc import DBAPIError

from nuhara.corpus.store import engines, server_rules, versions
from nuhara.corpus.store.errors import ServerUnavailableError, came_from, explain
from nuhara.corpus.store.file_locks import FileLocks
from nuhara.corpus.store.ids import random_id
from nuhara.corpus.store.server_address import ServerAddress, is_server_url
from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.record import format_version, settings
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import parse_scheme, syriac_scheme

PROJECT = "project"
PROJECT_SUFFIX = ".nuhara"

# Each try at a server that is away can take seconds, which no keystroke should wait for.
_RETRY_SECONDS = 5.0
_BULK_CACHE_MEGABYTES = 16


class Store:
    """Threads may share one. Another process opens its own from `location`."""

    def __init__(self, location: str | Path, cache_megabytes: int = _BULK_CACHE_MEGABYTES) -> None:
        self.path: Path | None = None
        self.location: str
        if isinstance(location, str) and is_server_url(location):
            self.location = ServerAddress.of(location)
            self.name = str(self.location)
            self._engine = engines.connect_to_server(self.location)
        else:
            self.path = Path(location).absolute()
            self.location, self.name = str(self.path), str(location)
            self._engine = engines.connect_to_file(self.path, cache_megabytes)
        self._outage: tuple[float, str] | None = None
        self._locks: FileLocks | None = None
        self._counting = threading.RLock()
        self._users = 0
        self._is_closed = False

    @classmethod
    def create(
        cls,
        location: str | Path,
        scheme: Scheme | None = None,
        *,
        kind: str = PROJECT,
        more_tables: MetaData | None = None,
        fill: Callable[[Connection], None] | None = None,
    ) -> Self:
        """A study is a project of another `kind`, with more tables.

        `fill` adds rows before the project exists, so that a failure leaves nothing.
        """
        scheme = scheme or syriac_scheme()
        if is_server_url(location):
            with cls(location) as store:
                store._lay_out(scheme, kind, more_tables, fill)
        elif Path(location).exists():
            raise NuharaError(f"{location} exists, and was left as it is. Choose another name.")
        else:
            with replacing(Path(location)) as draft, cls(draft) as store:
                store.name = str(location)
                store._lay_out(scheme, kind, more_tables, fill)
        return cls.open(location, kind=kind)

    @classmethod
    def open(
        cls,
        location: str | Path,
        *,
        kind: str | None = PROJECT,
        cache_megabytes: int = _BULK_CACHE_MEGABYTES,
    ) -> Self:
        """With `kind` None, a project or a study will do."""
        store = cls(location, cache_megabytes)
        try:
            store._admit(kind)
        except BaseException:
            store.close()
            raise
        return store

    def close(self) -> None:
        """Never waits. A thread that is still reading finishes, and then closes the store."""
        self._is_closed = True
        self._count_users(0)

    def _count_users(self, change: int) -> None:
        with self._counting:
            self._users += change
            # A connection that outlived its locks could later write to a log that is deleted.
            if self._is_closed and not self._users:
                locks, self._locks = self._locks, None
                with locks.letting_go(self) if locks else nullcontext():
                    self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        if self._outage and time.monotonic() < self._outage[0]:
            raise ServerUnavailableError(self._outage[1])
        self._count_users(1)
        try:
            with self._engine.connect() as db:
                self._outage = None
                yield db
        except DBAPIError as error:
            explained = explain(error, self.name) if came_from(error, self._engine) else None
            if explained is None:
                raise
            if isinstance(explained, ServerUnavailableError):
                self._outage = (time.monotonic() + _RETRY_SECONDS, str(explained))
            raise explained from error
        finally:
            self._count_users(-1)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For many reads that must agree with each other, while others go on writing."""
        with self.read() as db:
            db.exec_driver_sql(
                "BEGIN" if self.path else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, on disk when the block ends."""
        with self.read() as db, db.begin():
            if self.path:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db

    @cached_property
    def scheme(self) -> Scheme:
        with self.read() as db:
            return parse_scheme(get_setting(db, "scheme"))

    @cached_property
    def kind(self) -> str:
        with self.read() as db:
            return str(get_setting(db, "kind"))

    @cached_property
    def project_id(self) -> int:
        """Shared by all copies of the project."""
        with self.read() as db:
            return int(get_setting(db, "id"))

    @cached_property
    def role(self) -> str | None:
        """The name under which a server has this user work, unless they lead the project."""
        if self.path:
            return None
        with self.read() as db:
            return server_rules.bound_role(db)

    @property
    def is_lead(self) -> bool:
        return self.role is None

    def checkpoint(self) -> None:
        """Fold the log into the file, so that a plain copy of the file is whole. Never waits."""
        if self.path:
            with self.read() as db:
                db.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    def save_copy(self, target: Path) -> None:
        """Write a whole, compact copy of a project file, while work goes on."""
        if self.path is None:
            raise NuharaError(f"{self.name} is on a server. Move it to a file to have a copy.")
        # Another database's log would be replayed into the copy.
        if target.resolve() == self.path.resolve() or Path(f"{target}-wal").exists():
            raise NuharaError(f"{target} is an open project. Choose another name for the copy.")
        with replacing(target) as draft, self.read() as db:
            db.exec_driver_sql("VACUUM INTO ?", (str(draft),))

    def _lay_out(
        self,
        scheme: Scheme,
        kind: str,
        more_tables: MetaData | None,
        fill: Callable[[Connection], None] | None,
    ) -> None:
        with self.write() as db:
            if inspect(db).has_table(format_version.name):
                raise NuharaError(f"{self.name} is in use already. Choose an empty database.")
            metadata.create_all(db)
            if more_tables:
                more_tables.create_all(db)
            db.execute(format_version.insert().values(version_num=versions.CURRENT))
            set_setting(db, "kind", kind)
            set_setting(db, "id", random_id())
            set_setting(db, "scheme", scheme.source)
            if fill:
                fill(db)
            if not self.path:
                server_rules.install_rules(db)

    def _admit(self, kind: str | None) -> None:
        """Refuse what this program must not touch, before anything is written."""
        wanted = kind or PROJECT
        if self.path and not self.path.is_file():
            raise NuharaError(
                f"There is no {wanted} at {self.name}. Check the name, or make one with "
                f"`nuhara {wanted} create`."
            )
        with self.read() as db:
            if not all(inspect(db).has_table(each.name) for each in (format_version, settings)):
                raise NuharaError(
                    f"{self.name} is not a Nuhara {wanted}. Choose one that Nuhara made, or make "
                    f"one with `nuhara {wanted} create`."
                )
            version = str(db.scalar(select(format_version.c.version_num)))
        if version != versions.CURRENT:
            versions.refuse_unknown(version, self.name)
            if self.path:
                self.save_copy(self.path.with_stem(f"{self.path.stem} (format {version})"))
            with self.write() as db:
                versions.upgrade(db)
        if kind and self.kind != kind:
            raise NuharaError(f"{self.name} is a {self.kind}, not a {kind}. Choose a {kind}.")
        if self.path:
            with self.read() as db:
                db.exec_driver_sql("PRAGMA journal_mode=WAL")
                db.scalar(select(format_version.c.version_num))  # opens the log
                self._locks = FileLocks.hold(self.path, self)
