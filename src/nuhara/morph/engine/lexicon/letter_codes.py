"""Words' letters as rows of small numbers, and keys for any stretch of them."""

from collections.abc import Sequence

import numpy as np

from nuhara.morph.engine.arrays import Bools, Ints, Keys, key_of

LONGEST = 24
"""Letters past this many are not looked at. No Syriac word comes near it."""

POWERS = key_of(np.arange(LONGEST + 1), 7) | np.uint64(1)
"""A stretch's key is the sum of its letters, each times the number for its place."""

_FIRST_LETTER = 0x0710
_HYPHEN, _FOREIGN = 70, 71


def code_of(points: Ints) -> Ints:
    """A number from 1 up for each code point, and 0 for padding."""
    codes = np.where((points >= _FIRST_LETTER) & (points < 0x0750), points - 0x070F, _FOREIGN)
    codes[points == ord("-")] = _HYPHEN
    codes[points == 0] = 0
    return codes.astype(np.uint8)


def points_of(texts: Sequence[str]) -> Ints:
    return np.array(texts, f"<U{LONGEST}").view(np.uint32).reshape(len(texts), LONGEST)


def letters_of(texts: Sequence[str]) -> Ints:
    return code_of(points_of(texts))


def spelling_keys(letters: Ints | Bools) -> Keys:
    return letters.astype(np.uint64) @ POWERS[: letters.shape[1]]


def text_keys(texts: Sequence[str]) -> Keys:
    return spelling_keys(letters_of(texts))


def stretch(letters: Ints, words: Ints, starts: Ints, sizes: Ints, width: int) -> Ints:
    """The letters of some words from some places on, padded to a width."""
    steps = np.arange(width)
    places = (words * LONGEST + starts)[:, None] + steps
    return letters.take(places, mode="clip") * (steps < sizes[:, None])


def _outline_codes() -> Ints:
    codes = np.ones(_FOREIGN + 1, np.uint8)
    telling = letters_of(["ܐܘܝܡܢܬ-"])[0]
    codes[telling] = telling + 1
    codes[0] = 0
    return codes


_OUTLINE = _outline_codes()


def outline_keys(letters: Ints) -> Keys:
    """Equal for stems that differ only in letters that are never vowels or affixes."""
    return spelling_keys(_OUTLINE[letters])
