"""The parts of a Word file around its body: styles, font, footnotes and footers."""

import io
import uuid
import zipfile
from collections.abc import Iterable
from itertools import chain, cycle
from pathlib import Path

import docx
from docx.document import Document as WordDocument
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

from nuhara.corpus.formats.pages.docx_styles import styles
from nuhara.corpus.formats.pages.edition import Edition

_SPARE_FONT = "Segoe UI Historic"
"""It comes with Windows, for a Word that refuses the font in the file."""
_FONT_TYPE = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
_FONT_KEY = uuid.UUID("6e756861-7261-4000-8000-737972696163")
_MASKED_BYTES = 32
"""The format wants a font's first bytes masked with a key that stands beside it."""
_BODY_PART = "word/document.xml"
_SEPARATORS = {"separator": -1, "continuationSeparator": 0}


class Package:
    """Footnotes and footers are added while the body is being written."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._footnotes: list[str] = []
        self._footers: dict[str, str] = {}

    def add_footnote(self, paragraphs: str) -> int:
        number = len(self._footnotes) + 1
        self._footnotes.append(f'<w:footnote w:id="{number}">{paragraphs}</w:footnote>')
        return number

    def add_footer(self, paragraphs: str) -> str:
        """Returns the id by which a section refers to it."""
        return self._footers.setdefault(paragraphs, f"footer{len(self._footers) + 1}")

    def save(self, body: Iterable[str], path: Path) -> None:
        """The library makes all but the body, which as its tree would take 13 kB a word."""
        packed, frame = io.BytesIO(), io.BytesIO()
        opening = _xml(f"<w:document {nsdecls('w', 'r')}><w:body>")
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            with archive.open(_BODY_PART, "w") as part:
                part.writelines(
                    chain([opening], map(str.encode, body), [b"</w:body></w:document>"])
                )
            self._frame().save(frame)
            with zipfile.ZipFile(frame) as parts:
                for name in parts.namelist():
                    if name != _BODY_PART:
                        archive.writestr(name, parts.read(name))
        # An archive that a full disk cuts short would print a traceback as it is collected.
        path.write_bytes(packed.getbuffer())

    def _frame(self) -> WordDocument:
        file, edition = docx.Document(), self._edition
        file.core_properties.author = file.core_properties.comments = ""
        file.core_properties.title = edition.title[:255]
        for style in file.styles.element.findall(qn("w:style")):
            if style.get(qn("w:type")) == "paragraph" or not style.get(qn("w:default")):
                file.styles.element.remove(style)
        # These parts of the library's template refer to the styles that are now gone.
        for name, link in list(file.part.rels.items()):
            if link.reltype.endswith(("/numbering", "/stylesWithEffects")):
                file.part.rels.pop(name)
        file.styles.element.extend(map(parse_xml, styles(edition.font_family)))
        for paragraphs, name in self._footers.items():
            content = f"<w:ftr {nsdecls('w')}>{paragraphs}</w:ftr>"
            _attach(file, name, content, CONTENT_TYPE.WML_FOOTER, RELATIONSHIP_TYPE.FOOTER)
        if self._footnotes:
            _attach_footnotes(file, self._footnotes)
        if edition.is_rtl:
            _embed_font(file, edition.font_file, edition.font_family)
        return file


def _xml(content: str) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{content}'.encode()


def _attach(file: WordDocument, name: str, content: str, kind: str, relationship: str) -> None:
    part = Part(PackURI(f"/word/{name}.xml"), kind, _xml(content), file.part.package)
    file.part.rels.add_relationship(relationship, part, name)


def _attach_footnotes(file: WordDocument, footnotes: list[str]) -> None:
    rules = "".join(
        f'<w:footnote w:type="{kind}" w:id="{number}">'
        f"<w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>"
        for kind, number in _SEPARATORS.items()
    )
    content = f"<w:footnotes {nsdecls('w')}>{rules}{''.join(footnotes)}</w:footnotes>"
    _attach(file, "footnotes", content, CONTENT_TYPE.WML_FOOTNOTES, RELATIONSHIP_TYPE.FOOTNOTES)
    named = "".join(f'<w:footnote w:id="{number}"/>' for number in _SEPARATORS.values())
    setting = f'<w:footnotePr {nsdecls("w")}><w:numRestart w:val="eachPage"/>{named}</w:footnotePr>'
    file.settings.element.find(qn("w:compat")).addprevious(parse_xml(setting))


def _embed_font(file: WordDocument, font: Path, family: str) -> None:
    """The library has no call for this."""
    content = font.read_bytes()
    masked = bytes(a ^ b for a, b in zip(content[:_MASKED_BYTES], cycle(_FONT_KEY.bytes[::-1])))
    table = file.part.part_related_by(RELATIONSHIP_TYPE.FONT_TABLE)
    name = PackURI("/word/fonts/font1.odttf")
    part = Part(name, _FONT_TYPE, masked + content[_MASKED_BYTES:], table.package)
    link = table.relate_to(part, RELATIONSHIP_TYPE.FONT)
    fonts = parse_xml(
        f"<w:fonts {nsdecls('w', 'r')}>"
        f'<w:font w:name="{family}"><w:altName w:val="{_SPARE_FONT}"/>'
        f'<w:embedRegular r:id="{link}" w:fontKey="{{{str(_FONT_KEY).upper()}}}"/>'
        "</w:font></w:fonts>"
    )
    table._blob = serialize_part_xml(fonts)
    # Without this setting, which follows the zoom, Word drops the font when it saves.
    file.settings.element.insert(1, parse_xml(f"<w:embedTrueTypeFonts {nsdecls('w')}/>"))
