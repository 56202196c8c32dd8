"""The distinct written forms of a project, and which of them a pattern finds."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from nuhara.corpus.records import spelling_of
from nuhara.corpus.search.string_table import ANY_ONE, ANY_RUN, Mask, StringTable
from nuhara.morph.script import (
    LETTER_CLASS,
    SEYAME,
    Marks,
    consonants,
    has_syriac,
    with_usual_marks,
    without_cancelled,
)

_WILDCARDS = regex.compile(r"([*?])")
_UNSPOKEN = regex.compile(rf"[^{LETTER_CLASS}\p{{M}}*?\-\u2010]+|\u034f")
_CLUSTER = regex.compile(r"\P{M}\p{M}*")


def letters_of(pattern: str) -> str:
    """The pattern without marks. Its wildcards stay."""
    pieces = _WILDCARDS.split(pattern)
    pieces[::2] = map(consonants, pieces[::2])
    return "".join(pieces)


def marked_key(word: str) -> str:
    """Equal for spellings with the same marks on the same letters. Seyame goes to the front."""
    if not has_syriac(word):
        return unicodedata.normalize("NFC", word)
    word = with_usual_marks(word)
    clusters = _CLUSTER.findall(_UNSPOKEN.sub("", without_cancelled(word)))
    return SEYAME * (SEYAME in word) + "".join(map(_cluster_key, clusters))


@cache
def _cluster_key(cluster: str) -> str:
    return letters_of(cluster) + "".join(sorted(set(cluster[1:]) - {SEYAME}))


@dataclass
class Forms:
    """Forms are numbered by their `marked_key`."""

    keys: StringTable = field(default_factory=StringTable)
    spellings: StringTable = field(default_factory=StringTable)
    spelling: NDArray[np.int32] = field(default_factory=lambda: np.zeros(1, np.int32))
    """The number of each key's spelling."""

    def number(self, forms: Sequence[str]) -> NDArray[np.int32]:
        numbers = self.keys.number(map(marked_key, forms))
        added = self.keys.texts[len(self.spelling) :]
        self.spelling = np.append(self.spelling, self.spellings.number(map(spelling_of, added)))
        return numbers

    def ranks(self) -> NDArray[np.int32]:
        """Each form's place in the alphabetical order of spellings."""
        texts = self.spellings.texts
        ranks = np.empty(len(texts), np.int32)
        ranks[sorted(range(len(texts)), key=texts.__getitem__)] = np.arange(len(texts))
        return ranks[self.spelling]

    def matching(self, pattern: str, marks: Marks) -> Mask:
        is_syriac = has_syriac(pattern) or not any(map(str.isalnum, pattern))
        plain = letters_of(pattern) if is_syriac else pattern.casefold()
        matches = self.spellings.matching(plain)[self.spelling]
        if marks != "none":
            matches &= self.keys.matching(SEYAME + ANY_RUN) == (SEYAME in pattern)
        if marks == "all":
            # The spelling has counted the letters, and one of them may carry any marks.
            loose = marked_key(pattern).replace(ANY_ONE, ANY_RUN)
            matches &= self.keys.matching(
                loose if has_syriac(pattern) else loose.replace(SEYAME, "")
            )
        return matches
