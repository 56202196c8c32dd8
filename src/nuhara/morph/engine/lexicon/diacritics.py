"""What the marks on a word say, in terms that are the same for every tradition of pointing."""

from collections.abc import Sequence
from enum import IntEnum, IntFlag
from typing import NamedTuple

import numpy as np

from nuhara.morph.engine.arrays import Bools, Ints, Keys, Records, records, starts_of
from nuhara.morph.mark_levels import Marking
from nuhara.morph.script import with_usual_marks

POINTING = np.dtype(
    [("vowels", "u8"), ("points", "u8"), ("seyame", "u1"), ("dots", "u1"), ("style", "u1")],
    align=True,
)
"""`vowels` and `points` give six bits to each of the last ten letters, the last letter lowest."""
STRIDE, REACH = 6, 10
NO_VOWEL, A, LONG_A, E, I, U = (1 << bit for bit in range(STRIDE))  # noqa: E741
HARD, SOFT, SILENT = 1, 2, 4
EACH_LETTER = np.uint64(sum(1 << STRIDE * place for place in range(REACH)))


class Seyame(IntEnum):
    """Absent where that means nothing, a little or much; or present."""

    UNUSED, SPARING, ABSENT, PRESENT = range(4)


class Dots(IntFlag):
    ABOVE, BELOW, FEMININE, BARE_HE = 1, 2, 4, 8


class Style(IntEnum):
    """How a word is vowelled. Eastern vowels map onto Western ones only roughly."""

    NONE, PARTIAL, ROUGH, FULL = range(4)


class MarkConventions(NamedTuple):
    """What a text's marking lets one conclude from a mark that is absent."""

    seyame: Seyame = Seyame.UNUSED
    vowels: bool = False
    dots: bool = False

    @classmethod
    def of(cls, marking: Marking) -> "MarkConventions":
        vowels = marking.vowels > 0.9
        seyame = Seyame((marking.seyame > 0.004) + (marking.seyame > 0.03))
        return cls(seyame, vowels, marking.dots > 0.03)


_ABOVE, _BELOW, _DOT_OR_O, _DOT_OR_U, _SEYAME, _FEMININE, _EASTERN = (
    1 << bit for bit in range(9, 16)
)
_MARKS = {
    "\u0730\u0731": A,
    "\u0733\u0734": LONG_A,
    "\u0736\u0737": E,
    "\u073a\u073b": I,
    "\u073d\u073e": U,
    "\u0732": A | _EASTERN,
    "\u0735": LONG_A | _EASTERN,
    "\u0738\u0739": E | _EASTERN,
    "\u0741": HARD << STRIDE,
    "\u0742": SOFT << STRIDE,
    "\u0304\u0331\u0747\u0748": SILENT << STRIDE,
    "\u0307": _ABOVE,
    "\u0323": _BELOW,
    "\u073f": _DOT_OR_O,
    "\u073c": _DOT_OR_U,
    "\u0308": _SEYAME,
    "\u0740\u0324": _FEMININE,
}
_BITS = np.zeros(0x0751, np.uint16)
for _characters, _bits in _MARKS.items():
    _BITS[list(map(ord, _characters))] = _bits
_IS_LETTER = np.zeros(len(_BITS), bool)
_IS_LETTER[[0x2D, 0x0710, *range(0x0712, 0x0730), *range(0x074D, 0x0750)]] = True
_ALAPH, _HE, _WAW, _YUDH, _TAW = map(ord, "ܐܗܘܝܬ")
_VOWELS = A | LONG_A | E | I | U
_VOWEL_SIGNS = _VOWELS | _DOT_OR_O | _DOT_OR_U


def read_pointing(forms: Sequence[str], conventions: MarkConventions) -> Records:
    letter, marks = _last_letters(forms)
    anywhere: Ints = np.bitwise_or.reduce(marks, axis=1)
    vowels, marks = _vowels(letter, marks, (anywhere & _VOWELS > 0) | conventions.vowels, anywhere)
    vowelled = np.any(vowels, axis=1)
    rough = (anywhere & (_EASTERN | _DOT_OR_O | _DOT_OR_U) > 0) | (letter[:, -1] > 0)
    style = np.where(rough, Style.ROUGH, Style.FULL) if conventions.vowels else Style.PARTIAL
    if conventions.vowels:
        vowels[(vowels == 0) & (letter > 0) & vowelled[:, None]] = NO_VOWEL
    return records(
        POINTING,
        len(forms),
        vowels=_packed(vowels),
        points=_packed((marks >> STRIDE) & 7),
        seyame=np.where(anywhere & _SEYAME, Seyame.PRESENT, conventions.seyame),
        dots=_dots(letter, marks, conventions),
        style=style * vowelled,
    )


