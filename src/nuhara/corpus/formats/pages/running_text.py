"""A text as an edition prints it: verse and prose, with footnotes and the translation."""

from collections.abc import Callable, Iterator
from itertools import cycle, groupby
from operator import itemgetter
from typing import NamedTuple

from nuhara.corpus.document import Document, Word
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.edition import GUTTERS, Block, Line
from nuhara.corpus.formats.pages.lineation import Token, divide
from nuhara.corpus.formats.pages.prose_lines import letter_width, letters_in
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
_WIDEST_SHARE = 0.68


class RunningText(NamedTuple):
    blocks: list[Block]
    cited: list[tuple[Word, str]]
    """Each word, and the reference by which a reader finds it."""
    share: float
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
    is_always_cut = options.extension.startswith(".htm") and options.pages.gloss_below
    has_index = options.pages.names or options.pages.glossary != GlossaryOrder.NONE
    is_cited = has_index and any(map(options.label, document.words()))
    references, blocks = References(document, is_cited=is_cited), []
    cited: list[tuple[Word, str]] = []
    for lines, is_verse in divide(document, options):
        if is_verse:
            numbers = references.number_stanza(lines)
            made = list(map(line, lines, numbers))
        else:
            references.number_paragraph(lines[0])
            is_cut = is_always_cut or (is_translated and any(t.word.translation for t in lines[0]))
            made = list(map(line, _cut_at_stops(lines[0]) if is_cut else lines))
        for is_facing, alike in _by_translation(made, is_verse, place):
            blocks.append(Block(alike, is_verse, is_facing))
        cited += [(token.word, token.citation) for each in lines for token in each]
    in_columns = not any(each.is_facing for each in blocks) and _suits_columns(blocks, len(cited))
    return RunningText(blocks, cited, _share(blocks, options), in_columns)


def _by_translation(
    lines: list[Line], is_verse: bool, place: TranslationPlace
) -> Iterator[tuple[bool, list[Line]]]:
    """What has no translation to face takes the whole page. A stanza is never divided."""
    faces = [place == TranslationPlace.FACING and bool(each.translation) for each in lines]
    flagged = zip([any(faces)] * len(lines) if is_verse else faces, lines, strict=True)
    for is_facing, alike in groupby(flagged, itemgetter(0)):
        yield is_facing, [line for _, line in alike]


def _share(blocks: list[Block], options: ExportOptions) -> float:
    """Enough for nine lines of verse in ten to stay unbroken, if the translation can spare it."""
    facing = (line for each in blocks if each.is_verse and each.is_facing for line in each.lines)
    letters = sorted(letters_in(line.text.runs) for line in facing) or [0]
    width = letter_width(options.pages.script, is_rtl=options.scheme.right_to_left)
    needed = (letters[9 * len(letters) // 10] * width + GUTTERS) / options.pages.paper.ems
    return round(min(max(needed, 0.5), _WIDEST_SHARE), 2)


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
        pending += [before, token.form]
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
