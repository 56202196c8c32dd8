"""How large a file may be. Each limit is far above real use, and is checked before the work."""

import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from nuhara.corpus.formats.errors import reading
from nuhara.errors import NuharaError

XML_BYTES = 1_000_000_000
UNPACKED_BYTES = 2_000_000_000
PACKING_RATIO = 200
"""Prose and tables shrink about 30 times at most. Only a part over `_SMALL_PART` is held to it."""
LINE_CHARACTERS = 1_000_000
"""In a row of a table, or a line of CoNLL-U."""
WORD_CHARACTERS = 1_000
LONGEST_SENTENCE = 100_000
"""Running text with no stop at all is cut after this many words."""
BIBLE_BYTES = 200_000_000
"""Of a USFM, USX or OSIS file."""
USFM_CHAPTER_CHARACTERS = 1_000_000
FABRIC_NODES = 50_000_000
MANUSCRIPT_PAGES = 20_000
PAGE_BYTES = 50_000_000
WORKSHEET_ROWS = 1_048_576
INTERLINEAR_DOCX_WORDS = 500_000
"""That many make about 400 MB of markup, and Word opens no more than 512."""
EDITION_WORDS = 500_000
TYPESET_WORDS = 150_000
"""In a PDF or its LaTeX source: a thick volume, which is typeset whole in memory."""
INTERLINEAR_PDF_WORDS = 30_000
"""That many make about 1,000 pages, and take over 2 GB to typeset."""
_SMALL_PART = 10_000_000


def check_archive(path: Path, only: str = "") -> None:
    """Refuse a zip file whose parts, or those with that ending, unpack to an absurd size."""
    try:
        with zipfile.ZipFile(path) as archive:
            parts = [each for each in archive.infolist() if each.filename.lower().endswith(only)]
    except zipfile.BadZipFile as error:
        raise damaged_archive(path) from error
    if sum(part.file_size for part in parts) > UNPACKED_BYTES or any(
        part.file_size > max(_SMALL_PART, part.compress_size * PACKING_RATIO) for part in parts
    ):
        raise NuharaError(
            f"{path.name} would unpack to more than the limit ({UNPACKED_BYTES // 10**9} GB, or "
            f"{PACKING_RATIO} times its size). Save its contents as plain text or CSV instead."
        )


def check_bible_size(path: Path) -> None:
    with reading(path):
        size = path.stat().st_size
    if size > BIBLE_BYTES:
        raise NuharaError(
            f"{path.name} is larger than the limit of {BIBLE_BYTES // 10**6} MB. "
            "Save each book as a file of its own."
        )


def damaged_archive(path: Path) -> NuharaError:
    return NuharaError(
        f"{path.name} is damaged, has a password, or is not really a {path.suffix} file. "
        f"Open it in the program that made it, and save it again as {path.suffix}."
    )


def bounded_lines(file: TextIO, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(partial(file.readline, LINE_CHARACTERS), ""), 1):
        if len(line) == LINE_CHARACTERS:
            raise NuharaError(
                f"{name}, line {number}: the line reaches the limit of {LINE_CHARACTERS:,} "
                "characters. If this is running text, give the file the extension .txt."
            )
        yield line


def check_words(forms: list[str], name: str) -> None:
    if max(map(len, forms), default=0) > WORD_CHARACTERS:
        raise NuharaError(
            f"{name}: the word that begins {max(forms, key=len)[:20]} is longer than the limit "
            f"of {WORD_CHARACTERS:,} characters. Put spaces between the words."
        )
