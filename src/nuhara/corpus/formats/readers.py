"""Choosing the reader for a file, a folder or pasted text."""

import importlib
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from nuhara.corpus.document import Document, Sentence
from nuhara.corpus.formats import plain_text
from nuhara.corpus.formats.chunks import whole_texts
from nuhara.corpus.formats.document_buffer import DocumentBuffer
from nuhara.corpus.formats.errors import NoWordsError, nothing_found, reading
from nuhara.corpus.formats.folders import DATASET, files_under
from nuhara.corpus.formats.import_summary import ImportSummary
from nuhara.corpus.formats.manuscript import files as manuscript_files
from nuhara.corpus.formats.not_syriac import SAMPLE_CHARACTERS, note_other_language
from nuhara.corpus.formats.spreadsheet.reader import has_header
from nuhara.corpus.formats.text_files import open_text
from nuhara.corpus.formats.tokeniser import has_syriac_words, tokeniser_for
from nuhara.corpus.formats.word_table.layouts import REQUIRED, looks_like_table
from nuhara.corpus.formats.word_table.reader import read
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
CONLLU = Reader("CoNLL-U", (".conllu", ".conll"), "conllu.reader")
USFM = Reader("USFM and USX", (".usfm", ".sfm", ".usx"), "usfm", ("usx",))
OSIS = Reader("OSIS", (".osis",), "osis", ("osis",))
FABRIC = Reader("Text-Fabric", (".tf",), "text_fabric.reader")
MANUSCRIPT = Reader(
    "PAGE XML and ALTO, zipped", (".zip",), "manuscript.reader", manuscript_files.ROOTS
)
READERS = (
    TEXT,
    TEI,
    TABLE,
    Reader("Word documents", (".docx",), "docx_reader"),
    CONLLU,
    USFM,
    OSIS,
    FABRIC,
    MANUSCRIPT,
)
_BY_EXTENSION = {extension: reader for reader in READERS for extension in reader.extensions}
_BY_ROOT = {root: reader for reader in READERS for root in reader.roots}
_SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages", ".pdf", ".html", ".htm"], ".docx or .txt"),
    **dict.fromkeys([".xls", ".ods", ".numbers"], ".xlsx or .csv"),
}
_XML_START = re.compile(r"\s*<(\?xml|(\w+:)?TEI\b|teiCorpus\b|osis\b)")
_USFM_START = re.compile(r"\A\s*\\(?:id|usfm) |\\v \d")
_CONLLU_START = re.compile(r"\A(?:#.*\n|\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\n")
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
        summary = ImportSummary()
        for name, reason in skipped.items():
            summary.skip(name, reason)
        names, language = ", ".join(map(str, paths)), tokeniser_for(scheme).language
        raise nothing_found(names, language, " ".join(summary.lines()))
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
    """Plain text, TEI, USFM, OSIS, or cells copied from a word table with their header."""
    scheme = scheme or syriac_scheme()
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    reader = _reader_by_content(text[:SAMPLE_CHARACTERS])
    if reader is TEI and "<osis" in text[:SAMPLE_CHARACTERS]:
        reader = OSIS
    if reader is CONLLU:
        raise NuharaError(f"{_PASTED} is CoNLL-U. Save it as a .conllu file, and import that.")
    if reader is TEXT:
        [document] = texts = list(whole_texts(plain_text.pieces([text], scheme, _PASTED, "")))
        document.title = " ".join(word.form for word in document.sentences[0].words[:_TITLE_WORDS])
    else:
        title = "Pasted table" if reader is TABLE else "Pasted text"
        source = (text if reader is TABLE else text.lstrip()).encode(errors="replace")
        texts = _module(reader).read_source(source, scheme, _PASTED, title)
    return list(_with_language_checked(texts, scheme))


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
                f"The folder {path} has no texts that can be read. Choose one that holds files "
                f"ending in {', '.join(reader.extensions[0] for reader in READERS)}, or save "
                "your files in one of those formats."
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
            with open_text(path) as file:
                reader = _reader_by_content(file.read(SAMPLE_CHARACTERS))
        if reader is TEI:
            from nuhara.corpus.formats.safe_xml import root_name

            reader = _BY_ROOT.get(root_name(path), TEI)
    return reader


def _reader_by_content(start: str) -> Reader:
    if _XML_START.match(start):
        return TEI
    if _USFM_START.search(start):
        return USFM
    if _CONLLU_START.match(start):
        return CONLLU
    lines = start.split("\n")
    return TABLE if has_header(lines, REQUIRED) or looks_like_table(lines) else TEXT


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
    module, scheme = _module(reader_for(path)), scheme or syriac_scheme()
    return _with_language_checked(getattr(module, function, module.read)(path, scheme), scheme)


def _module(reader: Reader) -> ModuleType:
    return importlib.import_module(f"{__package__}.{reader.module}")


def _with_language_checked(texts: Iterable[Document], scheme: Scheme) -> Iterator[Document]:
    for text in texts:
        if has_syriac_words(scheme):
            note_other_language(text)
        yield text
