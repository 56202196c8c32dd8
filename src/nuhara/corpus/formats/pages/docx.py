"""The body of a Word document. Word takes each run's direction from its markup alone."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple
from unicodedata import combining
from xml.sax.saxutils import escape

from nuhara.corpus.formats.pages.docx_package import Package
from nuhara.corpus.formats.pages.docx_styles import CHARACTER_STYLES
from nuhara.corpus.formats.pages.edition import (
    NUMBERED_EVERY,
    Block,
    Column,
    Edition,
    Index,
    Line,
    Passage,
    Text,
    Tiers,
    is_in_texts_script,
)
from nuhara.corpus.formats.pages.prose_lines import ProseLines
from nuhara.corpus.formats.pages.rich_text import Paragraph, Run, runs

# Lengths are in twentieths of a point.
_MILLIMETRE = 1440 / 25.4
_SIDE_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN = 1080, 1020, 1190
# An interlinear row is a grid of narrow columns, and a word takes as many as its length needs.
_GRID_COLUMN, _NARROWEST_SPAN = 360, 4
_LETTER, _CELL_MARGINS = 235, 220
_DIRECTION_MARKS = {False: "\u200e", True: "\u200f"}
_PAGE_NUMBER = '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'


class _Section(NamedTuple):
    footer: Paragraph
    columns: int = 1
    is_rtl: bool = False
    has_line_numbers: bool = False
    begins_page: bool = True


def render(edition: Edition, path: Path) -> None:
    package = Package(edition)
    package.save(_Body(edition, package).parts(), path)


class _Body:
    def __init__(self, edition: Edition, package: Package) -> None:
        self._edition, self._package, self._is_rtl = edition, package, edition.is_rtl
        self._width, self._height = (round(mm * _MILLIMETRE) for mm in edition.paper.millimetres)
        self._measure = self._width - 2 * _SIDE_MARGIN
        self._section: _Section | None = None

    def parts(self) -> Iterator[str]:
        for text in self._edition.texts:
            yield from self._text(text)
        for number, index in enumerate(self._edition.indexes):
            yield from self._index(index, is_first=not number)
        yield from (self._paragraph("Colophon", each) for each in self._edition.closing)
        yield self._page_setup()

    def _begin(self, section: _Section) -> str:
        """A section's setup stands at its end."""
        ended = self._page_setup()
        self._section = section
        spacing = '<w:spacing w:line="20" w:lineRule="exact"/>'
        return ended and f"<w:p><w:pPr><w:suppressLineNumbers/>{spacing}{ended}</w:pPr></w:p>"

    def _page_setup(self) -> str:
        if not (section := self._section):
            return ""
        footer = self._paragraph("Footer", section.footer) + _p("Footer", _PAGE_NUMBER, right=True)
        lines = f'<w:lnNumType w:countBy="{NUMBERED_EVERY}" w:distance="100" w:restart="newPage"/>'
        return (
            "<w:sectPr>"
            f'<w:footerReference w:type="default" r:id="{self._package.add_footer(footer)}"/>'
            '<w:footnotePr><w:numRestart w:val="eachPage"/></w:footnotePr>'
            f'<w:type w:val="{"nextPage" if section.begins_page else "continuous"}"/>'
            f'<w:pgSz w:w="{self._width}" w:h="{self._height}"/>'
            f'<w:pgMar w:top="{_TOP_MARGIN}" w:right="{_SIDE_MARGIN}" w:bottom="{_BOTTOM_MARGIN}" '
            f'w:left="{_SIDE_MARGIN}" w:header="0" w:footer="460" w:gutter="0"/>'
            f"{lines * section.has_line_numbers}"
            f'<w:cols w:num="{section.columns}" w:space="480"/>{"<w:bidi/>" * section.is_rtl}'
            "</w:sectPr>"
        )

    def _text(self, text: Text) -> Iterator[str]:
        has_prose = not all(block.is_verse for block in text.blocks)
        section = _Section(text.footer, 1, self._is_rtl, has_prose)
        yield self._begin(section)
        yield self._paragraph("Heading1", text.title)
        yield self._paragraph("Author", text.author)
        yield from (self._paragraph("Source", each) for each in text.details)
        if text.in_columns:
            yield self._begin(section._replace(columns=2, begins_page=False))
        prose = ProseLines.on_paper(self._edition, text)
        for is_facing, blocks in groupby(text.blocks, attrgetter("is_facing")):
            if is_facing:
                yield from self._facing(blocks, text.share, prose)
            else:
                yield from (each for block in blocks for each in self._beneath(block, prose))
        yield from ("".join(self._passage(passage)) for passage in text.passages)

    def _beneath(self, block: Block, prose: ProseLines | None) -> Iterator[str]:
        for at, line in enumerate(block.lines):
            yield self._original(block, at, prose)
            style = "VerseTranslation" if block.is_verse else "ProseTranslation"
            yield self._paragraph(style, line.translation, right=block.is_verse and self._is_rtl)

    def _facing(
        self, blocks: Iterable[Block], share: float, prose: ProseLines | None
    ) -> Iterator[str]:
        width = round(self._measure * share)
        yield self._table([width, self._measure - width])
        for block in blocks:
            for at, line in enumerate(block.lines):
                translation = self._paragraph(f"{_kind(block, at)}Translation", line.translation)
                cells = _cell(1, self._original(block, at, prose)) + _cell(1, translation)
                yield f"<w:tr>{cells}</w:tr>"
        yield "</w:tbl>"

    def _original(self, block: Block, at: int, prose: ProseLines | None) -> str:
        line, rtl = block.lines[at], self._is_rtl
        if block.is_verse:
            return _p(_kind(block, at), self._numbered(line), rtl=rtl)
        if prose is None:
            return _p("Prose", self._runs(line.text), rtl=rtl)
        rows = map(self._numbered, prose.of(line.text, block.is_facing))
        return _p("NumberedProse", "<w:r><w:br/></w:r>".join(rows), rtl=rtl)

    def _numbered(self, line: Line) -> str:
        number = _in_direction(line.number, self._is_rtl) if line.number else ""
        tab = f"<w:r><w:rPr>{'<w:rtl/>' * self._is_rtl}</w:rPr><w:tab/></w:r>"
        return number + tab + self._runs(line.text)

    def _index(self, index: Index, *, is_first: bool) -> Iterator[str]:
        section = _Section(self._edition.index_footer, 2)
        spans_columns = is_first and index.is_run_in
        if is_first:
            yield self._begin(section._replace(columns=1) if spans_columns else section)
        yield self._paragraph("Heading2", index.title)
        yield from (self._paragraph("Source", each) for each in index.details)
        if spans_columns:
            yield self._begin(section._replace(begins_page=False))
        for head, forms, heading in index.entries:
            yield self._paragraph("Group", heading)
            if index.is_run_in:
                yield _p("Entry", _run("\u00a0| ").join(map(self._runs, [head, *forms])))
            else:
                yield self._paragraph("EntryHead", head)
                yield from (self._paragraph("Forms", form) for form in forms)

    def _passage(self, passage: Passage) -> Iterator[str]:
        rtl, columns = self._is_rtl, self._measure // _GRID_COLUMN
        yield _p("Reference", self._runs(passage.heading), right=rtl)
        yield self._table([_GRID_COLUMN] * columns)
        for row in _rows(passage.columns, columns):
            cells = [_cell(span, _word(column, rtl)) for span, column in row]
            if spare := columns - sum(span for span, _ in row):
                cells.append(_cell(spare, ""))
            yield f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(cells)}</w:tr>"
        yield "</w:tbl>"
        yield self._paragraph("Translation", passage.translation, right=rtl)
        for number, note in passage.notes:
            mark = _run(str(number), "Raised", rtl=note.is_rtl) + _run(" ", rtl=note.is_rtl)
            yield _p("Note", mark + self._runs(note), rtl=note.is_rtl)

    def _table(self, widths: list[int]) -> str:
        grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
        return (
            f"<w:tbl><w:tblPr>{'<w:bidiVisual/>' * self._is_rtl}"
            f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
            f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
        )

    def _paragraph(self, style: str, paragraph: Paragraph, *, right: bool = False) -> str:
        rtl = paragraph.is_rtl
        return _p(style, self._runs(paragraph), rtl=rtl, right=right) if paragraph else ""

    def _runs(self, paragraph: Paragraph) -> str:
        rtl = paragraph.is_rtl
        return "".join(
            self._footnote(run.note, rtl) if run.note else _in_direction(run, rtl)
            for run in paragraph.runs
        )

    def _footnote(self, note: Paragraph, in_rtl: bool) -> str:
        def mark(element: str, rtl: bool) -> str:
            style = '<w:rStyle w:val="FootnoteReference"/>'
            return f"<w:r><w:rPr>{style}{'<w:rtl/>' * rtl}</w:rPr>{element}</w:r>"

        rtl = note.is_rtl
        content = mark("<w:footnoteRef/>", rtl) + _run(" ", rtl=rtl) + self._runs(note)
        number = self._package.add_footnote(_p("FootnoteText", content, rtl=rtl))
        return mark(f'<w:footnoteReference w:id="{number}"/>', in_rtl)


