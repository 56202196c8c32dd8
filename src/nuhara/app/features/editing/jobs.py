"""Corrected editions, and suggestions for edited words, for a child process."""

from collections.abc import Callable, Collection

from nuhara.app.jobs.analyzer_loader import Loader
from nuhara.corpus.document import Document
from nuhara.corpus.editing.corrected_edition import Comparison, compare_edition, import_edition
from nuhara.corpus.editing.refresh_suggestions import suggest_again
from nuhara.corpus.editor import Editor
from nuhara.corpus.store.store import Store
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress

ReadEdition = Callable[[Scheme], Document]


def compare(location: str, text_id: int, read: ReadEdition, progress: Progress) -> Comparison:
    with Store.open(location) as store, store.read() as db:
        return compare_edition(db, text_id, read(store.scheme))


def take_edition(
    location: str,
    author: str,
    text_id: int,
    read: ReadEdition,
    loader: Loader | None,
    progress: Progress,
) -> Comparison:
    with Store.open(location) as store:
        document = read(store.scheme)
        comparison, changed = import_edition(Editor(store, author), text_id, document)
        suggest_again(store, loader() if loader else None, changed.words, progress)
        return comparison


def renew(
    location: str, word_ids: Collection[int], loader: Loader | None, progress: Progress
) -> None:
    with Store.open(location) as store:
        suggest_again(store, loader() if loader else None, word_ids, progress)
