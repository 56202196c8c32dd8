"""Importing, analysing and exporting texts, for a child process."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nuhara.app.jobs.analyzer_loader import AnalyzerLoader
from nuhara.corpus import formats
from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.document import Document
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats.document_buffer import DocumentBuffer
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.writers import choose
from nuhara.corpus.import_target import EditionError, OnEdition
from nuhara.corpus.importing import import_documents
from nuhara.corpus.page_options import PageOptions
from nuhara.corpus.records import TextInfo
from nuhara.corpus.reimport.report import summarise
from nuhara.corpus.store.store import Store
from nuhara.corpus.suggestions import suggest
from nuhara.morph.scheme import Scheme
from nuhara.parallel import usual_processes
from nuhara.progress import Progress, silent
from nuhara.resources import RESOURCES

SAMPLE = RESOURCES / "samples" / "sample.tsv"

Read = Callable[[Scheme, Progress], list[Document] | DocumentBuffer]


@dataclass(frozen=True, slots=True)
class ImportReport:
    text_ids: tuple[int, ...]
    new_texts: int
    words: int
    annotations: int
    notices: list[str]
    differences: str


@dataclass(frozen=True, slots=True)
class EditionFound:
    """Nothing was imported, since one of the documents is nearly a text of the project."""

    number: int
    text: TextInfo


@dataclass(frozen=True, slots=True)
class ExportRequest:
    text_ids: Collection[int] | None
    annotator: str | None
    format: str
    vowels: str | None = None
    extension: str = ""
    pages: PageOptions | None = None

    @property
    def unnamed_file(self) -> Path:
        """Stands for the file until the user has named it."""
        return Path(f"export{self.extension}")


def get_corpora(names: Sequence[str], source: Path | None, progress: Progress) -> Path:
    from nuhara.corpus.sources.download import copy_from, download

    if source:
        return copy_from(source, names, progress=progress)
    return download(names, progress=progress)


def list_public_texts(progress: Progress) -> list[tuple[str, str, Path]]:
    from nuhara.corpus.sources.titles import list_downloaded

    return [(entry.title, entry.author, entry.path) for entry in list_downloaded(progress)]


def read_pasted(text: str, title: str, scheme: Scheme, progress: Progress) -> list[Document]:
    documents = formats.read_pasted(text, scheme)
    if title and len(documents) == 1:
        documents[0].title = title
    return documents


def read_sample(scheme: Scheme, progress: Progress) -> list[Document]:
    """Without its analyses, so that there is something to annotate."""
    [sample] = formats.read_documents(SAMPLE)
    sample.title = "The Scribe and the King (a sample, composed by a language model)"
    for word in sample.words():
        word.labels = ()
    return [sample]


def read_one(read: Read, number: int, scheme: Scheme) -> Document:
    return read(scheme, silent)[number]


def import_texts(
    editor: Editor,
    read: Read,
    loader: AnalyzerLoader | None,
    on_edition: OnEdition,
    progress: Progress,
) -> ImportReport | EditionFound:
    """Everything is read before anything is stored, so one bad file changes nothing."""
    documents = read(editor.store.scheme, progress)
    analyzer = loader() if loader else None
    try:
        done = import_documents(
            editor, documents, analyzer, on_edition=on_edition, progress=progress
        )
    except EditionError as error:
        return EditionFound(error.number, error.text)
    return ImportReport(
        done.text_ids,
        done.new_texts,
        done.words,
        done.annotations,
        done.notices,
        summarise(done.outcomes),
    )


def analyse_again(
    store: Store, text_ids: Collection[int], loader: AnalyzerLoader, progress: Progress
) -> None:
    suggest(store, loader(), text_ids, progress=progress)


def list_losses(store: Store, request: ExportRequest, progress: Progress) -> list[str]:
    texts = _requested_documents(store, request, progress)
    return formats.losses(
        texts, request.unnamed_file, store.scheme, request.format, request.vowels, request.pages
    )


def export_texts(store: Store, request: ExportRequest, target: Path, progress: Progress) -> None:
    options = _options(store, request, target)
    formats.write_documents(
        _requested_documents(store, request, progress, options),
        target,
        store.scheme,
        request.format,
        options.glosses,
        vowels=request.vowels,
        pages=request.pages,
    )


def preview_pages(store: Store, request: ExportRequest, pixels_wide: int) -> list[bytes]:
    from nuhara.corpus.formats.pages.preview import preview

    options = _options(store, request, request.unnamed_file)
    return preview(_requested_documents(store, request, silent), options, pixels_wide)


def _options(store: Store, request: ExportRequest, target: Path) -> ExportOptions:
    glosses = glosses_of(store)
    return choose(target, store.scheme, request.format, glosses, request.vowels, request.pages)[1]


def _requested_documents(
    store: Store, request: ExportRequest, progress: Progress, options: ExportOptions | None = None
) -> Iterator[Document]:
    """With the writer's `options`, they are good only for writing."""
    return export_documents(
        store,
        request.text_ids,
        annotator=request.annotator,
        writer=choose(request.unnamed_file, store.scheme, request.format, pages=request.pages)[0],
        options=options,
        processes=usual_processes(),
        progress=progress,
    )
