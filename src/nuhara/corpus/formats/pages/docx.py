"""Word documents. All formatting is in named styles, so a publisher can change it in one place."""

import io
import math
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, cycle
from pathlib import Path
from unicodedata import combining
from xml.sax.saxutils import escape

import docx
from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages import interlinear
from nuhara.corpus.formats.pages.glossary import Glossary, GlossaryItem
from nuhara.corpus.formats.pages.interlinear import Column, Passage

# A row is 24 columns of a quarter of an inch, and a word takes as many as its length needs.
_COLUMNS, _COLUMN_TWIPS, _NARROWEST = 24, 360, 4
_LETTER_TWIPS, _MARGIN_TWIPS = 235, 220
# The first travels in the file. The second comes with Windows, for a Word that refuses that.
_SYRIAC_FONT, _SPARE_FONT = "Nuhara Estrangela", "Segoe UI Historic"
_FONT_TYPE = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
_FONT_KEY = uuid.UUID("6e756861-7261-4000-8000-737972696163")
_MASKED_BYTES = 32
"""The format wants a font's first bytes masked with a key that stands beside it."""
_ACCENT = '<w:color w:val="8A2F1D"/>'
_PARAGRAPH_STYLES = {
    # Half-points, twips of space above, and more properties of the text.
    "Reference": (16, 200, _ACCENT),
    "Word": (30, 80, ""),
    "Letters": (22, 0, ""),
    "Tags": (15, 0, ""),
    "Gloss": (15, 0, _ACCENT),
    "Translation": (20, 60, "<w:i/>"),
    "Note": (18, 60, ""),
    "Entry": (22, 140, ""),
    "Forms": (20, 0, ""),
}
_CHARACTER_STYLES = {
    "Unreviewed": '<w:i/><w:color w:val="6B6660"/>',
    "Titling": f'<w:rFonts w:cs="{_SYRIAC_FONT}"/><w:bCs w:val="0"/>',
    "Raised": '<w:vertAlign w:val="superscript"/>',
    "Headword": f'{_ACCENT}<w:sz w:val="30"/><w:szCs w:val="30"/>',
}
_LEFT_TO_RIGHT = "\u200e"
_BODY_PART = "word/document.xml"


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    documents = iter(documents)
    first = next(documents)
    body = _interlinear(chain([first], documents), options)
    _save(interlinear.shown(first.title), body, path, options)


def write_glossary(glossary: Glossary, path: Path, options: ExportOptions) -> None:
    opening = _opening(glossary.title, [glossary.legend, *glossary.sources])
    entries = ("".join(_entry(each, options.scheme.right_to_left)) for each in glossary.entries)
    _save(glossary.title, chain([opening], entries), path, options)


def _save(title: str, body: Iterable[str], path: Path, options: ExportOptions) -> None:
    """The library makes all but the body, which as its tree would take 13 kB a word."""
    file, frame, packed = _styled_document(options), io.BytesIO(), io.BytesIO()
    file.core_properties.title = title[:255]
    file.save(frame)
    with (
        zipfile.ZipFile(frame) as parts,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in parts.namelist():
            if name != _BODY_PART:
                archive.writestr(name, parts.read(name))
        before, page_setup, after = parts.read(_BODY_PART).partition(b"<w:sectPr")
        with archive.open(_BODY_PART, "w") as part:
            part.writelines(chain([before], map(str.encode, body), [page_setup, after]))
    # An archive that a full disk cuts short would print a traceback as it is collected.
    path.write_bytes(packed.getbuffer())


def _styled_document(options: ExportOptions) -> WordDocument:
    file = docx.Document()
    file.core_properties.author = file.core_properties.comments = ""
    styles = [
        f'<w:style {nsdecls("w")} w:type="paragraph" w:customStyle="1" w:styleId="{name}">'
        f'<w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>'
        f"{'<w:keepNext/>' * (name in ('Reference', 'Entry'))}"
        f'<w:spacing w:before="{above}" w:after="0" w:line="240" w:lineRule="auto"/></w:pPr>'
        f'<w:rPr><w:rFonts w:cs="{_SYRIAC_FONT}"/>{more}<w:sz w:val="{size}"/>'
        f'<w:szCs w:val="{size}"/><w:lang w:bidi="syr-SY"/></w:rPr></w:style>'
        for name, (size, above, more) in _PARAGRAPH_STYLES.items()
    ] + [
        f'<w:style {nsdecls("w")} w:type="character" w:customStyle="1" w:styleId="{name}">'
        f'<w:name w:val="{name}"/><w:rPr>{properties}</w:rPr></w:style>'
        for name, properties in _CHARACTER_STYLES.items()
    ]
    file.styles.element.extend(map(parse_xml, styles))
    if options.scheme.right_to_left:
        _embed_font(file, interlinear.FONT, _SYRIAC_FONT, spare=_SPARE_FONT)
    return file


def _interlinear(documents: Iterable[Document], options: ExportOptions) -> Iterator[str]:
    for document in documents:
        legend = [*interlinear.details(document), interlinear.legend(options)]
        yield _opening(interlinear.shown(document.title), legend)
        for passage in interlinear.passages(document, options):
            yield "".join(_passage(passage, options.scheme.right_to_left))
    yield _paragraph("Note", _run(interlinear.abbreviations(options)))


def _opening(title: str, legend: list[str]) -> str:
    notes = (_paragraph("Note", _run(line)) for line in legend)
    return _paragraph("Heading1", _run(title, "Titling")) + "".join(notes)


def _passage(passage: Passage, rtl: bool) -> Iterator[str]:
    yield _paragraph("Reference", _run(passage.heading), align_right=rtl)
    yield f"<w:tbl><w:tblPr>{'<w:bidiVisual/>' * rtl}"
    yield f'<w:tblW w:w="{_COLUMN_TWIPS * _COLUMNS}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
    yield "</w:tblPr><w:tblGrid>" + f'<w:gridCol w:w="{_COLUMN_TWIPS}"/>' * _COLUMNS
    yield "</w:tblGrid>"
    for row in _rows(passage.columns):
        cells = [_cell(span, _word(column, rtl)) for span, column in row]
        if spare := _COLUMNS - sum(span for span, _ in row):
            cells.append(_cell(spare, "<w:p/>"))
        yield f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(cells)}</w:tr>"
    yield "</w:tbl>"
    if passage.translation:
        yield _paragraph("Translation", _run(passage.translation), align_right=rtl)
    for number, note in passage.notes:
        yield _paragraph("Note", _run(str(number), "Raised") + _run(f" {note}"))


