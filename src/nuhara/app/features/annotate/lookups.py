"""What the lens asks other features about words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nuhara.corpus.worksheet import EntryLookup


@dataclass(slots=True)
class Lookups:
    entries: "EntryLookup | None" = None
    """Gives the glosses, and the homographs to choose between."""
    completions: list[Callable[[str, str], Iterable[str]]] = field(default_factory=list)
    """Each callback takes a field's name and what has been typed, and returns whole values."""
    badges: list[Callable[[Sequence[int]], Mapping[int, str]]] = field(default_factory=list)
    """Each callback takes word ids, and returns a sign for those that have something to show."""
