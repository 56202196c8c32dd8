"""Web pages that need no other file: the font is inside, and there is no script."""

import base64
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import count, starmap
from pathlib import Path

import jinja2
from markupsafe import Markup

from nuhara.corpus.document import CACHED_ANALYSES
from nuhara.corpus.formats.pages.edition import (
    GUTTERS,
    TEMPLATES,
    Edition,
    Passage,
    Text,
    Tiers,
    is_in_texts_script,
)
from nuhara.corpus.formats.pages.prose_lines import ProseLines
from nuhara.corpus.formats.pages.rich_text import Paragraph, Run, Style, runs
from nuhara.corpus.page_options import Tier

_ELEMENTS = {Style.GRAMMAR: "i", Style.RAISED: "sup"}
_DIRECTIONS = {False: "ltr", True: "rtl"}
_EMS, _FACING_EMS = 34, 46
"""The style sheet's width for a text, and for one with a facing translation."""


class _Footnotes:
    """A web page has no foot, so the notes follow their stanza or paragraph."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._waiting: list[tuple[int, Paragraph]] = []

    def mark(self, note: Paragraph) -> str:
        self._waiting.append((number := next(self._numbers), note))
        return (
            f'<sup><a id="mark{number}" href="#note{number}" role="doc-noteref" dir="ltr" '
            f'title="{escape(note.text)}">{number}</a></sup>'
        )

    def take(self) -> list[tuple[int, Paragraph]]:
        taken, self._waiting = self._waiting, []
        return taken


class WebPage:
    def __init__(self, edition: Edition) -> None:
        self._edition, self._notes = edition, _Footnotes()
        self._direction = _DIRECTIONS[edition.is_rtl]
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(str(TEMPLATES)),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        self._templates.globals |= {"edition": edition, "direction": self._direction}
        self._templates.filters |= {
            "inline": self._with_footnotes,
            "direction": lambda paragraph: _DIRECTIONS[paragraph.is_rtl],
            "margin": lambda number: Markup(_run(number, edition.is_rtl) if number else ""),
        }

    def part(self, text: Text) -> bytes:
        opening = self._templates.get_template("edition-text.html")
        prose = ProseLines(self._edition, _EMS - GUTTERS, _FACING_EMS * text.share - GUTTERS)
        parts = [opening.render(text=text, notes=self._notes, prose=prose)]
        for passage in text.passages:
            parts += _passage(passage, self._direction)
        return "".join(parts).encode()

    def write(self, parts: Iterable[bytes], path: Path) -> None:
        font = self._edition.font_file.read_bytes() if self._edition.is_rtl else b""
        opening = self._templates.get_template("edition-opening.html")
        closing = self._templates.get_template("edition-closing.html")
        with path.open("wb") as file:
            file.write(opening.render(font=base64.b64encode(font).decode()).encode())
            file.writelines(parts)
            file.writelines(map(str.encode, closing.generate()))

    def _with_footnotes(self, paragraph: Paragraph) -> Markup:
        runs, in_rtl = paragraph
        parts = (self._notes.mark(run.note) if run.note else _run(run, in_rtl) for run in runs)
        return Markup("".join(parts))


def render(edition: Edition, path: Path) -> None:
    page = WebPage(edition)
    page.write(map(page.part, edition.texts), path)


def _run(run: Run, in_rtl: bool) -> str:
    text, style = escape(run.text), f' class="{run.style}"' * bool(run.style)
    if run.is_rtl != in_rtl:
        element = _ELEMENTS.get(run.style, "bdi")
        return f'<{element}{style} dir="{_DIRECTIONS[run.is_rtl]}">{text}</{element}>'
    element = _ELEMENTS.get(run.style, "span")
    return f"<{element}{style}>{text}</{element}>" if style else text


def _inline(paragraph: Paragraph) -> str:
    return "".join([_run(run, paragraph.is_rtl) for run in paragraph.runs])


def _passage(passage: Passage, direction: str) -> Iterator[str]:
    """Not in the template, which would take several times as long over millions of words."""
    heading, columns, notes, translation, continues = passage
    yield '<section class="passage continues">' if continues else '<section class="passage">'
    yield f'<h2>{_inline(heading)}</h2>\n<div class="words" dir="{direction}">\n'
    for text, tiers, numbers in columns:
        opening, under = _around_word(tiers)
        if numbers or "<" in text or "&" in text:
            text = escape(text) + (numbers and f"<sup>{numbers}</sup>")
        yield f"{opening}{text}{under}"
    yield "</div>\n"
    if translation:
        side = _DIRECTIONS[translation.is_rtl]
        yield f'<p class="translation" dir="{side}">{_inline(translation)}</p>\n'
    for number, note in notes:
        side = _DIRECTIONS[note.is_rtl]
        yield f'<p class="note" dir="{side}"><sup>{number}</sup> {_inline(note)}</p>\n'
    yield "</section>\n"


@lru_cache(maxsize=CACHED_ANALYSES)
def _around_word(tiers: Tiers) -> tuple[str, str]:
    opening = '<div class="word unreviewed"><b>' if tiers.unreviewed else '<div class="word"><b>'
    return opening, f"</b>{''.join(starmap(_tier, tiers.lines))}</div>\n"


@lru_cache(maxsize=CACHED_ANALYSES)
def _tier(tier: Tier, text: str) -> str:
    if is_in_texts_script(tier):
        return f'<span title="{tier.title()}">{escape(text)}</span>'
    return f'<span class="{tier}" dir="ltr">{_inline(Paragraph(runs(text)))}</span>'
