"""Exporting texts chosen by title, for `Project.export` and the `project export` command."""

from collections.abc import Callable, Sequence
from pathlib import Path

from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import writers
from nuhara.corpus.names import folded
from nuhara.corpus.page_options import PageOptions
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.errors import NuharaError
from nuhara.messages import closest
from nuhara.progress import Progress, silent


def export_texts(
    store: Store,
    path: Path,
    title_parts: Sequence[str],
    *,
    annotator: str | None,
    format: str | None,
    vowels: str | None = None,
    pages: PageOptions | None = None,
    warn: Callable[[str], object],
    processes: int = 1,
    progress: Progress = silent,
) -> int:
    """Returns the number of texts written."""
    chosen = texts_matching(store, title_parts)
    glosses = glosses_of(store)
    writer, options = writers.choose(path, store.scheme, format, glosses, vowels, pages)
    documents = export_documents(
        store,
        chosen,
        annotator=annotator,
        writer=writer,
        options=options,
        processes=processes,
        progress=progress,
    )
    writers.write_documents(
        documents, path, store.scheme, format, glosses, warn=warn, vowels=vowels, pages=pages
    )
    return len(chosen)


def texts_matching(store: Store, title_parts: Sequence[str]) -> set[int]:
    """A whole title names that text alone. No parts name every text."""
    with store.read() as db:
        titles = {text.id: text.title for text in list_texts(db)}
    chosen = set()
    for part in title_parts:
        found = {key for key, title in titles.items() if title == part} or {
            key for key, title in titles.items() if folded(part) in folded(title)
        }
        if not titles:
            raise NuharaError(f"{store.name} has no texts yet. Import one first.")
        if not found:
            near = closest(part, titles.values())
            raise NuharaError(f"No text has {part!r} in its title. The closest is {near!r}.")
        chosen |= found
    return chosen if title_parts else set(titles)
