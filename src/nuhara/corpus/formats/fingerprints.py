"""The column by which an import tells an edited row of a project's export from an old one.

A cell is a tag for the row's text, then a hyphen and a digest of its analysis, if it has one.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nuhara.corpus.document import Status, Word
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


def new_digest(analysis: Analysis, entry: str = "", length: int = 1) -> str:
    parts = [*map("=".join, sorted(analysis.pairs)), entry, str(length)]
    return f"{content_id('|'.join(parts)) % 16**8:08x}"


digest = lru_cache(maxsize=1 << 14)(new_digest)


def add_to(words: Iterable[Word], text_id: int, at_hand: Iterable[tuple[Analysis, str]]) -> None:
    """`at_hand` has each word's likely analysis and its digest, which saves looking that up.

    A draft gets no digest, since `annotate` may fill it in.
    """
    tag, draft = text_tag(text_id), Status.DRAFT
    for word, (likely, known) in zip(words, at_hand, strict=True):
        if not word.labels or (label := word.labels[0]).status is draft:
            cell = tag
        elif label.analysis is likely and label.length == 1 and not label.entry:
            cell = f"{tag}-{known}"
        else:
            cell = f"{tag}-{digest(label.analysis, label.entry, label.length)}"
        word.extra += ((HEADING, cell),)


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
