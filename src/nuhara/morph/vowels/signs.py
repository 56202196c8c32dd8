"""Reading and writing vowel signs.

In both traditions a vowel belongs here to the consonant that it follows in speech, wherever its
sign stands. So Eastern ܩܘܼܡ and Western ܩܽܘܡ both have U on their first letter.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import regex

from nuhara.morph.script import LETTER_CLASS, RISH, SEYAME, consonants
from nuhara.morph.tradition import Tradition


class Vowel(IntEnum):
    NONE, A, LONG_A, E, I, U, SILENT, LONG_E, O = range(9)  # noqa: E741
    """The last two are only Eastern. SILENT is a letter under or over a line."""


NONE, A, LONG_A, E, I, U, SILENT, LONG_E, O = Vowel  # noqa: E741
UNVOWELLED = (NONE, SILENT)

_ABOVE, _BELOW = "\u073f", "\u073c"
"""Vowels on waw and yudh. On other letters, and in unpointed texts, they are other dots."""
_WRITTEN = {
    Tradition.WESTERN: {A: "\u0730", LONG_A: "\u0733", E: "\u0736", I: "\u073a", U: "\u073d"},
    Tradition.EASTERN: {A: "\u0732", LONG_A: "\u0735", E: "\u0738", LONG_E: "\u0739"},
}
_ON_VOWEL_LETTER = {I: ("ܝ", _BELOW), U: ("ܘ", _BELOW), O: ("ܘ", _ABOVE)}
_OF_VOWEL_LETTER = {written: vowel for vowel, written in _ON_VOWEL_LETTER.items()}
_LINE = {Tradition.WESTERN: "\u0331", Tradition.EASTERN: "\u0304"}
_LINES = frozenset("\u0304\u0331\u0747\u0748")
_WESTERN = {
    chr(ord(sign) + below): vowel
    for vowel, sign in _WRITTEN[Tradition.WESTERN].items()
    for below in (0, 1)
}
_EASTERN = {sign: vowel for vowel, sign in _WRITTEN[Tradition.EASTERN].items()}
_SIGNS = _WESTERN | _EASTERN
_WITHOUT_SIGNS = str.maketrans("", "", "".join(_SIGNS))
_LETTER = regex.compile(rf"([{LETTER_CLASS}\-\u2010])(\p{{M}}*)")
_MAY_BE_SILENT = frozenset("ܐܕܗܘܝܠܢܥܪܬ")
_LOW_LETTERS = frozenset("ܒܓܕܗܘܙܚܝܟܡܢܣܥܦܨܩܫ")


class Pointing(NamedTuple):
    """A word's letters, and the vowel that is written for each."""

    letters: str
    vowels: tuple[Vowel, ...]
    tradition: Tradition | None
    """None where the word has no sign that can only be a vowel."""

    @property
    def has_vowels(self) -> bool:
        return any(vowel not in UNVOWELLED for vowel in self.vowels)

    @property
    def looks_complete(self) -> bool:
        """Whether it can be pronounced as it stands, so that no vowel need have been left out."""
        sounds = ""
        for letter, vowel in zip(self.letters, self.vowels, strict=True):
            if vowel not in UNVOWELLED:
                sounds += "CV"
            elif letter == "ܐ" and vowel == NONE and not sounds.endswith("V"):
                return False
            elif vowel == NONE and letter != "-" and not (letter in "ܐܘܝ" and sounds[-1:] == "V"):
                sounds += "C"
        return "V" in sounds and not sounds.startswith("CCC") and "CCCCV" not in sounds


