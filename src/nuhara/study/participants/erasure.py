"""All that a study holds of one person: finding it, replacing it and erasing it."""

import json
from collections.abc import Collection, Iterator

from sqlalchemy import ColumnElement, Connection, Table, select

from nuhara.corpus.store.analyses import decode_analysis, store_analyses
from nuhara.corpus.store.backups import delete_backups
from nuhara.corpus.store.rows import batches, insert_new
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.annotation import analyses, annotations
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.errors import NuharaError
from nuhara.study import tables
from nuhara.study.cached_results import forget_results
from nuhara.study.participants.roster import note_erasures
from nuhara.study.study import Study


def work_of(author: str) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """Each table that can hold the person's work, and which of its rows do."""
    own_gestures = select(gestures.c.id).where(gestures.c.author == author)
    yield changes, changes.c.gesture_id.in_(own_gestures)
    for schema in (metadata, tables.metadata):
        for table in schema.sorted_tables:
            if "author" in table.c and table is not tables.participants:
                yield table, table.c.author == author


def delete_work(db: Connection, author: str) -> None:
    for table, own in work_of(author):
        db.execute(table.delete().where(own))


def copy_work(source: Connection, target: Connection, author: str) -> None:
    for table, own in work_of(author):
        copy_rows(source, target, table, own)
    for keys in batches(_analyses_used(source, author)):
        contents = source.scalars(select(analyses.c.content).where(analyses.c.id.in_(keys)))
        store_analyses(target, map(decode_analysis, contents))


def copy_rows(
    source: Connection, target: Connection, table: Table, where: ColumnElement[bool]
) -> None:
    for rows in batches(source.execute(select(table).where(where)).mappings()):
        insert_new(target, table, [dict(row) for row in rows])


def erase(study: Study, pseudonyms: Collection[str], *, took_part: bool = True) -> None:
    """Leave no trace of these people in the file, its log, free pages, backups or analyses.

    Those who took part are counted.
    """
    with study.store.write() as db:
        db.exec_driver_sql("PRAGMA secure_delete=ON")
        if took_part:
            note_erasures(db, pseudonyms)
        for author in pseudonyms:
            delete_work(db, author)
            db.execute(tables.participants.delete().where(tables.participants.c.author == author))
        # Authors share the table of analyses, and a typed headword can say anything.
        for unused in batches(set(db.scalars(select(analyses.c.id))) - _analyses_used(db)):
            db.execute(analyses.delete().where(analyses.c.id.in_(unused)))
    forget_results()
    delete_backups(study.store)
    if study.store.file and not study.store.file.purge():
        raise NuharaError(
            f"The records are deleted, but traces of them remain while another program is reading "
            f"{study.store.name}. Close that program, then close the study."
        )


def _analyses_used(db: Connection, author: str | None = None) -> set[int]:
    """By that author's annotations, or anyone's, now or at any time in their history."""
    query = select(changes.c.after).join(gestures, gestures.c.id == changes.c.gesture_id)
    query = query.where(changes.c.table_name == annotations.name, changes.c.after.is_not(None))
    if author is not None:
        query = query.where(gestures.c.author == author)
    rows = map(json.loads, db.scalars(query))
    return {key for row in rows for key in (row["analysis_id"], row["shown_id"]) if key}