def _kind(block: Block, at: int) -> str:
    return ("Verse" if at else "Stanza") if block.is_verse else "Prose"


def _rows(columns: list[Column], room: int) -> Iterator[list[tuple[int, Column]]]:
    row: list[tuple[int, Column]] = []
    for column in columns:
        letters = sum(not combining(each) for each in column.text + column.note_numbers)
        needed = math.ceil((letters * _LETTER + _CELL_MARGINS) / _GRID_COLUMN)
        span = min(max(needed, _NARROWEST_SPAN), room)
        if span + sum(taken for taken, _ in row) > room:
            yield row
            row = []
        row.append((span, column))
    yield row


def _cell(span: int, paragraphs: str) -> str:
    return f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{paragraphs or "<w:p/>"}</w:tc>'


def _word(column: Column, rtl: bool) -> str:
    word = _mixed(column.text, rtl) + _run(column.note_numbers, "Raised")
    return _p("Word", word, rtl=rtl) + _under(column.tiers, rtl)


@lru_cache(maxsize=1 << 14)
def _under(tiers: Tiers, rtl: bool) -> str:
    style = "Unreviewed" * tiers.unreviewed
    return "".join(
        _p("Letters", _mixed(text, rtl, style), rtl=rtl)
        if is_in_texts_script(tier)
        else _p(tier.title(), _mixed(text, False, style), right=rtl)
        for tier, text in tiers.lines
    )


