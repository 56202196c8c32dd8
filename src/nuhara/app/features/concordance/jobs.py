"""The concordance's long work, for a child process."""

from pathlib import Path

from nuhara.app.jobs.analyzer_loader import AnalyzerLoader
from nuhara.corpus.editing.consistency import Finding, find_inconsistencies
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.kwic import export_lines
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search
from nuhara.corpus.store.store import Store
from nuhara.progress import Progress


def update_index(store: Store, progress: Progress) -> None:
    current_index(store, progress)


def export(store: Store, search: Search, order: Order, target: Path, progress: Progress) -> None:
    with store.read() as db:
        hits = find(db, current_index(store, progress), search)
        export_lines(db, hits, order, store.scheme, target, search.annotator, progress)


def check(
    store: Store, loader: AnalyzerLoader | None, annotator: str | None, progress: Progress
) -> list[Finding]:
    return find_inconsistencies(store, loader() if loader else None, annotator, progress)
