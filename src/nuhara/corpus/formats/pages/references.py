"""The numbers printed with a text, and how its glossary cites each word by them.

They come from the source where it has them, so they hold in every kind of file and on any paper.
"""

from nuhara.corpus.citation import pages_of, position_of
from nuhara.corpus.document import Document
from nuhara.corpus.formats.pages.edition import NUMBERED_EVERY
from nuhara.corpus.formats.pages.lineation import Token
from nuhara.corpus.formats.pages.rich_text import Run, Style, shown
from nuhara.corpus.verse import REFRAIN

_COARSEST = 400
"""Words to a reference. If there are more, a reader could not find one, so sentences are cited."""
_WIDEST_IN_MARGIN = 4


class References:
    """Takes the text's stanzas and paragraphs in order, and fills in their tokens."""

    def __init__(self, document: Document, *, is_cited: bool) -> None:
        """Sentences are numbered only for a glossary or an index that cites them."""
        self._is_cited = is_cited
        refs = {word.ref for word in document.words()}
        self._is_coarse = document.size > _COARSEST * len(refs)
        self._has_positions = any(map(position_of, refs))
        self._position = self._pages = self._sentence = ""
        self._verse_lines = 0

    def number_stanza(self, lines: list[list[Token]]) -> list[Run | None]:
        """Returns what stands in the margin of each line."""
        positions = [_position(line[0]) for line in lines]
        # Some sources number couplets, or leave out a rubric.
        is_numbered = ":" in positions[0] or 2 * len(set(positions) - {""}) >= len(positions)
        margins = []
        for line, position in zip(lines, positions, strict=True):
            self._verse_lines += 1
            if is_numbered:
                margins.append(self._margin(line[0], position))
            else:
                self._mark_position(line[0], position)
                # Among numbered stanzas, nobody could tell which lines have been counted.
                is_forced = self._is_cited and self._has_positions and line is lines[0]
                number = str(self._verse_lines)
                margins.append(Run(number, Style.MUTED) if is_forced else _line_number(number))
            for token in line:
                self._mark_pages(token)
                token.citation = position if is_numbered else f"l. {self._verse_lines}"
                if not token.citation:
                    self._cite_sentence(token)
        return margins

    def number_paragraph(self, tokens: list[Token]) -> None:
        for token in tokens:
            position, pages = _position(token), pages_of(token.ref)
            self._mark_position(token, position)
            self._mark_pages(token)
            if ":" in position:
                token.citation = position
            elif (pages or position) and not (self._is_coarse and token.ref):
                token.citation = pages.replace(",", "") or position
            else:
                self._cite_sentence(token)

    def _cite_sentence(self, token: Token) -> None:
        token.citation = f"§{token.sentence}"
        if token.citation != self._sentence and self._is_cited:
            token.marks.append((token.citation, Style.MUTED))
        self._sentence = token.citation

    def _margin(self, first: Token, position: str) -> Run | None:
        former, self._position = self._position, position
        stanza, _, line = position.rpartition(":")
        if not stanza or stanza == former.rpartition(":")[0]:
            return None if position in (former, "") else _line_number(line)
        name = "R" if stanza.endswith(REFRAIN) else stanza
        if len(name) <= _WIDEST_IN_MARGIN:
            return Run(shown(name), Style.NUMBER)
        first.marks.append((name, Style.NUMBER))
        return _line_number(line)

    def _mark_position(self, token: Token, position: str) -> None:
        former, self._position = self._position, position
        if position and position != former:
            chapter, _, verse = position.rpartition(":")
            is_further = chapter and chapter == former.rpartition(":")[0]
            # A raised number would be taken for a footnote's.
            token.marks.append((verse, Style.MUTED) if is_further else (position, Style.NUMBER))

    def _mark_pages(self, token: Token) -> None:
        former, self._pages = self._pages, pages_of(token.ref)
        if self._pages and self._pages != former:
            turned = [each for each in self._pages.split(", ") if each not in former.split(", ")]
            if turned:
                token.marks.append((f"[{', '.join(turned)}]", Style.SOURCE_PAGE))


def _position(token: Token) -> str:
    """A table may name its verses only in the sentences' labels."""
    if token.ref or token.sentence.isdecimal():
        return position_of(token.ref)
    return token.sentence


def _line_number(number: str) -> Run | None:
    is_skipped = number.isdecimal() and len(number) < 9 and int(number) % NUMBERED_EVERY
    return None if is_skipped else Run(shown(number), Style.MUTED)
