"""One transcribed page, whichever format it came in."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from math import isfinite
from typing import NamedTuple

from nuhara.corpus.import_counts import Kind


class Role(Enum):
    TEXT = auto()
    NOTE = auto()
    """In a margin or between the lines."""
    FURNITURE = auto()
    """A running title, a page number, a quire mark or a catchword."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Line(NamedTuple):
    text: str
    box: Box | None
    role: Role
    region: int
    """Counted in reading order."""


@dataclass(slots=True)
class Page:
    image: str
    """As the file names it."""
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)
    counts: Counter[Kind] = field(default_factory=Counter)


# The types of PAGE itself, of Transkribus, and of the SegmOnto vocabulary that eScriptorium uses.
_ROLES = {
    Role.NOTE: re.compile("margin|interlinear|footnote|endnote|gloss|comment|correction"),
    Role.FURNITURE: re.compile(
        "running|^header|footer|number|foliation|quire|signature|catch|stamp|seal|digitization"
    ),
}
_LINE_HEIGHT_OF_PAGE = 1 / 40


def role_of(*types: str) -> Role:
    """By the first type that says anything. An unknown one is text, so that nothing is lost."""
    names = (each.casefold().partition(":")[0] for each in types)
    found = (role for name in names for role, known in _ROLES.items() if known.search(name))
    return next(found, Role.TEXT)


def numbers_in(text: str | None) -> list[float]:
    numbers = map(float, re.findall(r"-?\d{1,9}(?:\.\d{1,9})?", text or ""))
    return list(filter(isfinite, numbers))


def box_around(coordinates: Iterable[float]) -> Box | None:
    """Given x and y in turn."""
    numbers = list(coordinates)
    across, down = numbers[::2], numbers[1::2]
    return Box(min(across), min(down), max(across), max(down)) if len(down) > 1 else None


def box_on_baseline(coordinates: Iterable[float], page_height: float) -> Box | None:
    """For a line that has been given no outline."""
    box, height = box_around(coordinates), page_height * _LINE_HEIGHT_OF_PAGE
    return box and box._replace(top=box.top - height, bottom=box.bottom + height / 2)