def _mixed(text: str, in_rtl: bool, style: str = "") -> str:
    return "".join(_in_direction(run, in_rtl, style) for run in runs(text, is_rtl=in_rtl))


def _in_direction(run: Run, in_rtl: bool, style: str = "") -> str:
    """LibreOffice goes by the characters, so marks fence a run that goes the other way."""
    style = style or CHARACTER_STYLES[run.style]
    if run.is_rtl == in_rtl:
        return _run(run.text, style, rtl=in_rtl)
    own = _DIRECTION_MARKS[run.is_rtl]
    is_plain = run.is_rtl and run.text[0].isalpha() and run.text[-1].isalpha()
    fenced = _run(run.text if is_plain else f"{own}{run.text}{own}", style, rtl=run.is_rtl)
    return fenced + _run(_DIRECTION_MARKS[in_rtl], rtl=in_rtl)


def _p(style: str, content: str, *, rtl: bool = False, right: bool = False) -> str:
    layout = "<w:bidi/>" if rtl else '<w:jc w:val="right"/>' * right
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{content}</w:p>'


def _run(text: str, style: str = "", *, rtl: bool = False) -> str:
    if not text:
        return ""
    properties = f'<w:rStyle w:val="{style}"/>' * bool(style) + "<w:rtl/>" * rtl
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'
