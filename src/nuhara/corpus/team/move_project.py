"""Copying rows between projects, and with that a whole project to a server and back."""

from collections.abc import Callable, Iterator
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Table, select

from nuhara.corpus.store.rows import IN_LIST_SIZE, Row, insert_new
from nuhara.corpus.store.server.address import is_server_url
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.history import revisions
from nuhara.errors import NuharaError
from nuhara.progress import Progress, silent


def rows_of(db: Connection, table: Table, *where: ColumnElement[bool]) -> Iterator[list[Row]]:
    """In batches, so that a table of any size streams."""
    query = select(table).where(*where).execution_options(yield_per=IN_LIST_SIZE)
    names = table.c.keys()
    for batch in db.execute(query).partitions():
        yield [dict(zip(names, row, strict=True)) for row in batch]


def copy_rows(
    source: Connection, target: Connection, table: Table, *where: ColumnElement[bool]
) -> None:
    """Those whose keys the target lacks."""
    for batch in rows_of(source, table, *where):
        insert_new(target, table, batch)


def require_lead(store: Store, action: str) -> None:
    if not store.is_lead:
        raise NuharaError(
            f"Only the lead of {store.name} may {action}, so nothing was changed. Ask the lead, or "
            "sign in as the role that made the project."
        )


def move_project(
    source: Store,
    target: str | Path,
    progress: Progress = silent,
    *,
    trim: Callable[[Connection], None] | None = None,
) -> None:
    """Make `target` the same project, history and all. The source is left as it is."""
    require_lead(source, "move it")

    def fill(db: Connection) -> None:
        with source.snapshot() as original:
            for number, table in enumerate(metadata.sorted_tables):
                progress("Copying", number / len(metadata.tables))
                db.execute(table.delete())
                # A trimmed copy must not claim to include all of the original.
                if table is not revisions:
                    copy_rows(original, db, table)
        if trim:
            trim(db)
        if is_server_url(target):
            db.exec_driver_sql("ANALYZE")

    Store.create(target, source.scheme, fill=fill).close()
