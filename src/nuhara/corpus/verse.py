"""Lines and stanzas, read from the breaks between words and from their references."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Protocol

REFRAIN = "refrain"

LONGEST_LINE = 9
"""In words, on average. Longer lines are prose that was wrapped."""
_SAMPLE = 200
"""A sentence is judged by so many words, so that a huge one need not be read."""
_LINE_OF_PAGE = re.compile(r"[^:]*, line ")
_LINE_OF_FILE = "line "


class Written(Protocol):
    """A word of a document or of a project."""

    @property
    def form(self) -> str: ...
    @property
    def after(self) -> str: ...
    @property
    def ref(self) -> str: ...


class Translated(Protocol):
    @property
    def translation(self) -> str | None: ...


def verse_ref(stanza: str, line: str = "", *, refrain: bool = False) -> str:
    """Stanza 4, line 2 is "4:2", and "4 refrain:2" is in the refrain that follows stanza 4."""
    name = f"{stanza} {REFRAIN}".lstrip() if refrain else stanza
    return f"{name}:{line}" if name and line else name or line


def ends_line(word: Written) -> bool:
    return "\n" in word.after


def is_verse(words: Sequence[Written]) -> bool:
    """Whether a sentence has several lines of verse."""
    sample = words[:_SAMPLE]
    breaks = sum(map(ends_line, sample[:-1]))
    if not breaks or len(sample) > LONGEST_LINE * (breaks + 1):
        return False
    last = words[-1]
    if last.ref.startswith(_LINE_OF_FILE):
        # A file has lines in prose too, but there a sentence seldom ends with one.
        return ends_line(last) or not last.after.endswith(" ")
    return not _LINE_OF_PAGE.match(last.ref)


def lines_of(words: Sequence[Written]) -> list[range]:
    """A sentence's lines of verse, as places in `words`. Prose is one line.

    Each is drawn on a line of its own, and can have a translation.
    """
    ends = [at for at, w in enumerate(words[:-1], 1) if ends_line(w)] if is_verse(words) else []
    return [range(start, end) for start, end in pairwise([0, *ends, len(words)])]


def line_at(words: Sequence[Written], index: int) -> range:
    """The line that holds that word, in a sentence of verse. No other line is read."""
    start, last = index, index
    while start and not ends_line(words[start - 1]):
        start -= 1
    while last < len(words) - 1 and not ends_line(words[last]):
        last += 1
    return range(start, last + 1)


def translation_of(words: Iterable[Translated]) -> str:
    return " ".join(word.translation for word in words if word.translation)
