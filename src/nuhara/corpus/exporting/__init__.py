"""Taking documents out of a project."""

from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import Connection, exists, select

from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.document import Document
from nuhara.corpus.exporting.text_loader import TextLoader, own_columns
from nuhara.corpus.formats import fingerprints
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.rendering import Rendered, renderer_of
from nuhara.corpus.formats.writers import Writer, checks_of
from nuhara.corpus.records import TextInfo
from nuhara.corpus.store.child_store import child_store
from nuhara.corpus.store.progress_queries import list_authors
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.dictionary import entries
from nuhara.corpus.store.texts import list_texts
from nuhara.errors import NuharaError
from nuhara.parallel import ordered_map
from nuhara.progress import Progress, silent

WORDS_A_PROCESS = 150_000
"""So many take about as long to export as a process takes to start."""
_TEXTS_AHEAD = 24
"""One process gets through many short texts while the other is at a long one."""


def export_documents(
    store: Store,
    text_ids: Collection[int] | None = None,
    *,
    annotator: str | None = None,
    writer: Writer | None = None,
    options: ExportOptions | None = None,
    processes: int = 1,
    progress: Progress = silent,
) -> Iterator[Document]:
    """Each text with one analysis a word: gold, then a person's, then the suggestion.

    Naming an annotator leaves out everyone else's work. Texts too long for the `writer` that
    they are meant for are refused before any is read. For a word table, each row gets a
    fingerprint. With that writer's `options` too, the texts may come `Rendered`, by up to so many
    `processes`, and are then good only for writing with the same options.
    """
    with store.read() as db:
        if annotator is not None:
            require_annotator(db, annotator, store.name)
        chosen = [text for text in list_texts(db) if text_ids is None or text.id in text_ids]
        size = sum(text.words for text in chosen)
        if writer:
            writer.check_size(size)
        columns = own_columns(db, store.scheme, [text.id for text in chosen])
    if writer and writer.is_word_table:
        columns += (fingerprints.HEADING,)
    export = _Export(annotator, columns, writer, options and replace(options, own_columns=columns))
    processes = min(processes, len(chosen), size // WORDS_A_PROCESS) if export.renderer() else 1
    work = _Child(store, export) if processes > 1 else _Exporter(store, export)
    progress("Exporting", 0)
    with closing(ordered_map(work, chosen, processes, ahead=_TEXTS_AHEAD)) as documents:
        for number, document in enumerate(documents):
            progress("Exporting", number / len(chosen))
            yield document


def require_annotator(db: Connection, annotator: str, project: str) -> None:
    if annotator not in (authors := list_authors(db)):
        raise NuharaError(
            f"{project} has no analyses by {annotator!r}. Name one of its annotators: "
            f"{', '.join(authors) or 'there are none yet'}."
        )


@dataclass(frozen=True)
class _Export:
    annotator: str | None
    columns: tuple[str, ...]
    writer: Writer | None
    options: ExportOptions | None

    def renderer(self) -> Callable[[Document], object] | None:
        if self.writer is None or self.options is None:
            return None
        return renderer_of(self.writer.module, self.options)


class _Exporter:
    """Loads a text, and renders it if the writer can do that."""

    def __init__(self, store: Store, export: _Export) -> None:
        self._store, self._export, self._render = store, export, export.renderer()
        with store.read() as db:
            self._loader = TextLoader(db, store.scheme, export.annotator, export.columns)
            self._has_entries = db.scalar(select(exists(entries)))

    def __call__(self, text: TextInfo) -> Document:
        with self._store.snapshot() as db:
            document = self._loader.load(db, text)
        writer, options = self._export.writer, self._export.options
        if not (writer and options and self._render):
            return document
        # With no dictionary at all, looking up meanings would be a fifth of the work.
        can_add = options.vowels or options.credit or self._has_entries
        part = self._render(options.completed(document) if can_add else document)
        return Rendered.of(document, part, checks_of(writer, options))


class _Child:
    """An `_Exporter` for another process, which opens the project and its dictionary itself."""

    def __init__(self, store: Store, export: _Export) -> None:
        self._location, options = store.location, export.options
        self._has_glosses = bool(options and options.glosses)
        self._export = replace(export, options=options and replace(options, glosses=None))

    def __call__(self, text: TextInfo) -> Document:
        return self._exporter(text)

    @cached_property
    def _exporter(self) -> _Exporter:
        store, options = child_store(self._location), self._export.options
        if options and self._has_glosses:
            options = replace(options, glosses=glosses_of(store))
        return _Exporter(store, replace(self._export, options=options))
