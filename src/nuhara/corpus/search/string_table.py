"""Numbered strings that can all be matched against a wildcard pattern at once."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[np.integer]

ANY_RUN, ANY_ONE = "*", "?"
_END = "\0"
_ENCODING = "utf-32-le"


class StringTable:
    """Append-only. The empty string is number 0."""

    def __init__(self, points: NDArray[np.uint32] | None = None) -> None:
        self.points = _code_points(_END) if points is None else points
        """All the strings' code points, with a zero after each string."""
        self._ends = np.flatnonzero(self.points == 0)

    def __len__(self) -> int:
        return len(self._ends)

    @cached_property
    def texts(self) -> list[str]:
        return self.points.tobytes().decode(_ENCODING).split(_END)[:-1]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.texts)}

    def number(self, wanted: Iterable[str]) -> NDArray[np.int32]:
        """Each string's number, given now if it is new."""
        numbers, known, given = self._numbers, len(self), list(wanted)
        found = dict.fromkeys(given, 0)
        for text in found:
            if (cleaned := text.replace(_END, "")) not in numbers:
                numbers[cleaned] = len(self.texts)
                self.texts.append(cleaned)
            found[text] = numbers[cleaned]
        if added := self.texts[known:]:
            points = _code_points(_END.join(added) + _END)
            self._ends = np.append(self._ends, np.flatnonzero(points == 0) + len(self.points))
            self.points = np.append(self.points, points)
        return np.fromiter(map(found.__getitem__, given), np.int32, len(given))

    def matching(self, pattern: str) -> Mask:
        """For each string, whether the whole of it matches."""
        first, *later = pattern.split(ANY_RUN)
        starts = np.append(0, self._ends[:-1] + 1)
        spare = self._ends - starts - len(pattern.replace(ANY_RUN, ""))
        alive: Numbers = np.flatnonzero(spare >= 0 if later else spare == 0)
        alive = self._holding(first, alive, starts)
        if later:
            *middle, last = later
            limits = self._ends - len(last)
            alive = self._holding(last, alive, limits)
            reached = starts[alive] + len(first)
            for piece in filter(None, middle):
                reached = self._next_place(piece, reached) + len(piece)
                fits = reached <= limits[alive]
                alive, reached = alive[fits], reached[fits]
        matches = np.zeros(len(self), bool)
        matches[alive] = True
        return matches

    def _holding(self, piece: str, alive: Numbers, places: Numbers) -> Numbers:
        """Those of the strings that have the piece at their place."""
        for offset, character in enumerate(piece):
            if character != ANY_ONE:
                alive = alive[self.points[places[alive] + offset] == ord(character)]
        return alive

    def _next_place(self, piece: str, earliest: Numbers) -> Numbers:
        """Where the piece next stands, be it in the same string or not."""
        if not piece.strip(ANY_ONE):
            return earliest
        room = max(len(self.points) - len(piece), 0)
        stands = np.ones(room, bool)
        for offset, character in enumerate(piece):
            if character != ANY_ONE:
                stands &= self.points[offset : offset + room] == ord(character)
        places = np.append(np.flatnonzero(stands), len(self.points))
        return places[np.searchsorted(places, earliest)]


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode(_ENCODING, "replace"), np.uint32)
