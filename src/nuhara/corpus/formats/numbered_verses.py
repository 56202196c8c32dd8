"""Plain text whose verses are numbered. The numbers stay in the text, and give the references."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nuhara.corpus.document import Document, Sentence
from nuhara.corpus.formats.tokeniser import has_blank_line, tokenise
from nuhara.corpus.import_counts import VERSES

_LONGEST_VERSE = 60
"""In words, on average. Longer stretches are numbered pages or paragraphs."""
_LONGEST_GAP = 400
_MOST_SKIPPED = 5
_DIGIT = re.compile(r"[\d⁰¹²³⁴-⁹]")
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789", "\u200e\u200f\u061c\u202a\u202b\u202c")
_BOOK = r"(?:[1-4][ _]?)?[A-Za-z]+(?:[ _][A-Za-z]+){0,2}"
_NUMBER = re.compile(
    rf"""(?:(?P<line>\n)[^\S\n]*[(\[]?(?:(?P<book>{_BOOK})[ .|\t]+(?=\d+[:.,|\t]\d))?|\s\(?)
    (?:(?P<chapter>\d{{1,3}})[:.,|\t])?(?P<verse>\d{{1,3}}(?:[-–]\d{{1,3}})?)\W{{0,8}}\Z""",
    re.VERBOSE,
)
_CHAPTER = re.compile(
    r"\n[^\w\n]*(?!(?i:page|pp?|fol|folio|f|col|line|verse)\b)"
    rf"(?:(?i:chapter|chap|ch|caput|cap|kapitel|chapitre)|(?P<book>{_BOOK}))"
    r"\.? +(?P<chapter>\d{1,3})[^\w\n]*(?=\n)"
)


class _Number(NamedTuple):
    at: int
    """The place of the verse's first word."""
    book: str
    chapter: str
    verse: str
    starts_line: bool

    @property
    def first(self) -> int:
        return int(re.split("[-–]", self.verse)[0])

    @property
    def last(self) -> int:
        return int(re.split("[-–]", self.verse)[-1])


def has_numbered_verses(start: str) -> bool:
    if not _DIGIT.search(start):
        return False
    before, words = tokenise(start)
    numbers = _numbers([before, *(word.after for word in words[:-1])])
    if not numbers or len(words) > _LONGEST_VERSE * len(numbers):
        return False
    if len(numbers) == 1:
        return bool(numbers[0].chapter) and not numbers[0].at
    # An edition numbers every fifth line.
    steps = sum(
        bool(later.chapter) or later.first in (1, earlier.last + 1)
        for earlier, later in pairwise(numbers)
    )
    return 3 * steps >= 2 * (len(numbers) - 1) and len({each[1:4] for each in numbers}) > 1


def divide_into_verses(document: Document) -> None:
    """What precedes the first verse keeps its sentences."""
    words = list(document.words())
    numbers = _numbers([document.before, *(word.after for word in words[:-1])])
    if not numbers:
        return
    sentences, left = [], numbers[0].at
    for sentence in document.sentences:
        if left > 0:
            sentences.append(Sentence(f"0 ({sentence.label})", sentence.words[:left]))
        left -= len(sentence.words)
    ends = [*(number.at for number in numbers[1:]), len(words)]
    for ref, number, end in zip(_references(numbers), numbers, ends, strict=True):
        for word in words[number.at : end]:
            word.ref = ref
        # The next chapter's heading may follow a blank line.
        cuts = (at for at in range(number.at + 1, end) if has_blank_line(words[at - 1].after))
        for part, (first, last) in enumerate(pairwise([number.at, *cuts, end]), 1):
            sentences.append(Sentence(f"{ref} ({part})" if part > 1 else ref, words[first:last]))
    document.sentences = sentences
    document.counts[VERSES] += len(numbers)


def _numbers(gaps: Sequence[str]) -> list[_Number]:
    """Those that number verses, from what stands before each word."""
    numbers: list[_Number] = []
    heading: _Number | None = None
    for at, gap in enumerate(gaps):
        if gap == " " or not _DIGIT.search(gap):
            continue
        gap = "\n" * (not at) + gap[-_LONGEST_GAP:].translate(_PLAIN)
        if headings := list(_CHAPTER.finditer(gap)):
            heading = _Number(at, headings[-1]["book"] or "", headings[-1]["chapter"], "1", True)
            gap = gap[headings[-1].end() :]
        if not (found := _NUMBER.search(gap)):
            continue
        book, chapter = found["book"] or "", found["chapter"] or ""
        number = _Number(at, book, chapter, found["verse"], bool(found["line"]))
        if heading and not chapter and number.first == 2 and heading.at < at:
            numbers += [heading, number]  # Many Bibles print no number on a chapter's first verse.
        elif heading and not chapter:
            numbers.append(number._replace(book=heading.book, chapter=heading.chapter))
        elif _follows(number, numbers[-1] if numbers else None):
            numbers.append(number)
        heading = None
    return numbers


def _follows(number: _Number, previous: _Number | None) -> bool:
    """Other numbers are those of pages and notes."""
    if previous is None:
        return number.starts_line
    step = number.first - previous.last
    if number.starts_line:
        return bool(number.chapter) or number.first == 1 or 0 < step <= _MOST_SKIPPED
    return step == 1 or (bool(number.chapter) and number.first == 1)


def _references(numbers: Sequence[_Number]) -> list[str]:
    """Where no chapter is named, a new one begins at each verse 1."""
    has_chapters = any(number.first == 1 for number in numbers[1:])
    book, chapter, refs = "", 0, list[str]()
    for number in numbers:
        if number.chapter:
            book, chapter = number.book or book, int(number.chapter)
        elif has_chapters and (number.first == 1 or not refs):
            chapter += 1
        verse = "-".join(map(str, dict.fromkeys([number.first, number.last])))
        refs.append(f"{book} {chapter}:{verse}".lstrip() if chapter else verse)
    return refs
