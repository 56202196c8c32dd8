"""The kinds of thing that a reader counts in `Document.counts`, for the import's summary.

document.counts[left_out("footnote")] += 1
"""

from enum import StrEnum
from typing import NamedTuple


class Treatment(StrEnum):
    """Each begins one line of the summary."""

    READ = "Read"
    KEPT = "Kept, but not annotated"
    LEFT_OUT = "Left out"


class Kind(NamedTuple):
    treatment: Treatment
    singular: str
    plural: str


def was_read(singular: str, plural: str = "") -> Kind:
    return Kind(Treatment.READ, singular, plural or f"{singular}s")


def kept(singular: str, plural: str = "") -> Kind:
    return Kind(Treatment.KEPT, singular, plural or f"{singular}s")


def left_out(singular: str, plural: str = "") -> Kind:
    return Kind(Treatment.LEFT_OUT, singular, plural or f"{singular}s")
