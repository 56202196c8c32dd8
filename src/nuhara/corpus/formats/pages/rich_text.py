"""Text as runs, each of one style and one direction, so that no renderer has to guess either."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate, product
from typing import NamedTuple

import regex

from nuhara.corpus.formats.export_losses import NOT_IN_XML
from nuhara.morph.editorial_signs import CLOSING, OPENING
from nuhara.morph.script import for_display

_RTL = r"\p{Bidi_Class=R}\p{Bidi_Class=AL}"
_LTR = r"\p{Bidi_Class=L}\d"
_SIGNS = regex.escape("".join(each for each in (*OPENING, *CLOSING) if each not in "()"))
_AT_EDGES = frozenset([*OPENING, *CLOSING, ".", "…"])
_WIDEST_SIGNS = 16
# A comma, or a parenthesis that stands apart, is the surrounding sentence's: it ends a quotation.
_JOINER = rf"[\p{{M}}\p{{Cf}}\s.:!…*\-\u2010{_SIGNS}]|(?<!\s)\(|\)(?!\s)"
_RTL_ISLAND = regex.compile(rf"[{_RTL}](?:(?:{_JOINER})*+[{_RTL}])*+\p{{M}}*")
_LTR_ISLAND = regex.compile(rf"[{_LTR}](?:[^{_RTL}{_LTR}]*+[{_LTR}])*+\p{{M}}*")
_RTL_WORD = regex.compile(rf"[{_RTL}]\S*")
_LTR_WORD = regex.compile(r"\p{Bidi_Class=L}\S*")
_RTL_MAJORITY = 3
_IN_LATIN_1 = re.compile("[ -\u00a7\u00a9-\u00ff]*")
"""Such text, as most references and tags are, has no mark to put in order and one direction."""
_BLANKS = re.compile(r"[^\S\u00a0]+")
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""One that a user left open would reorder all that follows it."""


class Style(StrEnum):
    PLAIN = ""
    HEADWORD = "headword"
    GRAMMAR = "grammar"
    RAISED = "raised"
    MUTED = "muted"
    NUMBER = "number"
    """Of a chapter or section, in the text."""
    SOURCE_PAGE = "page"


class Run(NamedTuple):
    text: str
    style: Style = Style.PLAIN
    is_rtl: bool = False
    note: "Paragraph | None" = None
    """A footnote. The text is its number, for a renderer that does not count them itself."""


class Paragraph(NamedTuple):
    runs: tuple[Run, ...] = ()
    is_rtl: bool = False

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs if not run.note)


def printable(text: str) -> str:
    """On one line, with the spaces at its ends."""
    if not text.isprintable() or "  " in text:
        text = _BLANKS.sub(" ", _DIRECTION_CONTROLS.sub("", NOT_IN_XML.sub(" ", text)))
    return text if _IN_LATIN_1.fullmatch(text) else for_display(text)


@lru_cache(maxsize=1 << 17)
def shown(text: str) -> str:
    return printable(text).strip()


def paragraph(text: str) -> Paragraph:
    """A title, note or translation. One that only begins in Syriac still reads from the left."""
    text = shown(text)
    is_rtl = len(_RTL_WORD.findall(text)) > _RTL_MAJORITY * len(_LTR_WORD.findall(text))
    return Paragraph(runs(text, is_rtl=is_rtl), is_rtl)


def sentence(parts: Iterable[tuple[str, Style]]) -> Paragraph:
    """One that reads from the left, whatever it quotes."""
    return Paragraph(tuple(run for text, style in parts for run in runs(text, style)))


def runs(text: str, style: Style = Style.PLAIN, *, is_rtl: bool = False) -> tuple[Run, ...]:
    """The text as it stands in a paragraph of that direction."""
    if not is_rtl and _IN_LATIN_1.fullmatch(text):
        return (Run(text, style),) if text else ()
    return tuple(Run(part, style, side) for part, side in _split(text, is_rtl) if part)


def _split(text: str, is_rtl: bool) -> Iterator[tuple[str, bool]]:
    done = 0
    for island in (_LTR_ISLAND if is_rtl else _RTL_ISLAND).finditer(text):
        start, end = _with_brackets(text, *island.span(), done)
        yield text[done:start], is_rtl
        yield text[start:end], not is_rtl
        done = end
    yield text[done:], is_rtl


def _with_brackets(text: str, start: int, end: int, least: int) -> tuple[int, int]:
    """Widened as far as the adjacent brackets pair up, as in a restored or broken word."""
    first, last = start, end
    while first > max(least, start - _WIDEST_SIGNS) and text[first - 1] in _AT_EDGES:
        first -= 1
    while last < min(len(text), end + _WIDEST_SIGNS) and text[last] in _AT_EDGES:
        last += 1
    if (first, last) == (start, end):
        return start, end
    starts = [at for at in range(first, start) if text[at] in OPENING] + [start]
    ends = [at for at in range(last, end, -1) if text[at - 1] in CLOSING] + [end]
    balanced = (span for span in product(starts, ends) if _is_balanced(text[slice(*span)]))
    return next(balanced, (start, end))


def _is_balanced(text: str) -> bool:
    depths = [0, *accumulate((each in OPENING) - (each in CLOSING) for each in text)]
    return min(depths) == depths[-1] == 0
