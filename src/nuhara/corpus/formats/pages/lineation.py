"""Dividing a text into stanzas, lines and paragraphs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from nuhara.corpus.citation import division_of, position_of
from nuhara.corpus.document import Document, Word
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.open_brackets import source_form
from nuhara.corpus.formats.pages.rich_text import Style
from nuhara.corpus.punctuation import split_opening
from nuhara.corpus.verse import LONGEST_LINE, REFRAIN, ends_line, is_verse
from nuhara.morph.editorial_signs import CLOSING, OPENING, Sign

_WITH_FILE_LINES = ("text", "docx")
_FILE_LINE = "line "


@dataclass(slots=True)
class Token:
    """A word in its place. `references` fills in the last two fields."""

    word: Word
    form: str
    """With only those brackets that begin or end a passage."""
    before: str
    after: str
    ref: str
    """Without the line of a typed file, which means nothing to a reader."""
    sentence: str
    ends_sentence: bool
    in_verse_sentence: bool
    citation: str = ""
    marks: list[tuple[str, Style]] = field(default_factory=list)
    """The numbers to print before it."""


class Stretch(NamedTuple):
    """A stanza's lines, or a paragraph as one line."""

    lines: list[list[Token]]
    is_verse: bool


def divide(document: Document, options: ExportOptions) -> Iterator[Stretch]:
    for group in _groups(_source_lines(_tokens(document, options))):
        flagged = zip(_which_are_verse(group), group, strict=True)
        for are_verse, run in groupby(flagged, itemgetter(0)):
            lines = [line for _, line in run]
            if are_verse:
                yield Stretch(lines, is_verse=True)
            else:
                yield from (Stretch([each], is_verse=False) for each in _paragraphs(lines))


def _tokens(document: Document, options: ExportOptions) -> list[Token]:
    tokens, before = [], document.before
    is_typed = document.source_format in _WITH_FILE_LINES
    for sentence in document.sentences:
        in_verse, last = is_verse(sentence.words), len(sentence.words) - 1
        for at, word in enumerate(sentence.words):
            after, opening = split_opening(word.after)
            is_file_line = is_typed and word.ref.startswith(_FILE_LINE)
            ref = "" if is_file_line else word.ref
            place = at == last, in_verse and not is_file_line
            form = source_form(options.shown_form(word))
            tokens.append(Token(word, form, before, after, ref, sentence.label, *place))
            before = opening
    if tokens:
        tokens[-1].after = tokens[-1].word.after
    if document.source_format == "tei":
        _join_brackets(tokens)
    return tokens


def _join_brackets(tokens: list[Token]) -> None:
    """Each word of an element such as <supplied> was given a pair."""
    for left, right in pairwise(tokens):
        sign = CLOSING.get(left.form[-1:], Sign.EXPANDED)
        are_adjacent = left.after == " " and not right.before
        if are_adjacent and sign is not Sign.EXPANDED and sign is OPENING.get(right.form[:1]):
            left.form, right.form = left.form[:-1], right.form[1:]


def _source_lines(tokens: list[Token]) -> list[list[Token]]:
    ends = [at for at, token in enumerate(tokens[:-1], 1) if ends_line(token.word)]
    lines = []
    for start, end in pairwise([0, *ends, len(tokens)] if tokens else []):
        line = tokens[start:end]
        if len(line) > 2 * LONGEST_LINE:  # Prose may run straight into a quoted verse.
            lines += [list(part) for _, part in groupby(line, attrgetter("in_verse_sentence"))]
        else:
            lines.append(line)
    return lines


def _groups(lines: list[list[Token]]) -> Iterator[list[list[Token]]]:
    """Parted by a blank line, or by a new stanza or chapter."""
    start = 0
    for at, (line, following) in enumerate(pairwise(lines), 1):
        if line[-1].word.after.count("\n") > 1 or _stanza(line[-1]) != _stanza(following[0]):
            yield lines[start:at]
            start = at
    if lines:
        yield lines[start:]


def _stanza(token: Token) -> str:
    return division_of(token.ref) if ":" in position_of(token.ref) else ""


def _which_are_verse(lines: list[list[Token]]) -> list[bool]:
    if _stanza(lines[0][0]).endswith(REFRAIN):
        return [True] * len(lines)
    marked = [any(token.in_verse_sentence for token in line) for line in lines]
    words = sum(map(len, lines))
    if len(lines) > 1 and words <= LONGEST_LINE * len(lines) and _look_like_verse(lines):
        return [True] * len(lines)
    # A line that is a whole sentence shows what it is only by its neighbours.
    beside = [False, *marked, False]
    return [
        beside[at + 1] or (len(line) <= LONGEST_LINE and beside[at] and beside[at + 2])
        for at, line in enumerate(lines)
    ]


def _look_like_verse(lines: list[list[Token]]) -> bool:
    """In prose that was wrapped, or that follows a manuscript's lines, sentences end anywhere."""
    if any(_FILE_LINE in line[0].ref for line in lines):
        return False
    stops = sum(token.ends_sentence for line in lines for token in line)
    return 2 * sum(line[-1].ends_sentence for line in lines) > stops


def _paragraphs(lines: list[list[Token]]) -> Iterator[list[Token]]:
    """Wrapped lines run on, and so do the numbered verses of a chapter."""
    is_wrapped = 2 * sum(line[-1].ends_sentence for line in lines) <= len(lines)
    start = 0
    for at, (line, following) in enumerate(pairwise(lines), 1):
        runs_on = is_wrapped or _stanza(following[0]) or _FILE_LINE in following[0].ref
        if line[-1].ends_sentence and not runs_on:
            yield list(chain.from_iterable(lines[start:at]))
            start = at
    yield list(chain.from_iterable(lines[start:]))