def span(bits: Keys, skip: Ints | int, size: Ints | int) -> Keys:
    """The bits of `size` letters that end `skip` letters before the end of the word."""
    return (bits >> _SHIFTS.take(skip, mode="clip")) & _SPANS.take(size, mode="clip")


_SHIFTS = np.arange(REACH + 1, dtype=np.uint64) * np.uint64(STRIDE)
_SPANS = (np.uint64(1) << _SHIFTS) - np.uint64(1)


def _last_letters(forms: Sequence[str]) -> tuple[Ints, Ints]:
    """Each word's letters from the last back, and the marks on each. One more column is spare."""
    forms = list(map(with_usual_marks, forms))
    text = "".join(forms).replace("\u2010", "-")
    points = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).clip(max=len(_BITS) - 1)
    words = np.repeat(np.arange(len(forms)), np.fromiter(map(len, forms), int, len(forms)))
    is_letter = _IS_LETTER[points]
    sizes = np.bincount(words[is_letter], minlength=len(forms))
    back = (starts_of(sizes) + sizes)[words] - np.cumsum(is_letter)
    places = words * (REACH + 1) + np.minimum(back, REACH)
    letter = np.zeros(len(forms) * (REACH + 1), np.uint16)
    letter[places[is_letter]] = points[is_letter]
    marks = np.zeros_like(letter)
    marked = np.flatnonzero(_BITS[points])
    np.bitwise_or.at(marks, places[marked], _BITS[points[marked]])
    return letter.reshape(-1, REACH + 1), marks.reshape(-1, REACH + 1)


def _vowels(letter: Ints, marks: Ints, vocalised: Bools, anywhere: Ints) -> tuple[Ints, Ints]:
    """Each letter's vowel as Western pointing would give it, and the marks that are left."""
    vowels = marks & _VOWELS
    both = _DOT_OR_O | _DOT_OR_U
    pthaha = (marks & both == both) & (vowels == 0)
    bare = vocalised[:, None] & (vowels == 0) & ~pthaha
    long_u = bare & (letter == _WAW) & (marks & both > 0)
    long_i = bare & (letter == _YUDH) & (marks & _DOT_OR_U > 0)
    # Converted texts have the same two dots on the consonant before a bare vowel letter.
    before_bare = np.roll(letter * (marks & _VOWEL_SIGNS == 0), 1, axis=1) * (
        bare & ~long_u & ~long_i
    )
    early_u = (before_bare == _WAW) & (marks & both > 0)
    early_i = (before_bare == _YUDH) & (marks & _DOT_OR_U > 0)
    vowels[pthaha], vowels[early_u], vowels[early_i] = A, U, I
    # Eastern pointing puts these vowels on the vowel letter, Western on the consonant before.
    before = vowels[:, 1:]
    before[long_u[:, :-1] & (before == 0)] = U
    before[long_i[:, :-1] & (before == 0)] = I
    open_letter = vowels[:, :-1] == 0
    eastern = (anywhere & _EASTERN > 0)[:, None]
    before[eastern & open_letter & (letter[:, :-1] == _WAW) & (before == LONG_A)] = A
    # A prefix takes over the vowel of a first alaph or yudh. Copying it back keeps the stem alike.
    takes = (letter[:, :-1] == _ALAPH) | ((letter[:, :-1] == _YUDH) & (before == I))
    vowels[:, :-1] |= before * (takes & open_letter)
    return vowels * (letter > 0), np.where(
        pthaha | long_u | long_i | early_u | early_i, marks & ~np.uint16(both), marks
    )


def _dots(letter: Ints, marks: Ints, conventions: MarkConventions) -> Ints:
    above, below = marks & (_ABOVE | _DOT_OR_O) > 0, marks & (_BELOW | _DOT_OR_U) > 0
    last = letter[:, 0]
    two_dots = marks[:, 0] & _FEMININE > 0
    feminine = ((last == _HE) & (above[:, 0] | two_dots)) | ((last == _TAW) & two_dots)
    above[:, 0] &= last != _HE
    # Under the last letter of a longer word, a dot mostly marks a pause.
    below[:, 0] &= (letter[:, 2] == 0) | ((last != _ALAPH) & (last != _HE))
    unvowelled = ~(marks & _VOWELS).any(axis=1)
    dots: Ints = (
        Dots.ABOVE * (above.any(axis=1) & unvowelled)
        + Dots.BELOW * (below.any(axis=1) & unvowelled)
        + Dots.FEMININE * feminine
        + Dots.BARE_HE * ((last == _HE) & ~feminine & unvowelled & conventions.dots)
    )
    return dots


_PLACES = np.uint64(1) << np.arange(0, STRIDE * REACH, STRIDE, dtype=np.uint64)


def _packed(per_letter: Ints) -> Keys:
    return per_letter[:, :REACH].astype(np.uint64) @ _PLACES
