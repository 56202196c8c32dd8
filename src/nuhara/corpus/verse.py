"""Lines and stanzas, read from the breaks between words and from their references."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

REFRAIN = "refrain"

_LONGEST_LINE = 9
"""In words, on average. Longer lines are prose that was wrapped."""
_LINE_OF_PAGE = re.compile(r"(?:^|, )line ")


class Written(Protocol):
    """A word of a document or of a project."""

    @property
    def form(self) -> str: ...
    @property
    def after(self) -> str: ...
    @property
    def ref(self) -> str: ...


def verse_ref(stanza: str, line: str = "", *, refrain: bool = False) -> str:
    """ "4:2" is stanza 4, line 2. "4 refrain:2" is in the refrain that follows stanza 4."""
    name = f"{stanza} {REFRAIN}".lstrip() if refrain else stanza
    return f"{name}:{line}" if name and line else name or line


def ends_line(word: Written) -> bool:
    return "\n" in word.after


def lines_of(words: Sequence[Written]) -> list[range]:
    """A sentence's lines of verse, as places in `words`. Prose is one line.

    Each is drawn on a line of its own, and can have a translation.
    """
    ends = [at for at, word in enumerate(words[:-1], 1) if ends_line(word)]
    if ends and not _is_verse(words, len(ends) + 1):
        ends = []
    return [range(start, end) for start, end in pairwise([0, *ends, len(words)])]


def _is_verse(words: Sequence[Written], lines: int) -> bool:
    """A page or a file has lines in prose too, but there a sentence seldom ends with one."""
    if len(words) > _LONGEST_LINE * lines:
        return False
    last = words[-1]
    return ends_line(last) or not last.after.endswith(" ") or not _LINE_OF_PAGE.search(last.ref)
