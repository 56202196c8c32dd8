"""Searching a project by a typed query, for `Project.search` and the `search` command."""

from collections.abc import Iterable

from sqlalchemy import Connection

from nuhara.api.common import Row
from nuhara.corpus.exporting import require_annotator
from nuhara.corpus.search import kwic
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search
from nuhara.corpus.store.store import Store
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, silent


def find_hits(store: Store, db: Connection, search: Search, progress: Progress = silent) -> Hits:
    """An annotator whom the project does not know is an error, and not an empty result."""
    hits = find(db, current_index(store, progress), search)
    if search.annotator and not hits.total and not {"*", "?"} & set(search.annotator):
        require_annotator(db, search.annotator, store.name)
    return hits


def line_rows(lines: Iterable[kwic.Line], hits: Hits, search: Search, scheme: Scheme) -> list[Row]:
    header = kwic.table_header(scheme, hits)
    rows = (kwic.table_row(line, scheme, hits, search.annotator) for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]
