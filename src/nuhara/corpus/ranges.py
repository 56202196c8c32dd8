"""Ranges of a text, and a person's part in one, as values."""

from dataclasses import dataclass
from typing import NamedTuple

TEXT_START, TEXT_END = -(1 << 62), 1 << 62


class Range(NamedTuple):
    """The words of a text from one position up to another."""

    start: int = TEXT_START
    stop: int = TEXT_END
    blind: bool = False

    @property
    def is_whole(self) -> bool:
        return (self.start, self.stop) == (TEXT_START, TEXT_END)


@dataclass(frozen=True, slots=True)
class Assignment:
    """One person's part in one text."""

    text_id: int
    person: str
    ranges: tuple[Range, ...]

    @property
    def blind(self) -> bool:
        return any(each.blind for each in self.ranges)

    @property
    def is_whole(self) -> bool:
        return any(each.is_whole for each in self.ranges)
