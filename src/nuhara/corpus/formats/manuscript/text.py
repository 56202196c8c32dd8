"""The running text of a manuscript's pages, with its references and marginal notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from nuhara.corpus.document import Document, Word
from nuhara.corpus.formats import plain_text
from nuhara.corpus.formats.chunks import whole_texts
from nuhara.corpus.formats.errors import NoWordsError
from nuhara.corpus.formats.manuscript.images import place_of
from nuhara.corpus.formats.manuscript.page import Line, Page, Role
from nuhara.corpus.formats.tokeniser import CLOSING_BRACKETS, HYPHENS
from nuhara.corpus.import_counts import Kind, kept, left_out, was_read
from nuhara.morph.scheme import Scheme

_FOLIO = re.compile(r"0*(\d{1,4})[ _-]?([rv])(?:ecto|erso)?(?![a-z])", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,9}")
_BROKEN_WORD = re.compile(rf"(?<=\S)[{HYPHENS}=]{{1,2}}({CLOSING_BRACKETS})[\u200e\u200f]*$")
_FURNITURE = left_out("running title or page number", "running titles and page numbers")


class _Row(NamedTuple):
    page: int
    line: Line
    ref: str
    place: str


def text_of(pages: Sequence[tuple[str, Page]], title: str, scheme: Scheme) -> Document:
    """Each page comes with the name of its image or file, which may give its folio."""
    rows: list[_Row] = []
    notes: list[tuple[int, Line]] = []
    counts: Counter[Kind] = Counter()
    labels = _page_labels([name for name, _ in pages])
    for number, (_, page) in enumerate(pages):
        counts.update(page.counts)
        main = [line for line in page.lines if line.role is Role.TEXT]
        columns, numbers = _columns(main), Counter[str]()
        for line in main:
            numbers[column := columns.get(line.region, "")] += 1
            ref = f"{labels[number]}{column}, line {numbers[column]}"
            counts[was_read("line") if line.text else left_out("empty line")] += 1
            if line.text:
                rows.append(_Row(number, line, ref, place_of(number, page, line.box)))
        notes += [(number, line) for line in page.lines if line.role is Role.NOTE and line.text]
        counts[_FURNITURE] += sum(
            each.role is Role.FURNITURE and bool(each.text) for each in page.lines
        )
    if not rows:
        raise NoWordsError(
            f"{title} has no transcribed lines in its main text, so nothing was read. Export the "
            "pages again, with the transcription that you want.",
            "no transcribed lines",
        )
    texts = _with_whole_words([" ".join(row.line.text.split()) for row in rows], counts)
    rows = [row for row, text in zip(rows, texts, strict=True) if text]
    running = "\n".join(filter(None, texts))
    [document] = whole_texts(plain_text.pieces([running], scheme, title, title))
    at, first_words = document.before.count("\n"), dict[int, Word]()
    for word in document.words():
        word.ref, word.place = rows[at].ref, rows[at].place
        first_words.setdefault(at, word)
        at = min(at + word.after.count("\n"), len(rows) - 1)
    _attach_notes(notes, rows, first_words)
    counts[kept("line in a margin or between lines", "lines in margins or between lines")] += len(
        notes
    )
    document.counts.update(+counts)
    return document


def _page_labels(names: Sequence[str]) -> list[str]:
    """Folios where the names have them, else the numbers in the names, else a count from 1."""
    stems = [PurePosixPath(name).stem for name in names]
    labels = []
    for stem in stems:
        folios, numbers = _FOLIO.findall(stem), _NUMBER.findall(stem)
        if folios:
            labels.append(f"f. {folios[-1][0]}{folios[-1][1].lower()}")
        else:
            labels.append(f"p. {int(numbers[-1])}" if numbers else "")
    times = Counter(labels)
    if all(label and times[label] == 1 for label in labels):
        return labels
    return [
        label if label.startswith("f.") and times[label] == 1 else f"p. {number}"
        for number, label in enumerate(labels, 1)
    ]


def _columns(lines: Sequence[Line]) -> dict[int, str]:
    """By region. A region that begins higher up than the last one ended begins a new column."""
    boxes = defaultdict(list)
    for line in lines:
        if line.box:
            boxes[line.region].append(line.box)
    columns, count, last = {}, 1, None
    for region, own in boxes.items():
        count += last is not None and len(own) > 1 and own[0].bottom < last.top
        columns[region], last = f", col. {count}", own[-1]
    return columns if count > 1 else {}


def _with_whole_words(lines: list[str], counts: Counter[Kind]) -> list[str]:
    """A word that is broken over two lines goes to the first of them."""
    for at in reversed(range(len(lines) - 1)):
        if broken := _BROKEN_WORD.search(lines[at]):
            rest, _, lines[at + 1] = lines[at + 1].partition(" ")
            lines[at] = lines[at][: broken.start()] + broken[1] + rest
            counts[was_read("word broken over two lines", "words broken over two lines")] += 1
    return lines


def _attach_notes(
    notes: Sequence[tuple[int, Line]], rows: Sequence[_Row], first_words: dict[int, Word]
) -> None:
    """Each region's lines are one note, on the line of the text that is nearest to its first."""
    by_page, by_region = defaultdict(list), defaultdict(list)
    for at in first_words:
        by_page[rows[at].page].append(at)
    for page, line in notes:
        is_interlinear = any(rows[at].line.region == line.region for at in by_page[page])
        by_region[page, line.region, line if is_interlinear else None].append(line)
    for (page, _, _), lines in by_region.items():
        before = [at for at in first_words if rows[at].page < page][-1:]
        near = by_page[page] or before or [min(first_words)]
        word = first_words[min((_distance(lines[0], rows[at].line), at) for at in near)[1]]
        word.notes += (" ".join(line.text for line in lines),)


def _distance(note: Line, line: Line) -> float:
    if not (note.box and line.box):
        return float("inf")
    across = max(note.box.left - line.box.right, line.box.left - note.box.right, 0)
    return across + abs(note.box.top + note.box.bottom - line.box.top - line.box.bottom) / 2
