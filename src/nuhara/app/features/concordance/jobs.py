"""The concordance's and the dictionary's long work, for a child process."""

from collections.abc import Sequence
from pathlib import Path

from nuhara.app.jobs.analyzer_loader import Loader
from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.entry_edits import merge_entries
from nuhara.corpus.editing.consistency import Finding, find_inconsistencies
from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.kwic import export_lines
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search
from nuhara.corpus.store.store import Store
from nuhara.progress import Progress


def update_index(location: str, progress: Progress) -> None:
    with Store.open(location) as store:
        current_index(store, progress)


def export(location: str, search: Search, order: Order, target: Path, progress: Progress) -> None:
    with Store.open(location) as store, store.read() as db:
        hits = find(db, current_index(store, progress), search)
        export_lines(db, hits, order, store.scheme, target, search.annotator, progress)


def correct(
    location: str, author: str, word_ids: Sequence[int], correction: Correction, progress: Progress
) -> Changed:
    with Store.open(location) as store:
        return correct_words(Editor(store, author), word_ids, correction, progress)


def merge(
    location: str,
    author: str,
    entry: Entry,
    into: Entry,
    word_ids: Sequence[int],
    progress: Progress,
) -> None:
    with Store.open(location) as store:
        merge_entries(Editor(store, author), entry, into, word_ids)


def check(
    location: str, loader: Loader | None, annotator: str | None, progress: Progress
) -> list[Finding]:
    with Store.open(location) as store:
        return find_inconsistencies(store, loader() if loader else None, annotator, progress)
