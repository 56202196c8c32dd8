"""Reading the cells that words keep from a table's own columns."""

import json
from typing import TypeAlias

from sqlalchemy import ColumnElement, Connection, select

from nuhara.corpus.store.tables.text import words

Cells: TypeAlias = tuple[tuple[str, str], ...]
"""Each heading and its cell, as in `Word.extra`."""


def stored_cells(db: Connection, where: ColumnElement[bool]) -> dict[int, Cells]:
    """Of those words that have any."""
    rows = db.execute(select(words.c.id, words.c.extra).where(where, words.c.extra != ""))
    return {key: tuple(map(tuple, json.loads(cells))) for key, cells in rows}
