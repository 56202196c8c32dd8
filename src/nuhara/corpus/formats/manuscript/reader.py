"""A folder or zip file of pages as one text, in reading order, cited by folio and line."""

import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nuhara.corpus.document import Document
from nuhara.corpus.formats import safe_xml
from nuhara.corpus.formats.errors import NoWordsError, reading
from nuhara.corpus.formats.limits import (
    MANUSCRIPT_PAGES,
    PAGE_BYTES,
    check_archive,
    damaged_archive,
)
from nuhara.corpus.formats.manuscript import alto, page_xml
from nuhara.corpus.formats.manuscript.files import (
    IMAGE_FOLDERS,
    IMAGE_SUFFIXES,
    METS,
    PAGE_FOLDERS,
    comes_with_pages,
    manuscript_of,
)
from nuhara.corpus.formats.manuscript.images import SOURCE_FORMAT, PageImages
from nuhara.corpus.formats.manuscript.page import Page
from nuhara.corpus.formats.manuscript.text import text_of
from nuhara.corpus.formats.word_table.row_order import natural_order
from nuhara.corpus.import_counts import Kind, left_out, was_read
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme

_FORMATS = {"PcGts": page_xml.read_pages, "alto": alto.read_pages}
_SLASH = re.compile(r"[\\/]")


class _Files(NamedTuple):
    """Those of a folder or of a zip file."""

    location: Path
    sizes: Mapping[PurePosixPath, int]
    read: Callable[[PurePosixPath], bytes]
    pages: set[PurePosixPath]
    """Those that have proved to be pages."""


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    """`path` is one page, a manuscript's folder, or a zip file of one or more manuscripts."""
    with reading(path):
        if path.suffix.casefold() == ".zip" and path.is_file():
            yield from _read_archive(path, scheme)
            return
        folder = path if path.is_dir() else manuscript_of(path)
        inner = [each for each in folder.iterdir() if each.is_dir()]
        inner = [each for each in inner if each.name.casefold() in (*PAGE_FOLDERS, *IMAGE_FOLDERS)]
        sizes = {
            PurePosixPath(file.relative_to(folder).as_posix()): file.stat().st_size
            for each in (folder, *inner)
            for file in each.iterdir()
            if file.is_file() and (path.is_dir() or file == path or file.suffix.lower() != ".xml")
        }
        files = _Files(folder, sizes, lambda name: (folder / name).read_bytes(), set())
        title = path.resolve().name if path.is_dir() else path.stem
        yield _read_manuscript(files, _xml_files(sizes), title, scheme)


def _read_archive(path: Path, scheme: Scheme) -> list[Document]:
    check_archive(path, only=".xml")
    texts, unread = [], []
    try:
        with zipfile.ZipFile(path) as archive:
            members = {PurePosixPath(each.filename): each for each in archive.infolist()}
            sizes = {
                name: each.file_size
                for name, each in members.items()
                if not (each.is_dir() or name.name.startswith("."))
            }
            files = _Files(path, sizes, lambda name: archive.read(members[name]), set())
            by_folder = defaultdict(list)
            for name in _xml_files(sizes):
                by_folder[manuscript_of(name)].append(name)
            used: list[PurePosixPath] = []
            for folder, names in by_folder.items():
                try:
                    texts.append(_read_manuscript(files, names, folder.name or path.stem, scheme))
                    used.append(folder)
                except NoWordsError:
                    continue
            for name in sizes:
                is_page = name in files.pages and manuscript_of(name) in used
                if not (is_page or comes_with_pages(name, used)):
                    unread.append(str(name))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise damaged_archive(path) from error
    if not texts:
        raise NoWordsError(
            f"{path.name} has no transcribed pages in PAGE XML or ALTO. If it holds other texts, "
            "unpack it and import the folder.",
            "a zip file with no transcribed pages",
        )
    if unread:
        texts[0].notices.append(
            f"These files are not pages, and were not read: {', '.join(unread)}."
        )
    return texts


def _xml_files(sizes: Mapping[PurePosixPath, int]) -> list[PurePosixPath]:
    names = (n for n in sizes if n.suffix.casefold() == ".xml" and not n.name.startswith("."))
    return sorted(names, key=lambda name: natural_order(name.name))


def _read_manuscript(
    files: _Files, names: Sequence[PurePosixPath], title: str, scheme: Scheme
) -> Document:
    if len(names) > MANUSCRIPT_PAGES:
        raise NuharaError(
            f"{title} has more than the limit of {MANUSCRIPT_PAGES:,} pages. Import it in parts."
        )
    by_format: dict[str, dict[PurePosixPath, list[Page]]] = {name: {} for name in _FORMATS}
    listed: list[str] = []
    for name in names:
        root = _parse(files, name)
        if (format_name := safe_xml.local_name(root)) in _FORMATS:
            by_format[format_name][name] = list(_FORMATS[format_name](root))
            files.pages.add(name)
        elif name.name.casefold() == METS:
            links = (
                each.get("{http://www.w3.org/1999/xlink}href", "")
                for each in root.iter("{*}FLocat")
            )
            listed = [_SLASH.split(link)[-1] for link in links]
    # An export may have each page in both formats.
    in_page_xml = {name.stem for name in by_format["PcGts"]}
    only_alto = {n: pages for n, pages in by_format["alto"].items() if n.stem not in in_page_xml}
    counts: Counter[Kind] = Counter()
    counts[left_out("second copy of a page, in ALTO", "second copies of pages, in ALTO")] += len(
        by_format["alto"]
    ) - len(only_alto)
    found = by_format["PcGts"] | only_alto
    rank = {name: number for number, name in enumerate(listed)}
    order = sorted((n for n in names if n in found), key=lambda n: rank.get(n.name, len(listed)))
    pages = [(name, page) for name in order for page in found[name]]
    document = text_of([(_image_name(p) or n.name, p) for n, p in pages], title, scheme)
    images = [_find_image(files, name, page) for name, page in pages]
    counts[was_read("page")] += len(pages)
    counts[was_read("page image")] += sum(PurePosixPath(each) in files.sizes for each in images)
    document.counts.update(+counts)
    document.source_format = SOURCE_FORMAT
    document.source = PageImages(str(files.location.resolve()), images).encode()
    return document


def _parse(files: _Files, name: PurePosixPath) -> safe_xml.Element:
    if files.sizes[name] > PAGE_BYTES:
        raise NuharaError(
            f"{name.name} is larger than the limit of {PAGE_BYTES // 10**6} MB for a page. "
            "If it is no page, move it out of the folder."
        )
    return safe_xml.parse(files.read(name), name.name)


def _image_name(page: Page) -> str:
    return _SLASH.split(page.image)[-1]


def _find_image(files: _Files, name: PurePosixPath, page: Page) -> str:
    """If it is not there, its bare name, by which the user may still point to it."""
    folder = manuscript_of(name)
    places = (name.parent, folder, *(folder / each for each in IMAGE_FOLDERS))
    suffixes = (*IMAGE_SUFFIXES, *map(str.upper, IMAGE_SUFFIXES))
    wanted = filter(None, (_image_name(page), *(name.stem + each for each in suffixes)))
    paths = (place / each for each in wanted for place in places)
    return next((str(each) for each in paths if each in files.sizes), _image_name(page))
