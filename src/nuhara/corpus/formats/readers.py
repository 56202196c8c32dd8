"""Choosing the reader for a file, a folder or pasted text."""

import importlib
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.document import Document, Sentence
from nuhara.corpus.formats import plain_text
from nuhara.corpus.formats.chunks import whole_texts
from nuhara.corpus.formats.document_buffer import DocumentBuffer
from nuhara.corpus.formats.errors import NoWordsError, nothing_found, reading
from nuhara.corpus.formats.folders import DATASET, files_under
from nuhara.corpus.formats.manuscript import files as manuscript_files
from nuhara.corpus.formats.spreadsheet.reader import has_header, text_sheet
from nuhara.corpus.formats.tokeniser import tokeniser_for
from nuhara.corpus.formats.word_table.reader import REQUIRED, known_columns, read, read_sheet
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.progress import Progress, silent


class Reader(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    module: str
    """Has `read(path, scheme)`, and perhaps `stream`. It is imported when first needed."""
    roots: tuple[str, ...] = ()
    """The root elements by which it claims an XML file. All others go to `TEI`."""


TEXT = Reader("Plain text", (".txt", ".text", ".md"), "plain_text")
TEI = Reader("TEI", (".xml", ".tei"), "tei.reader")
TABLE = Reader("Word tables", (".tsv", ".csv", ".xlsx", ".tab"), "word_table.reader")
FABRIC = Reader("Text-Fabric", (".tf",), "text_fabric.reader")
MANUSCRIPT = Reader(
    "PAGE XML and ALTO, zipped", (".zip",), "manuscript.reader", manuscript_files.ROOTS
)
READERS = (
    TEXT,
    TEI,
    TABLE,
    Reader("Word documents", (".docx",), "docx_reader"),
    Reader("CoNLL-U", (".conllu",), "conllu.reader"),
    FABRIC,
    MANUSCRIPT,
)
_BY_EXTENSION = {extension: reader for reader in READERS for extension in reader.extensions}
_BY_ROOT = {root: reader for reader in READERS for root in reader.roots}
_SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages", ".pdf", ".html", ".htm"], ".docx or .txt"),
    **dict.fromkeys([".xls", ".ods", ".numbers"], ".xlsx or .csv"),
}
_XML_START = re.compile(r"\s*<(\?xml|(\w+:)?TEI\b|teiCorpus\b)")
_PASTED = "The pasted text"
_TITLE_WORDS = 4

Skip = Callable[[str, str], object]
"""Is told the name of a folder's file that is passed over, and why."""


def read_documents(path: Path, scheme: Scheme | None = None) -> list[Document]:
    """The texts in a file, a Text-Fabric dataset, or a folder of files."""
    return list(read_files([path], scheme))


def read_files(
    paths: Sequence[Path], scheme: Scheme | None = None, progress: Progress = silent
) -> DocumentBuffer:
    texts = DocumentBuffer()
    skipped: dict[str, str] = {}
    files = files_in(paths, skipped.__setitem__)
    for number, file in enumerate(files):
        progress("Reading", number / len(files))
        with skipping_empty_files(file, paths, skipped.__setitem__):
            for text in _call(file, scheme, "read"):
                texts.append(text)
    if not texts:
        raise nothing_found(", ".join(map(str, paths)), tokeniser_for(scheme).language)
    texts[0].skipped_files = tuple(skipped.items())
    return texts


@contextmanager
def skipping_empty_files(file: Path, named: Collection[Path], skip: Skip) -> Iterator[None]:
    """A folder may hold files with nothing to annotate, such as its README."""
    try:
        yield
    except NoWordsError as error:
        if file in named:
            raise
        skip(_name_within(file, named), error.reason)


def stream_documents(path: Path, scheme: Scheme | None = None) -> Iterator[Document]:
    """As `read_documents` for one file, but plain text and tables come in pieces."""
    return _call(path, scheme, "stream")


def read_table(path: Path, scheme: Scheme | None = None) -> list[Sentence]:
    """The sentences of a word table, whatever its file is called."""
    texts = read(path, scheme or syriac_scheme())
    return [sentence for text in texts for sentence in text.sentences]


