"""A text as an edition prints it: verse and prose, with footnotes and the translation."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

from nuhara.corpus.document import Document, Word
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.edition import Block, Line
from nuhara.corpus.formats.pages.lineation import Token, divide
from nuhara.corpus.formats.pages.references import References
from nuhara.corpus.formats.pages.rich_text import Paragraph, Run, Style, paragraph, printable, runs
from nuhara.corpus.page_options import GlossaryOrder, TranslationPlace
from nuhara.corpus.verse import translation_of

_PIECE_WORDS = 40
"""Prose is cut at the first stop after so many, so that its translation stays near."""
_LAST_NOTE = 99
"""Then the numbers begin again, so that they stay narrow."""
_COLUMN_LETTERS = 36
_FEWEST_IN_COLUMNS = 150
_WORDS_TO_A_NOTE = 25


class RunningText(NamedTuple):
    blocks: list[Block]
    cited: list[tuple[Word, str]]
    """Each word, and the reference by which a reader finds it."""
    is_facing: bool
    in_columns: bool


def running_text(
    document: Document, options: ExportOptions, gloss: Callable[[Word], Paragraph | None]
) -> RunningText:
    place = options.pages.translation
    is_translated = place != TranslationPlace.NONE and any(w.translation for w in document.words())

    note_numbers = cycle(range(1, _LAST_NOTE + 1))

    def line(tokens: list[Token], number: Run | None = None) -> Line:
        translation = translation_of(each.word for each in tokens) if is_translated else ""
        text = Paragraph(
            tuple(_runs(tokens, options, gloss, note_numbers)), options.scheme.right_to_left
        )
        return Line(text, paragraph(translation), number)

    # A web page has no foot, and puts the glosses under their paragraph.
    is_cut = is_translated or (options.extension.startswith(".htm") and options.pages.gloss_below)
    has_index = options.pages.names or options.pages.glossary != GlossaryOrder.NONE
    is_cited = has_index and any(map(options.label, document.words()))
    references, blocks = References(document, is_cited=is_cited), []
    cited: list[tuple[Word, str]] = []
    for lines, is_verse in divide(document):
        if is_verse:
            numbers = references.number_stanza(lines)
            blocks.append(Block(list(map(line, lines, numbers)), is_verse))
        else:
            references.number_paragraph(lines[0])
            parts = _cut_at_stops(lines[0]) if is_cut else lines
            blocks.append(Block(list(map(line, parts)), is_verse))
        cited += [(token.word, token.citation) for each in lines for token in each]
    is_facing = is_translated and place == TranslationPlace.FACING
    return RunningText(
        blocks, cited, is_facing, not is_facing and _suits_columns(blocks, len(cited))
    )


def _cut_at_stops(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for at, token in enumerate(tokens, 1):
        if at == len(tokens) or (token.ends_sentence and at - start >= _PIECE_WORDS):
            yield tokens[start:at]
            start = at


def _runs(
    tokens: list[Token],
    options: ExportOptions,
    gloss: Callable[[Word], Paragraph | None],
    numbers: Iterator[int],
) -> Iterator[Run]:
    is_rtl = options.scheme.right_to_left
    pending: list[str] = []

    def flushed(ends: bool = False) -> tuple[Run, ...]:
        text = printable("".join(pending))
        pending.clear()
        return runs(text.rstrip() if ends else text, is_rtl=is_rtl)

    for token in tokens:
        word = token.word
        for mark, style in token.marks:
            yield from flushed()
            yield from runs(printable(mark).replace(" ", "\u00a0"), style)
            pending.append("\u00a0")
        before = token.before.lstrip() if token is tokens[0] else token.before
        pending += [before, options.shown_form(word).form]
        remarks = options.printed_notes(word)
        for at, note in enumerate(filter(None, [gloss(word), *map(paragraph, remarks)])):
            yield from [Run(",", Style.RAISED, is_rtl)] if at else flushed()
            yield Run(str(next(numbers)), note=note)
        # A stop that stands apart must not begin a line.
        after = token.after
        pending.append(f"\u00a0{after[1:]}" if after[:1] == " " and after.strip() else after)
    yield from flushed(ends=True)


def _suits_columns(blocks: list[Block], words: int) -> bool:
    """Short lines of verse do, and so do many footnotes, each of which takes a line."""
    lines = [line.text for block in blocks for line in block.lines]
    verse = [line.text for block in blocks if block.is_verse for line in block.lines]
    if words < _FEWEST_IN_COLUMNS:
        return False
    if 2 * sum(len(each.text) for each in verse) > sum(len(each.text) for each in lines):
        widths = (sum(c.isalpha() or c == " " for c in each.text) for each in verse)
        return 10 * sum(width > _COLUMN_LETTERS for width in widths) <= len(verse)
    return _WORDS_TO_A_NOTE * sum(bool(run.note) for line in lines for run in line.runs) > words
