"""Choosing the writer for a file, and saying first what it cannot hold."""

import importlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import fields, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.document import Document
from nuhara.corpus.formats import export_losses, limits
from nuhara.corpus.formats.chunks import whole_texts
from nuhara.corpus.formats.export_options import ExportOptions, Glosses, tradition_for
from nuhara.corpus.page_options import PageOptions
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.messages import closest
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.progress import Progress, silent


class Writer(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    """The usual one first, and none for a folder."""
    module: str
    """Has `write(documents, path, options)`. It is imported when first needed."""
    checks: tuple[export_losses.Check, ...]
    streams: bool = False
    """It takes a long text piece by piece."""
    most_words: int = sys.maxsize
    takes_vowels: bool = True
    page_options: frozenset[str] = frozenset()
    """The fields of `PageOptions` that it follows. Only the pages for readers have any."""
    prints_notes: bool = True
    """The annotators', unless it is told otherwise. They are working notes, not for the public."""

    @property
    def is_word_table(self) -> bool:
        return self.module == "word_table.writer"

    def check_size(self, words: int) -> None:
        if words > self.most_words:
            raise NuharaError(
                f"The format “{self.title}” holds at most {self.most_words:,} words, and these "
                "texts have more. Write fewer texts at a time, or choose another format."
            )


_TABLE = (export_losses.markup,)
_NOT_A_TABLE = (export_losses.other_labels, export_losses.own_columns)
_TYPESET = (".pdf", ".tex")
_FOR_READERS = (export_losses.for_readers,)
_PAGE_OPTIONS = frozenset(each.name for each in fields(PageOptions))
_ANY_PAGE = frozenset(["script", "reviewed_only", "paper"])
_INTERLINEAR = _ANY_PAGE | {"tiers", "notes", "translation"}
WRITERS = {
    "tsv": Writer("Word table, TSV", (".tsv",), "word_table.writer", _TABLE, streams=True),
    "csv": Writer("Word table, CSV", (".csv",), "word_table.writer", _TABLE, streams=True),
    "xlsx": Writer(
        "Word table, Excel",
        (".xlsx",),
        "word_table.writer",
        _TABLE,
        streams=True,
        most_words=limits.WORKSHEET_ROWS - 1,
    ),
    "tei": Writer(
        "TEI",
        (".xml", ".tei"),
        "tei.writer",
        (*_NOT_A_TABLE, export_losses.controls),
        takes_vowels=False,
    ),
    "conllu": Writer(
        "CoNLL-U",
        (".conllu",),
        "conllu.writer",
        (export_losses.markup, *_NOT_A_TABLE, export_losses.normal_form, export_losses.syntax),
        streams=True,
        takes_vowels=False,
    ),
    "text-fabric": Writer(
        "Text-Fabric folder",
        (),
        "text_fabric.writer",
        (export_losses.markup, *_NOT_A_TABLE),
        takes_vowels=False,
    ),
    "html": Writer(
        "Interlinear web page",
        (".html", ".htm"),
        "pages.interlinear_web_page",
        _FOR_READERS,
        page_options=_INTERLINEAR - {"paper"},
    ),
    "docx": Writer(
        "Interlinear Word document",
        (".docx",),
        "pages.writer",
        _FOR_READERS,
        most_words=limits.INTERLINEAR_DOCX_WORDS,
        page_options=_INTERLINEAR,
    ),
    "edition": Writer(
        "Edition",
        (".pdf", ".docx", ".html", ".htm", ".tex"),
        "pages.writer",
        _FOR_READERS,
        most_words=limits.EDITION_WORDS,
        page_options=_PAGE_OPTIONS,
        prints_notes=False,
    ),
    "glossary": Writer(
        "Glossary and index",
        (".html", ".docx", ".pdf", ".tex", ".xlsx", ".csv", ".tsv"),
        "pages.writer",
        _FOR_READERS,
        page_options=_ANY_PAGE | {"glossary"},
    ),
    "text": Writer("Plain text", (".txt",), "plain_text", (export_losses.analyses,), streams=True),
}


def write_documents(
    documents: Iterable[Document],
    path: Path,
    scheme: Scheme | None = None,
    format: str | None = None,
    glosses: Glosses | None = None,
    progress: Progress = silent,
    *,
    warn: Callable[[str], object] | None = None,
    vowels: str | None = None,
    pages: PageOptions | None = None,
) -> None:
    """Write the texts whole or not at all. `warn` hears each of `losses` before the file exists."""
    writer, options = choose(path, scheme, format, glosses, vowels, pages)
    if warn and vowels and not writer.takes_vowels:
        warn(
            f"{writer.title} keeps the source's own vowels, so none were added. For "
            "vowels, choose a table, plain text or a page."
        )
    texts = _counted(documents, writer, progress)
    first = next(texts)
    at_hand = documents if isinstance(documents, Sized) else [first]
    headings = dict.fromkeys(heading for text in at_hand for heading in text.own_columns)
    texts, options = chain([first], texts), replace(options, own_columns=tuple(headings))
    if warn:
        texts = export_losses.watched(texts, checks_of(writer, options), warn)
    texts = map(options.completed, texts)
    texts = texts if writer.streams else whole_texts(texts)
    write = importlib.import_module(f"{__package__}.{writer.module}").write
    if writer.extensions:
        with replacing(path) as draft:
            write(texts, draft, options)
    else:
        write(texts, path, options)


def losses(
    documents: Iterable[Document],
    path: Path,
    scheme: Scheme | None = None,
    format: str | None = None,
    vowels: str | None = None,
    pages: PageOptions | None = None,
) -> list[str]:
    """What these texts have that the format cannot hold, in sentences for the user."""
    writer, options = choose(path, scheme, format, vowels=vowels, pages=pages)
    found: list[str] = []
    for _text in export_losses.watched(documents, checks_of(writer, options), found.append):
        pass
    return found


def checks_of(writer: Writer, options: ExportOptions) -> tuple[export_losses.Check, ...]:
    checks = list(writer.checks)
    if not (writer.is_word_table or options.vowels):
        checks.append(export_losses.own_vowels)
    if not (writer.prints_notes or options.pages.notes):
        checks.append(export_losses.working_notes)
    if options.pages.reviewed_only:
        checks.append(export_losses.nothing_reviewed)
    if options.extension in _TYPESET:
        checks.append(export_losses.other_scripts)
    return tuple(checks)


def choose(
    path: Path,
    scheme: Scheme | None = None,
    format: str | None = None,
    glosses: Glosses | None = None,
    vowels: str | None = None,
    pages: PageOptions | None = None,
) -> tuple[Writer, ExportOptions]:
    extension = path.suffix.lower()
    name = format.lower() if format else _format_of(path)
    if name not in WRITERS:
        raise NuharaError(
            f"There is no format {format!r} (the closest is {closest(name, WRITERS)!r}). "
            f"Choose one of {', '.join(WRITERS)}."
        )
    writer = WRITERS[name]
    if writer.extensions and extension not in writer.extensions:
        if extension and name == "edition":
            raise NuharaError(
                f"An edition cannot be a {extension} file. End the name in one of "
                f"{', '.join(writer.extensions)}."
            )
        extension = writer.extensions[0]
    pages = pages or PageOptions()
    _check_followed(pages, writer)
    if pages.notes is None:
        pages = replace(pages, notes=writer.prints_notes)
    if extension == ".pdf" and pages.tiers:
        title = f"{writer.title}, as interlinear .pdf"
        writer = writer._replace(title=title, most_words=limits.INTERLINEAR_PDF_WORDS)
    elif extension in _TYPESET and writer.extensions:
        title = f"{writer.title}, as {extension}"
        writer = writer._replace(title=title, most_words=limits.TYPESET_WORDS)
    scheme = scheme or syriac_scheme()
    tradition = tradition_for(scheme, vowels) if writer.takes_vowels else None
    return writer, ExportOptions(
        scheme, extension, glosses, vowels=tradition, format=name, pages=pages
    )


def _check_followed(pages: PageOptions, writer: Writer) -> None:
    usual = PageOptions()
    for name in sorted(_PAGE_OPTIONS - writer.page_options):
        if getattr(pages, name) != getattr(usual, name):
            takers = (key for key, each in WRITERS.items() if name in each.page_options)
            raise NuharaError(
                f"The format “{writer.title}” has no option “{name.replace('_', '-')}”. Leave "
                f"that out, or add --format with one that has it: {', '.join(takers)}."
            )
    if pages.tiers and pages.gloss_below:
        raise NuharaError(
            "An interlinear text has no glosses in footnotes. Leave out “gloss-below” or “tiers”."
        )


def _format_of(path: Path) -> str:
    for name, writer in WRITERS.items():
        if path.suffix.lower() in writer.extensions:
            return name
    usual = dict.fromkeys(each for writer in WRITERS.values() for each in writer.extensions[:1])
    raise NuharaError(
        f"The name {path.name} does not say which format to write. End it in one of "
        f"{', '.join(usual)}, or name the format (text-fabric writes a folder)."
    )


def _counted(
    documents: Iterable[Document], writer: Writer, progress: Progress
) -> Iterator[Document]:
    written = words = 0
    for document in documents:
        if isinstance(documents, Sized):
            progress("Writing", written / len(documents))
        written, words = written + 1, words + document.size
        writer.check_size(words)
        yield document
    if not written:
        raise NuharaError("There is no text to write, so no file was made. Import a text first.")
