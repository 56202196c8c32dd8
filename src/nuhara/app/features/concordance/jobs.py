"""The concordance's long work, for a child process."""

from pathlib import Path

from nuhara.app.jobs.analyzer_loader import AnalyzerLoader
from nuhara.corpus.editing.consistency import Finding, find_inconsistencies
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.counts import Question, count
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.kwic import export_lines
from nuhara.corpus.search.selection import Selection
from nuhara.corpus.store.store import Store
from nuhara.progress import Progress


def update_index(store: Store, progress: Progress) -> None:
    current_index(store, progress)


def export(store: Store, lines: Selection, order: Order, target: Path, progress: Progress) -> None:
    with store.read() as db:
        hits = lines.hits(db, current_index(store, progress))
        export_lines(db, hits, order, store.scheme, target, lines.search.annotator, progress)


def export_counts(store: Store, question: Question, target: Path, progress: Progress) -> None:
    with store.read() as db:
        count(db, current_index(store, progress), question).export(target)


def check(
    store: Store, loader: AnalyzerLoader | None, annotator: str | None, progress: Progress
) -> list[Finding]:
    return find_inconsistencies(store, loader() if loader else None, annotator, progress)