def _rows(columns: list[Column]) -> Iterator[list[tuple[int, Column]]]:
    row: list[tuple[int, Column]] = []
    for column in columns:
        letters = sum(not combining(each) for each in column.text + column.note_numbers)
        needed = math.ceil((letters * _LETTER_TWIPS + _MARGIN_TWIPS) / _COLUMN_TWIPS)
        span = min(max(needed, _NARROWEST), _COLUMNS)
        if span + sum(taken for taken, _ in row) > _COLUMNS:
            yield row
            row = []
        row.append((span, column))
    yield row


def _cell(span: int, paragraphs: str) -> str:
    return f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{paragraphs}</w:tc>'


def _word(column: Column, rtl: bool) -> str:
    word = _run(column.text, rtl=rtl) + _run(column.note_numbers, "Raised")
    return _paragraph("Word", word, rtl=rtl) + _under(column.lines, rtl)


@lru_cache(maxsize=1 << 14)
def _under(lines: interlinear.GlossLines, rtl: bool) -> str:
    style = "Unreviewed" if lines.unreviewed else ""
    letters = filter(None, [lines.segments, lines.headword])
    latin = [("Tags", lines.tags), ("Gloss", lines.gloss)]
    return "".join(
        [_paragraph("Letters", _run(text, style, rtl=rtl), rtl=rtl) for text in letters]
        + [_paragraph(name, _run(text, style), align_right=rtl) for name, text in latin if text]
    )


def _entry(entry: GlossaryItem, rtl: bool) -> Iterator[str]:
    # The marks keep a number that follows Syriac from being drawn on its left.
    runs = [
        _run(entry.title, "Headword", rtl=rtl),
        _run(_LEFT_TO_RIGHT + entry.homograph, "Raised"),
        _run(f" {entry.category} {'√' * bool(entry.root)}"),
        _run(entry.root, rtl=rtl),
        _run(f"{_LEFT_TO_RIGHT} {entry.gloss} ({entry.tally})"),
    ]
    yield _paragraph("Entry", "".join(runs))
    for form, references in entry.index():
        yield _paragraph("Forms", _run(form, rtl=rtl) + _run(f"{_LEFT_TO_RIGHT}  {references}"))


def _paragraph(style: str, runs: str, *, rtl: bool = False, align_right: bool = False) -> str:
    layout = "<w:bidi/>" * rtl + '<w:jc w:val="right"/>' * align_right
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{runs}</w:p>'


def _run(text: str, style: str = "", *, rtl: bool = False) -> str:
    if not text:
        return ""
    properties = f'<w:rStyle w:val="{style}"/>' * bool(style) + "<w:rtl/>" * rtl
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _embed_font(file: WordDocument, font: Path, family: str, *, spare: str) -> None:
    """The library has no call for this."""
    content = font.read_bytes()
    masked = bytes(a ^ b for a, b in zip(content[:_MASKED_BYTES], cycle(_FONT_KEY.bytes[::-1])))
    table = file.part.part_related_by(RELATIONSHIP_TYPE.FONT_TABLE)
    name = PackURI("/word/fonts/font1.odttf")
    part = Part(name, _FONT_TYPE, masked + content[_MASKED_BYTES:], table.package)
    link = table.relate_to(part, RELATIONSHIP_TYPE.FONT)
    fonts = parse_xml(
        f"<w:fonts {nsdecls('w', 'r')}>"
        f'<w:font w:name="{family}"><w:altName w:val="{spare}"/>'
        f'<w:embedRegular r:id="{link}" w:fontKey="{{{str(_FONT_KEY).upper()}}}"/>'
        "</w:font></w:fonts>"
    )
    table._blob = serialize_part_xml(fonts)
    # Without this setting, which follows the zoom, Word drops the font when it saves.
    file.settings.element.insert(1, parse_xml(f"<w:embedTrueTypeFonts {nsdecls('w')}/>"))
