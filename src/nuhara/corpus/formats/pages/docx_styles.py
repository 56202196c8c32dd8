"""The named styles of a Word document, in which a publisher can change all its formatting."""

from collections.abc import Iterator
from typing import NamedTuple

from docx.oxml.ns import nsdecls

from nuhara.corpus.formats.pages.rich_text import Style

VERSE_MARGIN = 400
"""Like all lengths here, in twentieths of a point."""

_ACCENT, _MUTED = '<w:color w:val="8A2F1D"/>', '<w:color w:val="5C5752"/>'
_LATIN_FONT = "Times New Roman"


class _ParagraphStyle(NamedTuple):
    points: float
    pitch: float = 0
    """In points. Without one, a line is as tall as its fonts."""
    above: float = 0
    indent: str = ""
    align: str = ""
    text: str = ""
    keeps_with_next: bool = False
    outline_level: int | None = None


_HANGING = 'w:left="200" w:hanging="200"'
_OF_VERSE_TRANSLATION = f'{_HANGING} w:right="{VERSE_MARGIN}"'
_PARAGRAPHS = {
    "Normal": _ParagraphStyle(10),
    "heading 1": _ParagraphStyle(18, 0, 6, align="center", keeps_with_next=True, outline_level=0),
    "heading 2": _ParagraphStyle(13, 0, 8, align="center", keeps_with_next=True, outline_level=1),
    "Author": _ParagraphStyle(11, 16, align="center"),
    "Source": _ParagraphStyle(7.5, 9.5, align="center", text=_MUTED),
    "Prose": _ParagraphStyle(12.5, 20, 6, align="both"),
    "Verse": _ParagraphStyle(
        12.5, 16.4, indent=f'w:left="{2 * VERSE_MARGIN}" w:hanging="{2 * VERSE_MARGIN}"'
    ),
    "Stanza": _ParagraphStyle(
        12.5, 16.4, 7, indent=f'w:left="{2 * VERSE_MARGIN}" w:hanging="{2 * VERSE_MARGIN}"'
    ),
    "Numbered Prose": _ParagraphStyle(12.5, 20, 6),
    "Prose Translation": _ParagraphStyle(10, 14, 6, align="both"),
    "Verse Translation": _ParagraphStyle(10, 16.4, indent=_OF_VERSE_TRANSLATION),
    "Stanza Translation": _ParagraphStyle(10, 16.4, 7, indent=_OF_VERSE_TRANSLATION),
    "footnote text": _ParagraphStyle(8.5, 12),
    "footer": _ParagraphStyle(7, 9, 4, text=_MUTED),
    "Reference": _ParagraphStyle(8, 0, 10, text=_ACCENT, keeps_with_next=True),
    "Word": _ParagraphStyle(15, 0, 4),
    "Letters": _ParagraphStyle(11),
    "Tags": _ParagraphStyle(7.5),
    "Gloss": _ParagraphStyle(7.5, text=_ACCENT),
    "Translation": _ParagraphStyle(10, 0, 3, text="<w:i/>"),
    "Note": _ParagraphStyle(9, 0, 3),
    "Group": _ParagraphStyle(11, 15, 3, align="center", keeps_with_next=True),
    "Entry": _ParagraphStyle(8.5, 11.6, indent=_HANGING),
    "Entry Head": _ParagraphStyle(10, 14, 3, indent=_HANGING, keeps_with_next=True),
    "Forms": _ParagraphStyle(9, 12, indent='w:left="400" w:hanging="200"'),
    "Colophon": _ParagraphStyle(7.5, 9.5, 6, text=_MUTED),
}
_RAISED = '<w:vertAlign w:val="superscript"/>'
_CHARACTERS = {
    "Unreviewed": f"<w:i/>{_MUTED}",
    "Headword": f'{_ACCENT}<w:szCs w:val="21"/>',
    "Grammar": "<w:i/>",
    "Raised": _RAISED,
    "Citation": f'{_MUTED}<w:sz w:val="15"/>',
    "Section Number": f'<w:b/>{_ACCENT}<w:sz w:val="20"/>',
    "Source Page": f'{_ACCENT}<w:sz w:val="15"/>',
    "footnote reference": _ACCENT + _RAISED,
    "line number": f'{_MUTED}<w:sz w:val="15"/>',
}
CHARACTER_STYLES = {
    Style.PLAIN: "",
    Style.HEADWORD: "Headword",
    Style.GRAMMAR: "Grammar",
    Style.RAISED: "Raised",
    Style.MUTED: "Citation",
    Style.NUMBER: "SectionNumber",
    Style.SOURCE_PAGE: "SourcePage",
}


def styles(syriac_font: str) -> Iterator[str]:
    """A style's id is its name in title case, without spaces. Word's own are in lower case."""
    fonts = f'<w:rFonts w:ascii="{_LATIN_FONT}" w:hAnsi="{_LATIN_FONT}" w:cs="{syriac_font}"/>'
    for name, style in _PARAGRAPHS.items():
        size, is_normal = round(2 * style.points), name == "Normal"
        text = f'{style.text}<w:sz w:val="{size}"/><w:szCs w:val="{size}"/>'
        if is_normal:
            text = f'{fonts}{text}<w:lang w:val="en-GB" w:bidi="syr-SY"/>'
        base = "" if is_normal else '<w:basedOn w:val="Normal"/>'
        content = f"{base}<w:qFormat/><w:pPr>{_layout(name, style)}</w:pPr><w:rPr>{text}</w:rPr>"
        yield _style("paragraph", name, content)
    for name, properties in _CHARACTERS.items():
        yield _style("character", name, f"<w:rPr>{properties}</w:rPr>")


def _style(kind: str, name: str, content: str) -> str:
    origin = ' w:default="1"' if name == "Normal" else ' w:customStyle="1"' * (not name.islower())
    return (
        f'<w:style {nsdecls("w")} w:type="{kind}"{origin} '
        f'w:styleId="{name.title().replace(" ", "")}"><w:name w:val="{name}"/>{content}</w:style>'
    )


def _layout(name: str, style: _ParagraphStyle) -> str:
    """In the order that the format prescribes."""
    pitch, rule = (round(20 * style.pitch), "exact") if style.pitch else (240, "auto")
    below = 160 if name == "Source" else 0
    return "".join(
        [
            "<w:keepNext/>" * style.keeps_with_next,
            "<w:suppressLineNumbers/>" * (name not in ("Normal", "Prose")),
            f'<w:tabs><w:tab w:val="left" w:pos="{VERSE_MARGIN}"/></w:tabs>'
            * (name in ("Verse", "Stanza", "Numbered Prose")),
            f'<w:spacing w:before="{round(20 * style.above)}" w:after="{below}" ',
            f'w:line="{pitch}" w:lineRule="{rule}"/>',
            style.indent and f"<w:ind {style.indent}/>",
            "<w:contextualSpacing/>" * (name in ("Source", "footer")),
            style.align and f'<w:jc w:val="{style.align}"/>',
            f'<w:outlineLvl w:val="{style.outline_level}"/>' * (style.outline_level is not None),
        ]
    )
