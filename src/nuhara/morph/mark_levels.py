"""How fully a text is marked: a missing seyame means much in one edition, nothing in another."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from nuhara.morph.script import SEYAME, with_usual_marks

# U+073C and U+073F are nominally vowels, but most editions use them as distinguishing dots.
_VOWEL = re.compile("[\u0730-\u073b\u073d\u073e]")
_DOT = re.compile("[\u0307\u0323\u073c\u073f]")


def has_vowels(word: str) -> bool:
    return _VOWEL.search(word) is not None


@dataclass(frozen=True, slots=True)
class Marking:
    seyame: float
    """The share of words that carry seyame."""
    vowels: float = 0.0
    """Vowel signs to a word. A fully pointed text has between one and two."""
    dots: float = 0.0
    """Single dots above or below a letter, to a word."""

    @classmethod
    def of(cls, words: Iterable[str]) -> "Marking":
        """Measure a text, or a sample of a few hundred of its words."""
        sample = list(map(with_usual_marks, words))
        text, size = "".join(sample), max(len(sample), 1)
        return cls(
            seyame=sum(SEYAME in word for word in sample) / size,
            vowels=len(_VOWEL.findall(text)) / size,
            dots=len(_DOT.findall(text)) / size,
        )
