"""Which vowels a word's own signs allow each letter."""

from collections.abc import Sequence

from nuhara.morph.analysis import Analysis
from nuhara.morph.tradition import Tradition
from nuhara.morph.vowels.features import cut
from nuhara.morph.vowels.signs import (
    LONG_A,
    LONG_E,
    NONE,
    SILENT,
    UNVOWELLED,
    A,
    E,
    I,
    O,
    Pointing,
    U,
    Vowel,
)


def _set_of(*vowels: Vowel) -> int:
    return sum(1 << vowel for vowel in set(vowels))


ANY = {Tradition.WESTERN: _set_of(*list(Vowel)[:LONG_E]), Tradition.EASTERN: _set_of(*Vowel)}
"""A set of vowels is an integer, with a bit for each."""


def allowed_vowels(
    own: Pointing, analysis: Analysis, tradition: Tradition, complete: bool
) -> tuple[int, ...]:
    """`complete` says that a letter without a sign has no vowel."""
    vowels = list(own.vowels)
    start, _ = cut(own.letters, analysis)
    unmarked = _set_of(*UNVOWELLED) if complete else ANY[tradition]
    if _takes_over(own.letters, start, vowels[start - 1]) and vowels[start] in UNVOWELLED:
        vowels[start - 1], vowels[start] = NONE, vowels[start - 1]
    return tuple(
        unmarked
        if vowel == NONE
        else _set_of(vowel)
        if own.tradition in (None, tradition)
        else _set_of(*_counterparts(vowel, own.letters[at + 1 : at + 2], tradition))
        for at, vowel in enumerate(vowels)
    )


def as_written(
    vowels: Sequence[Vowel], own: Pointing, analysis: Analysis, tradition: Tradition
) -> list[Vowel]:
    """A proclitic takes over the vowel of a first alaph or yudh, unless the word has it there."""
    moved = list(vowels)
    start, _ = cut(own.letters, analysis)
    if _takes_over(own.letters, start, moved[start]) and moved[start - 1] in UNVOWELLED:
        is_own = own.tradition == tradition
        if is_own and own.vowels[start] not in UNVOWELLED:
            return moved
        has_moved = own.vowels[start] == SILENT or (is_own and own.vowels[start - 1] != NONE)
        if has_moved or tradition == Tradition.WESTERN or own.letters[start] == "ܝ":
            moved[start - 1], moved[start] = moved[start], NONE
    return moved


def _takes_over(letters: str, start: int, vowel: Vowel) -> bool:
    first = letters[start : start + 1]
    return start > 0 and ((first == "ܐ" and vowel not in UNVOWELLED) or (first, vowel) == ("ܝ", I))


def _counterparts(vowel: Vowel, following: str, tradition: Tradition) -> tuple[Vowel, ...]:
    """What a vowel of the other tradition may be in this one."""
    if following == "ܘ" and vowel in (A, LONG_A):
        return A, LONG_A
    if tradition == Tradition.WESTERN:
        return {LONG_E: (E, I), O: (U,)}.get(vowel, (vowel,))
    return {E: (E, LONG_E), I: (I, LONG_E), U: (U, O)}.get(vowel, (vowel,))
