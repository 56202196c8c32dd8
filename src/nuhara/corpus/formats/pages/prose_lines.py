"""Fixed, numbered lines of prose, for the places where no program numbers them.

A browser has no line numbers, and Word has none in a table.
"""

import re
from collections.abc import Iterator
from itertools import count, groupby
from unicodedata import combining

from nuhara.corpus.formats.pages.edition import NUMBERED_EVERY, Edition, Line
from nuhara.corpus.formats.pages.rich_text import Paragraph, Run, Style
from nuhara.corpus.page_options import Script

_LETTER_WIDTHS = {Script.ESTRANGELA: 0.61, Script.SERTO: 0.47, Script.EAST_SYRIAC: 0.51}
"""In ems, spaces included. Each is a tenth above the average, so that a line seldom overflows."""
_LATIN_WIDTH = 0.5
_UP_TO_A_SPACE = re.compile("[^ ]* |[^ ]+")


class ProseLines:
    """Takes the paragraphs of one text in order, and counts on through them."""

    def __init__(self, edition: Edition, ems: float) -> None:
        self._room = ems / (_LETTER_WIDTHS[edition.script] if edition.is_rtl else _LATIN_WIDTH)
        self._numbers = count(1)

    def of(self, paragraph: Paragraph) -> Iterator[Line]:
        for runs in self._filled(paragraph):
            number = next(self._numbers)
            margin = None if number % NUMBERED_EVERY else Run(str(number), Style.MUTED)
            yield Line(Paragraph(tuple(_joined(runs)), paragraph.is_rtl), Paragraph(), margin)

    def _filled(self, paragraph: Paragraph) -> Iterator[list[Run]]:
        line: list[Run] = []
        taken = 0
        for word in _words(paragraph):
            letters = sum(not combining(each) for run in word for each in run.text)
            if line and taken + letters > self._room:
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
