"""Corrected editions, and suggestions for edited words, for a child process."""

from collections.abc import Callable, Collection

from nuhara.app.jobs.analyzer_loader import AnalyzerLoader
from nuhara.corpus.document import Document
from nuhara.corpus.editing.corrected_edition import Comparison, compare_edition, import_edition
from nuhara.corpus.editing.refresh_suggestions import suggest_again
from nuhara.corpus.editor import Editor
from nuhara.corpus.store.store import Store
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress

ReadEdition = Callable[[Scheme], Document]


def compare(store: Store, text_id: int, read: ReadEdition) -> Comparison:
    with store.read() as db:
        return compare_edition(db, text_id, read(store.scheme))


def apply_edition(
    editor: Editor,
    text_id: int,
    read: ReadEdition,
    loader: AnalyzerLoader | None,
    progress: Progress,
) -> Comparison:
    document = read(editor.store.scheme)
    comparison, changed = import_edition(editor, text_id, document)
    refresh_suggestions(editor.store, changed.words, loader, progress)
    return comparison


def refresh_suggestions(
    store: Store, word_ids: Collection[int], loader: AnalyzerLoader | None, progress: Progress
) -> None:
    suggest_again(store, loader() if loader else None, word_ids, progress)
