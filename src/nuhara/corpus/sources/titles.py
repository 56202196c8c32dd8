"""The downloaded texts by title and author, since their files have only numbers."""

from pathlib import Path
from typing import NamedTuple

from lxml import etree

from nuhara.corpus.sources.catalogue import corpora, corpora_folder, is_present
from nuhara.progress import Progress, silent


class DownloadedText(NamedTuple):
    title: str
    author: str
    path: Path


def list_downloaded(progress: Progress = silent) -> list[DownloadedText]:
    entries = []
    if is_present("syrnt"):
        entries.append(DownloadedText(corpora()["syrnt"].title, "", corpora_folder() / "syrnt"))
    paths = sorted((corpora_folder() / "tei").glob("[!.]*.xml"))
    for number, path in enumerate(paths):
        progress("Listing the texts", number / len(paths))
        entries.append(_describe(path))
    return sorted(entries, key=lambda entry: entry.title.casefold())


def _describe(path: Path) -> DownloadedText:
    with path.open("rb") as file:
        statements = etree.iterparse(file, tag="{*}titleStmt", resolve_entities=False, recover=True)
        for _, statement in statements:
            title, author = (_text(statement.find(tag)) for tag in ("{*}title", "{*}author"))
            return DownloadedText(title or path.name, author, path)
    return DownloadedText(path.name, "", path)


def _text(element: etree._Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())
