"""The two systems of vowel signs."""

from enum import StrEnum


class Tradition(StrEnum):
    WESTERN = "western"
    EASTERN = "eastern"
