"""Which files are one manuscript's pages, as eScriptorium and Transkribus lay them out."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path, PurePath
from typing import TypeVar

P = TypeVar("P", bound=PurePath)

ROOTS = ("PcGts", "alto")
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2", ".webp", ".bmp")
METS = "mets.xml"
PAGE_FOLDERS = ("page", "alto", "pagexml", "xml")
IMAGE_FOLDERS = ("images", "img")
_LISTINGS = (METS, "metadata.xml", "doc.xml", "log.txt")


def manuscript_of(file: P) -> P:
    """The folder of the manuscript to which a page or its image belongs."""
    is_within = file.parent.name.casefold() in (*PAGE_FOLDERS, *IMAGE_FOLDERS)
    return file.parent.parent if is_within else file.parent


def comes_with_pages(file: PurePath, manuscripts: Collection[PurePath]) -> bool:
    """An image, or a list of the pages."""
    is_companion = file.suffix.casefold() in IMAGE_SUFFIXES or file.name.casefold() in _LISTINGS
    return is_companion and manuscript_of(file) in manuscripts


def with_pages_joined(files: Sequence[Path], is_page: Callable[[Path], bool]) -> list[Path]:
    """The files, with each manuscript's folder in the place of its pages and their images.

    Where only some of a folder's pages are given, each stays a file, and so a text, of its own.
    """
    pages = set(filter(is_page, files))
    left_out = (
        each
        for folder in {page.parent for page in pages}
        for each in folder.iterdir()
        if each not in pages and not each.name.startswith(".") and is_page(each)
    )
    whole = set(map(manuscript_of, pages)) - set(map(manuscript_of, left_out))
    joined = (
        manuscript_of(file)
        if (file in pages and manuscript_of(file) in whole) or comes_with_pages(file, whole)
        else file
        for file in files
    )
    return list(dict.fromkeys(joined))
