"""Fixed, numbered lines of prose, for the places where no program numbers them.

A browser has no line numbers, Word has none in a table, and LaTeX miscounts those in a box.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from unicodedata import combining

from nuhara.corpus.formats.pages.edition import GUTTERS, NUMBERED_EVERY, Edition, Line, Text
from nuhara.corpus.formats.pages.rich_text import Paragraph, Run, Style
from nuhara.corpus.page_options import Script

_LETTER_WIDTHS = {Script.ESTRANGELA: 0.61, Script.SERTO: 0.47, Script.EAST_SYRIAC: 0.51}
"""In ems, spaces included. Each is a tenth above the average, so that a line seldom overflows."""
_LATIN_WIDTH = 0.5
_UP_TO_A_SPACE = re.compile("[^ ]* |[^ ]+")


class ProseLines:
    """Takes the paragraphs of one text in order, and counts on through them."""

    def __init__(self, edition: Edition, ems: float, facing_ems: float) -> None:
        """The room for a line across the page, and for one beside a translation."""
        width = letter_width(edition.script, is_rtl=edition.is_rtl)
        self._letters = {False: ems / width, True: facing_ems / width}
        self._numbers = count(1)

    @classmethod
    def on_paper(cls, edition: Edition, text: Text) -> "ProseLines | None":
        """None if nothing faces a translation, since the program then numbers the lines."""
        ems = edition.paper.ems
        return cls(edition, ems - GUTTERS, ems * text.share - GUTTERS) if text.has_facing else None

    def of(self, paragraph: Paragraph, is_facing: bool) -> Iterator[Line]:
        for runs in _filled(paragraph, self._letters[is_facing]):
            number = next(self._numbers)
            margin = None if number % NUMBERED_EVERY else Run(str(number), Style.MUTED)
            yield Line(Paragraph(tuple(_joined(runs)), paragraph.is_rtl), Paragraph(), margin)


def letter_width(script: Script, *, is_rtl: bool) -> float:
    return _LETTER_WIDTHS[script] if is_rtl else _LATIN_WIDTH


def letters_in(runs: Iterable[Run]) -> int:
    return sum(not combining(each) for run in runs for each in run.text)


def _filled(paragraph: Paragraph, room: float) -> Iterator[list[Run]]:
    line: list[Run] = []
    taken = 0
    for word in _words(paragraph):
        letters = letters_in(word)
        if line and taken + letters > room:
            yield line
            line, taken = [], 0
        line += word
        taken += letters
    yield line


def _words(paragraph: Paragraph) -> Iterator[list[Run]]:
    """Each with the numbers and footnotes that touch it, and the space after it."""
    word: list[Run] = []
    for run in paragraph.runs:
        for part in _UP_TO_A_SPACE.findall(run.text):
            word.append(Run(part, *run[1:]))
            if part.endswith(" "):
                yield word
                word = []
    yield from filter(None, [word])


def _joined(runs: list[Run]) -> Iterator[Run]:
    for (style, is_rtl, note), alike in groupby(runs, lambda run: run[1:]):
        yield Run("".join(run.text for run in alike), style, is_rtl, note)