@lru_cache(maxsize=1 << 12)
def read_vowels(word: str, tradition: Tradition | None = None) -> Pointing:
    """`tradition` is that of the word's text. Without it the word's own signs must show it."""
    found = _LETTER.findall(word)
    letters = "".join(_letter(*each) for each in found)
    if not _EASTERN.keys().isdisjoint(word):
        tradition = Tradition.EASTERN
    elif not _WESTERN.keys().isdisjoint(word):
        tradition = Tradition.WESTERN
    vowels = [_own_vowel(marks) for _, marks in found]
    for at, (letter, marks) in enumerate(found):
        if not at or vowels[at - 1] not in UNVOWELLED:
            continue
        if tradition == Tradition.EASTERN and vowels[at] == NONE:
            vowels[at - 1] = _dotted(letter, marks) or vowels[at - 1]
        elif (letter, vowels[at]) == ("ܘ", U) and letters[at + 1 : at + 2] != "ܘ":
            vowels[at - 1], vowels[at] = U, NONE
    if tradition == Tradition.EASTERN and letters[:1] == "ܝ" and vowels[0] == NONE:
        vowels[0] = _dotted("ܝ", found[0][1])
    return Pointing(letters, tuple(vowels), tradition)


def qualities(word: str, tradition: Tradition) -> tuple[Vowel, ...]:
    """The word's vowels in order: what two pointings are compared by."""
    return tuple(each for each in read_vowels(word, tradition).vowels if each not in UNVOWELLED)


def _letter(letter: str, marks: str) -> str:
    return consonants(letter + SEYAME * (SEYAME in marks))[:1]


def _own_vowel(marks: str) -> Vowel:
    for mark in marks:
        if mark in _SIGNS:
            return _SIGNS[mark]
    return NONE if _LINES.isdisjoint(marks) else SILENT


def _dotted(letter: str, marks: str) -> Vowel:
    return next((v for mark in marks if (v := _OF_VOWEL_LETTER.get((letter, mark)))), NONE)


def write_vowels(word: str, vowels: Sequence[Vowel], tradition: Tradition, seyame: bool) -> str:
    """Add a vowel to each letter that has none. The other tradition's signs are replaced."""
    found = _LETTER.findall(word)
    own = read_vowels(word)
    letters, marks = own.letters, [each for _, each in found]
    if seyame and SEYAME not in word and letters:
        marks[_place_of_seyame(letters)] += SEYAME
    converts = own.tradition not in (None, tradition)
    if converts:
        marks = [each.translate(_WITHOUT_SIGNS) for each in marks]
    for at, vowel in enumerate(vowels):
        if vowel == NONE or (own.vowels[at] != NONE and (not converts or own.vowels[at] == SILENT)):
            continue
        carrier = _vowel_letter(letters, vowels, at)
        dotted = NONE if carrier is None else _dotted(letters[carrier], marks[carrier])
        if vowel == SILENT:
            marks[at] += _LINE[tradition] * (letters[at] in _MAY_BE_SILENT)
        elif vowel in _WRITTEN[tradition]:
            marks[at] += _WRITTEN[tradition][vowel]
            if dotted and carrier is not None and own.tradition != tradition:
                marks[carrier] = marks[carrier].replace(_ON_VOWEL_LETTER[dotted][1], "")
        elif carrier is not None and not dotted:
            marks[carrier] += _ON_VOWEL_LETTER[vowel][1]
    pointed = iter(marks)
    return _LETTER.sub(lambda match: match[1] + next(pointed), word)


def _vowel_letter(letters: str, vowels: Sequence[Vowel], at: int) -> int | None:
    """The waw or yudh that carries this letter's vowel in Eastern pointing."""
    letter = "ܝ" if vowels[at] in (I, LONG_E) else "ܘ" if vowels[at] in (U, O) else ""
    if vowels[at] == LONG_E or not letter:
        return None
    if letters[at + 1 : at + 2] == letter and vowels[at + 1] in UNVOWELLED:
        return at + 1
    if letters[at + 1 : at + 3] == "ܐ" + letter and vowels[at + 1] in UNVOWELLED:
        return at + 2
    return at if letters[at] == letter == "ܝ" else None


def _place_of_seyame(letters: str) -> int:
    """On the last rish, or else on the last low letter that is not the word's end."""
    if RISH in letters:
        return letters.rindex(RISH)
    low = [at for at, letter in enumerate(letters[:-1]) if letter in _LOW_LETTERS]
    return low[-1] if low else max(len(letters) - 2, 0)
