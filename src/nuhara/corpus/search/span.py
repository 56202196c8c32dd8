"""How far from a match to look."""

import re
from typing import NamedTuple

from nuhara.errors import NuharaError

FARTHEST = 30


class Span(NamedTuple):
    """So many words on each side. The next word is at a distance of 1."""

    before: int
    after: int

    def mirrored(self) -> "Span":
        return Span(self.after, self.before)


USUAL_SPAN = Span(5, 5)


def parse_span(text: str) -> Span:
    """5 is on either side, +5 only after, and -5 only before."""
    found = re.fullmatch(r"([-+]?)(\d{1,3})", text.strip())
    if not found or not 0 < (words := int(found[2])) <= FARTHEST:
        raise NuharaError(
            f"{text!r} is not a distance. Give from 1 to {FARTHEST} words: 5 for either side, "
            "+5 for after, or -5 for before."
        )
    return Span(words * (found[1] != "+"), words * (found[1] != "-"))
