"""What is said about one target: a value for each of a scheme's fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

Constraints: TypeAlias = Mapping[str, str]
"""Fields that are fixed. One that is absent is unset, and "" fixes it to none."""


class _KeepsHash:
    """Not a field, since a hash means nothing to another process."""

    __slots__ = ("_hash",)
    _hash: int


@dataclass(frozen=True, order=True, slots=True)
class Analysis(_KeepsHash):
    """Build one with `Analysis.of`. A field that does not apply reads as ""."""

    pairs: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, values: Mapping[str, str]) -> "Analysis":
        return cls(tuple(sorted(pair for pair in values.items() if pair[1])))

    def __hash__(self) -> int:
        if (known := getattr(self, "_hash", None)) is None:
            object.__setattr__(self, "_hash", known := hash(self.pairs))
        return known

    def __getitem__(self, field: str) -> str:
        for name, value in self.pairs:
            if name == field:
                return value
        return ""

    def as_dict(self) -> dict[str, str]:
        return dict(self.pairs)

    def replace(self, changes: Constraints) -> "Analysis":
        return Analysis.of({**self.as_dict(), **changes})

    def meets(self, constraints: Constraints) -> bool:
        return all(self[field] == value for field, value in constraints.items())
