"""Source for XeLaTeX. All formatting is in the preamble's commands, and the font lies beside it."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from string import Template

import regex

from nuhara.corpus.formats.pages.edition import (
    FONTS,
    NUMBERED_EVERY,
    TEMPLATES,
    Block,
    Column,
    Edition,
    Index,
    Line,
    Passage,
    Text,
    is_in_texts_script,
)
from nuhara.corpus.formats.pages.prose_lines import ProseLines
from nuhara.corpus.formats.pages.rich_text import Paragraph, Run, Style, runs
from nuhara.files import explained, replacing

FONT_FOLDER = "nuhara-fonts"

_COMMANDS = {
    Style.HEADWORD: "headword",
    Style.GRAMMAR: "grammar",
    Style.RAISED: "textsuperscript",
    Style.MUTED: "muted",
    Style.NUMBER: "sectionnumber",
    Style.SOURCE_PAGE: "sourcepage",
}
# Text fonts lack most of an editor's brackets, so they come from those for mathematics.
_BRACKETS = {
    "⟨⟩": (r"\langle", r"\rangle"),
    "⟦⟧": (r"[\![", r"]\!]"),
    "⟪⟫": (r"\langle\!\langle", r"\rangle\!\rangle"),
    "⸢⸣": (r"\ulcorner", r"\urcorner"),
    "⸤⸥": (r"\llcorner", r"\lrcorner"),
    "⌈⌉": (r"\lceil", r"\rceil"),
    "⌊⌋": (r"\lfloor", r"\rfloor"),
}
_ESCAPES = str.maketrans(
    {each: f"\\{each}" for each in "#$%&_{}"}
    | {each: rf"\symbol{{{ord(each)}}}" for each in "\\^~"}
    | {"\u00a0": "~", '"': r"\textquotedbl{}", "√": r"\ensuremath{\surd}"}
    | {
        sign: rf"\ensuremath{{{command}}}"
        for pair, commands in _BRACKETS.items()
        for sign, command in zip(pair, commands, strict=True)
    }
)
_PAIRS = (*_BRACKETS, "{}", "<>", "‹›")
_MIRRORED = str.maketrans("".join(_PAIRS), "".join(pair[::-1] for pair in _PAIRS))
_NOT_IN_SYRIAC_FONT = regex.compile(
    r"([^\u0700-\u074f\p{M}\p{Cf} \u00a0!()*+\-./:=\[\]«»\u060c\u061b\u061f\u0640…♰♱]"
    r"[\p{M}\p{Hebrew}\p{Arabic}]*)"
)
_OTHER_SCRIPT = regex.compile(r"(?:[\p{Greek}\p{Cyrillic}\p{Hebrew}]\p{M}*)+")
_ARABIC = regex.compile(r"(?:[\p{Arabic}&&\p{L}]\p{M}*)+", regex.V1)
_IN_LIGATURE = regex.compile(r"(?<=([-<>,'`]))(?=\1)|(?<=[!?])(?=`)")
"""TeX would make one dash or quotation mark of two such signs."""
_LONGEST_FACING = 1500
"""In characters. Facing paragraphs are boxes, which must fit on one page."""
_LONGEST_SOURCE_LINE = 1000
"""TeX refuses a line that exceeds its buffer."""


def render(edition: Edition, path: Path) -> None:
    width, height = edition.paper.millimetres
    preamble = Template((TEMPLATES / "edition.tex").read_text(encoding="utf-8")).substitute(
        folder=FONT_FOLDER,
        font=edition.font_file.name,
        width=width,
        height=height,
        every=NUMBERED_EVERY,
        side="right" if edition.is_rtl else "left",
        align="r" if edition.is_rtl else "l",
        direction="RTL" if edition.is_rtl else "LTR",
    )
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(preamble)
        file.writelines(f"{_folded(line)}\n" for line in _body(edition))
    folder = path.parent / FONT_FOLDER
    with explained(folder):
        folder.mkdir(exist_ok=True)
    for source in (edition.font_file, FONTS / "OFL.txt"):
        with replacing(folder / source.name) as draft:
            shutil.copyfile(source, draft)


def _folded(line: str) -> str:
    return regex.sub(rf"(.{{{_LONGEST_SOURCE_LINE}}}[^ ]*) +(?=\S)", "\\1\n", line)


def _body(edition: Edition) -> Iterator[str]:
    yield r"\begin{document}"
    for text in edition.texts:
        yield from _text(text, edition)
    for number, index in enumerate(edition.indexes):
        title = _command("indextitle", index.title)
        details = [_command("source", each) for each in index.details]
        if not number:
            # A glossary that stands alone lists every text, which may fill pages.
            if index.is_run_in:
                title, details = title + "".join(details), []
            title = "\n" rf"\glossarypages{{{_inline(edition.index_footer)}}}{{{title}}}"
        yield from (title, *details)
        yield from _entries(index)
    yield from (_command("colophon", each) for each in edition.closing)
    yield r"\end{document}"


def _text(text: Text, edition: Edition) -> Iterator[str]:
    opening = "textincolumns" if text.in_columns else "textacross"
    yield "\n" rf"\{opening}{{{_inline(text.footer)}}}{{%"
    yield _command("texttitle", text.title) + _command("textauthor", text.author) + "%"
    yield "".join(_command("source", each) for each in text.details) + "}"
    if prose := ProseLines.on_paper(edition, text):
        yield rf"\renewcommand\textshare{{{text.share}}}"
    for block in text.blocks:
        yield from _block(block, prose)
    for passage in text.passages:
        yield from _passage(passage, edition.is_rtl)


def _block(block: Block, prose: ProseLines | None) -> Iterator[str]:
    kind = "verse" if block.is_verse else "prose"
    for line in block.lines:
        text, translation, _ = line
        if block.is_verse:
            original = _numbered("versetext", line)
        elif prose:
            rows = prose.of(text, block.is_facing)
            original = "%\n".join(_numbered("proseline", each) for each in rows)
        else:
            original = rf"\prosetext{{{_inline(text)}}}"
        if block.is_facing and len(text.text) + len(translation.text) <= _LONGEST_FACING:
            yield rf"\facing{{{original}}}{{{_command(f'facing{kind}', translation)}}}"
        else:
            yield original + _command(f"{kind}translation", translation)
    yield r"\blockskip"


def _numbered(command: str, line: Line) -> str:
    number = _run(line.number, line.text.is_rtl) if line.number else ""
    return rf"\{command}{{{number}}}{{{_inline(line.text)}}}"


def _passage(passage: Passage, is_rtl: bool) -> Iterator[str]:
    yield rf"\passage{{{_inline(passage.heading)}}}{{%"
    yield from (_column(each, is_rtl) for each in passage.columns)
    yield "}" + _command("versetranslation", passage.translation)
    for number, note in passage.notes:
        numbered = (Run(str(number), Style.RAISED), Run(" ", is_rtl=note.is_rtl), *note.runs)
        yield _command("passagenote", Paragraph(numbered, note.is_rtl))


def _column(column: Column, is_rtl: bool) -> str:
    def mixed(text: str, in_rtl: bool) -> str:
        return _inline(Paragraph(runs(text, is_rtl=in_rtl), in_rtl))

    numbers = column.note_numbers and _run(Run(column.note_numbers, Style.RAISED), is_rtl)
    under = "".join(
        rf"\letters{{{mixed(text, is_rtl)}}}"
        if is_in_texts_script(tier)
        else rf"\{tier}tier{{{mixed(text, False)}}}"
        for tier, text in column.tiers.lines
    )
    status = r"\unreviewed" * column.tiers.unreviewed
    return rf"\word{{{mixed(column.text, is_rtl)}{numbers}}}{{{status}{under}}}"


def _entries(index: Index) -> Iterator[str]:
    for head, forms, heading in index.entries:
        if heading:
            yield _command("entrygroup", heading)
        listed = "".join(rf"\form{{{_inline(form)}}}" for form in forms)
        yield rf"\entry{{{_inline(head)}{listed}}}"


def _command(name: str, paragraph: Paragraph) -> str:
    """Its first argument sets the paragraph's direction."""
    direction = r"\setRTL" if paragraph.is_rtl else r"\setLTR"
    return rf"\{name}{direction}{{{_inline(paragraph)}}}" if paragraph else ""


def _inline(paragraph: Paragraph) -> str:
    return "".join(
        _command("note", run.note) if run.note else _run(run, paragraph.is_rtl)
        for run in paragraph.runs
    )


def _run(run: Run, in_rtl: bool) -> str:
    if run.is_rtl:
        parts = _NOT_IN_SYRIAC_FONT.split(run.text)
        text = "".join(
            rf"\latin{{{_escaped(part.translate(_MIRRORED))}}}" if at % 2 else _escaped(part)
            for at, part in enumerate(parts)
        )
        text = rf"\syriac{{{text}}}"
    else:
        text = _escaped(run.text)
    if run.style:
        text = rf"\{_COMMANDS[run.style]}{{{text}}}"
    if run.is_rtl == in_rtl:
        return text
    return rf"\RL{{{text}}}" if run.is_rtl else rf"\LR{{{text}}}"


def _escaped(text: str) -> str:
    text = _IN_LIGATURE.sub("{}", text.translate(_ESCAPES))
    text = _ARABIC.sub(r"\\arabicscript{\g<0>}", text)
    return _OTHER_SCRIPT.sub(r"\\otherscript{\g<0>}", text)