def read_pasted(text: str, scheme: Scheme | None = None) -> list[Document]:
    """Plain text, TEI, or cells copied from a word table with their header."""
    scheme = scheme or syriac_scheme()
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    reader = _reader_by_content(text[:10_000])
    if reader is TEI:
        from nuhara.corpus.formats.tei.reader import read_source

        return list(read_source(text.lstrip().encode(), scheme, _PASTED, "Pasted text"))
    if reader is TABLE:
        sheet = text_sheet(_PASTED, text, REQUIRED, known_columns(scheme))
        return list(read_sheet(sheet, scheme, "Pasted table"))
    [document] = whole_texts(plain_text.pieces([text], scheme, _PASTED, ""))
    document.title = " ".join(word.form for word in document.sentences[0].words[:_TITLE_WORDS])
    return [document]


def import_filters() -> str:
    """For a file dialog."""
    kinds = [("All texts", tuple(_BY_EXTENSION)), *(reader[:2] for reader in READERS)]
    filters = [f"{title} (*{' *'.join(extensions)})" for title, extensions in kinds]
    return ";;".join([*filters, "All files (*)"])


def files_in(paths: Collection[Path], skip: Skip = lambda name, reason: None) -> list[Path]:
    """Each file, and the readable files under each folder.

    A dataset counts as its `otype.tf`, and all the pages of a manuscript as their folder.
    """
    files = []
    for path in paths:
        with reading(path):
            path.stat()
        if not path.is_dir():
            files.append(path)
            continue
        count = len(files)
        for file in manuscript_files.with_pages_joined(list(files_under(path)), _is_page):
            if reason := "" if file.is_dir() else _why_unread(file):
                skip(_name_within(file, paths), reason)
            else:
                files.append(file)
        if len(files) == count:
            raise NuharaError(
                f"The folder {path} has no texts in it. Choose one that holds files ending in "
                f"{', '.join(reader.extensions[0] for reader in READERS)}, or choose the files."
            )
    return (
        manuscript_files.with_pages_joined(list(dict.fromkeys(files)), _is_page)
        if len(paths) > 1
        else files
    )


def _is_page(file: Path) -> bool:
    return file.suffix.lower() == ".xml" and file.is_file() and reader_for(file) is MANUSCRIPT


def sources_of(paths: Collection[Path]) -> list[Path]:
    """All that reading them reads. A dataset counts as its folder."""
    return [
        file.parent if file.suffix.lower() in FABRIC.extensions else file
        for file in files_in(paths)
    ]


def reader_for(path: Path) -> Reader:
    if path.is_dir():
        return MANUSCRIPT
    extension = path.suffix.lower()
    if extension in _SAVE_AS:
        raise NuharaError(
            f"{path.name}: {extension} files cannot be read. Save it as {_SAVE_AS[extension]}."
        )
    reader = _BY_EXTENSION.get(extension, TEXT)
    if reader not in (TEXT, TEI) or not path.is_file():
        return reader
    with reading(path):
        if reader is TEXT:
            # Spreadsheets call their tab-separated files .txt.
            with path.open(encoding="utf-8-sig") as file:
                reader = _reader_by_content(file.read(10_000))
        if reader is TEI:
            from nuhara.corpus.formats.safe_xml import root_name

            reader = _BY_ROOT.get(root_name(path), TEI)
    return reader


def _reader_by_content(start: str) -> Reader:
    if _XML_START.match(start):
        return TEI
    return TABLE if has_header(start.split("\n"), REQUIRED) else TEXT


def _why_unread(file: Path) -> str:
    extension = file.suffix.lower()
    if extension in _SAVE_AS:
        return f"save as {_SAVE_AS[extension]} first"
    is_part_of_dataset = extension in FABRIC.extensions and file.name != DATASET
    if extension not in _BY_EXTENSION or is_part_of_dataset or not file.is_file():
        return "not a format that Nuhara reads"
    return ""


def _name_within(file: Path, folders: Iterable[Path]) -> str:
    folder = next((each for each in folders if each in file.parents), file.parent)
    return file.relative_to(folder).as_posix()


def _call(path: Path, scheme: Scheme | None, function: str) -> Iterator[Document]:
    module = importlib.import_module(f"{__package__}.{reader_for(path).module}")
    texts: Iterator[Document] = getattr(module, function, module.read)(
        path, scheme or syriac_scheme()
    )
    return texts
