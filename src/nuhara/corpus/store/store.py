"""Creating, opening and closing a project, and its transactions."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, MetaData, inspect, select
from sqlalchemy.exc import DBAPIError

from nuhara.corpus.store import engines, versions
from nuhara.corpus.store.errors import (
    MissingProjectError,
    NotSavedError,
    ServerUnavailableError,
    came_from,
    explain,
    is_failed_write,
)
from nuhara.corpus.store.file.open_file import OpenFile
from nuhara.corpus.store.file.registry import lease_working_copy
from nuhara.corpus.store.file.revisions import count_write
from nuhara.corpus.store.ids import random_id
from nuhara.corpus.store.server import permissions
from nuhara.corpus.store.server.address import ServerAddress, is_server_url
from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.history import format_version, settings
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import parse_scheme, syriac_scheme
from nuhara.places import data_folder

PROJECT = "project"
PROJECT_SUFFIX = ".nuhara"

# Each try at a server that is away can take seconds, which no keystroke should wait for.
_RETRY_SECONDS = 5.0
_BULK_CACHE_MEGABYTES = 16


class Store:
    """Threads may share one. Another process opens its own from `location`."""

    def __init__(self, location: str | Path, cache_megabytes: int = _BULK_CACHE_MEGABYTES) -> None:
        self.file: OpenFile | None = None
        self._address: ServerAddress | None = None
        if isinstance(location, str) and is_server_url(location):
            self._address = ServerAddress.of(location)
            self._given = str(self._address)
            self._engine = engines.connect_to_server(self._address)
        else:
            self._given, self._path = str(location), Path(location).absolute()
            self._engine = engines.connect_to_file(self._database, cache_megabytes)
        self._outage: tuple[float, str] | None = None
        self._counting = threading.RLock()
        self._users = 0
        self._is_closed = False

    @property
    def path(self) -> Path | None:
        """None on a server."""
        return self.file.path if self.file else None if self._address else self._path

    @property
    def location(self) -> str:
        return self._address or str(self.path)

    @property
    def name(self) -> str:
        """For messages: as the user gave it, unless the file has been renamed since."""
        return str(self.path) if self.file and self.file.path != self._path else self._given

    @name.setter
    def name(self, name: str) -> None:
        self._given = name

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
        """Saves the file. A thread that is still reading finishes, and then closes the store."""
        self._is_closed = True
        try:
            if self.file and not self.file.is_released:
                self.file.finish()
        finally:
            self._count_users(0)

    def _count_users(self, change: int) -> None:
        with self._counting:
            if (
                self.file and self.file.is_released and change > 0
            ):  # a thread that was slow to start
                self._open_file(PROJECT)
            self._users += change
            if self._is_closed and not self._users:
                self._engine.dispose()
                if self.file and not self.file.is_released:
                    self.file.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        with suppress(NotSavedError) if error else nullcontext():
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
        with self._transaction() as db, self.file.counting(db) if self.file else nullcontext():
            yield db
        if self.file:
            self.file.committed()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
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
            return permissions.bound_role(db)

    @property
    def is_lead(self) -> bool:
        return self.role is None

    def save(self) -> None:
        """Bring the file up to date now. Otherwise that follows each pause, and closing."""
        if self.file:
            self.file.save()

    def save_copy(self, target: Path) -> None:
        """Write a whole, compact copy of a project file, while work goes on."""
        if self.path is None:
            raise NuharaError(f"{self.name} is on a server. Move it to a file to have a copy.")
        if target.resolve() == self.path.resolve():
            raise NuharaError(f"{target} is an open project. Choose another name for the copy.")
        with replacing(target) as draft, self.read() as db:
            try:
                db.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            except DBAPIError as error:
                if is_failed_write(error):
                    raise OSError(error.orig) from error  # for `replacing` to name the copy
                raise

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
            if self.path:
                count_write(db, random_id())
            else:
                permissions.install_rules(db)

    def _database(self) -> Path:
        """Only a project that is being made is written directly."""
        return self.file.database if self.file else self._path

    def _open_file(self, wanted: str) -> None:
        path = self.file.path if self.file else self._path
        try:
            lease = lease_working_copy(path)
        except sqlite3.Error as error:
            raise explain(DBAPIError(None, None, error), self.name) or error from error
        except OSError as error:
            raise NuharaError(
                f"{self.name} could not be opened: {error.strerror or error} "
                f"({error.filename or data_folder()}). Check that you may read it, and that this "
                "computer's disk has room for a working copy of it."
            ) from error
        if lease is None and not path.is_file():
            raise MissingProjectError(
                f"There is no {wanted} at {self.name}. Check the name, or make one with "
                f"`nuhara {wanted} create`."
            )
        if lease is None:
            raise self._not_ours(wanted)
        self.file = OpenFile(lease, path)

    def _not_ours(self, wanted: str) -> NuharaError:
        return NuharaError(
            f"{self.name} is not a Nuhara {wanted}. Choose one that Nuhara made, or make "
            f"one with `nuhara {wanted} create`."
        )

    def _admit(self, kind: str | None) -> None:
        """Refuse what this program must not touch, before anything is written."""
        wanted = kind or PROJECT
        if self.path:
            self._open_file(wanted)
        with self.read() as db:
            if not all(inspect(db).has_table(each.name) for each in (format_version, settings)):
                raise self._not_ours(wanted)
            version = str(db.scalar(select(format_version.c.version_num)))
        if version != versions.CURRENT:
            versions.refuse_unknown(version, self.name)
            self._migrate()
        if kind and self.kind != kind:
            raise NuharaError(f"{self.name} is a {self.kind}, not a {kind}. Choose a {kind}.")

    def _migrate(self) -> None:
        if self.file:
            self.file.plan_whole_save()
        with self._transaction() as db:
            versions.upgrade(db)
            if self.file:
                self.file.migrated(db)
