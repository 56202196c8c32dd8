"""The column by which an import tells an edited row of a project's export from an old one.

A cell is a tag for the row's text, then a hyphen and a digest of its analysis, if it has one.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from nuhara.corpus.document import CACHED_ANALYSES, Document, Status, Word
from nuhara.corpus.store.ids import content_id
from nuhara.morph.analysis import Analysis

HEADING = "nuhara_id"
_CELL = re.compile(r"(t[0-9a-f]{6})(?:-([0-9a-f]{8}))?")


class Fingerprint(NamedTuple):
    text: str = ""
    analysis: str = ""


def text_tag(text_id: int) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number or a date."""
    return f"t{text_id % 16**6:06x}"


@lru_cache(maxsize=CACHED_ANALYSES)
def digest(analysis: Analysis, entry: str, length: int) -> str:
    parts = [*map("=".join, sorted(analysis.pairs)), entry, str(length)]
    return f"{content_id('|'.join(parts)) % 16**8:08x}"


def add_to(document: Document, text_id: int) -> None:
    """A draft gets no digest, since `annotate` may fill it in."""
    tag, draft = text_tag(text_id), Status.DRAFT
    for word in document.words():
        if word.labels and (label := word.labels[0]).status is not draft:
            word.extra += ((HEADING, f"{tag}-{digest(label.analysis, label.entry, label.length)}"),)
        else:
            word.extra += ((HEADING, tag),)


def drop_digest(word: Word) -> None:
    """For a row that the analyzer fills in, which is no edit of a person's."""
    word.extra = tuple(
        (heading, cell.partition("-")[0] if heading == HEADING else cell)
        for heading, cell in word.extra
    )


def fingerprint_of(word: Word) -> Fingerprint:
    for heading, cell in word.extra:
        if heading == HEADING and (parts := _CELL.fullmatch(cell)):
            return Fingerprint(*parts.groups(""))
    return Fingerprint()
