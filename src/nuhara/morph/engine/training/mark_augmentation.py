"""Data augmentation: mark training words as other editions would, so one model reads them all.

The training table has neither Eastern vowels nor the single dots of manuscripts. Eastern vowels are
read as Western ones that are sometimes wrong. Dots are put where the grammars say scribes put them.
"""

import numpy as np

from nuhara.morph.engine.arrays import Bools, Floats, Ints, Keys, Records
from nuhara.morph.engine.lexicon.diacritics import (
    EACH_LETTER,
    LONG_A,
    REACH,
    SILENT,
    STRIDE,
    A,
    Dots,
    Seyame,
    Style,
    span,
)
from nuhara.morph.engine.lexicon.tags import DOT_ABOVE, DOT_BELOW, DOT_FEMININE, Tags

_BARE, _SEYAME_ONLY, _AS_WRITTEN, _DOTTED, _PARTLY_VOWELLED, _ROUGHLY_VOWELLED = range(6)
FOR_WORDS = (0.3, 0.15, 0.22, 0.14, 0.07, 0.12)
FOR_SENTENCES = (0, 0.36, 0.24, 0.2, 0.08, 0.12)
UNMARKED = (1, 0, 0, 0, 0, 0)
"""How often each edition is drawn."""
_STRAY_DOT = 0.02


def dot_chances(tags: Tags, entries: Records) -> Floats:
    """For each analysed word, the chance of a dot above, of one below, and of the feminine dot."""
    chances: Floats = tags.dot_chances[entries["tag"]]
    # Other words that are spelled alike are told apart by whether their first vowel is a full one.
    suffix_sizes = tags.suffix_size[entries["suffix"]]
    first = span(entries["vowels"], entries["size"] + suffix_sizes - 1, 1)
    other = ~chances[:, [DOT_ABOVE, DOT_BELOW]].any(axis=1) & (first > 0)
    short = entries["size"] + suffix_sizes <= 2
    chances[other, DOT_ABOVE] = (np.where(short, 0.3, 0.08) * (first & (A | LONG_A) > 0))[other]
    chances[other, DOT_BELOW] = (np.where(short, 0.1, 0.04) * (first & (A | LONG_A) == 0))[other]
    chances[tags.hers[entries["suffix"]], DOT_FEMININE] = 0.92
    chances[:, [DOT_ABOVE, DOT_BELOW]] += _STRAY_DOT
    return chances


class MarkAugmenter:
    def __init__(self, pointing: Records, chances: Floats, ends_in_he: Bools) -> None:
        """Each argument has a row for each word of the training data."""
        self._pointing, self._chances, self._ends_in_he = pointing, chances, ends_in_he

    def draw(
        self, passages: Ints, shares: tuple[float, ...], random: np.random.Generator
    ) -> Records:
        """The words' pointing, with an edition drawn for each passage, which `passages` numbers."""
        marks, count = self._pointing.copy(), int(passages.max(initial=0)) + 1
        edition = random.choice(len(shares), count, p=shares)[passages]
        intensity = random.random(count)[passages]

        def by_chance(chance: Floats | float) -> Bools:
            return random.random(len(marks)) < chance

        def some_letters(chance: float) -> Keys:
            chosen = random.random((1024, REACH)) < chance
            masks = chosen @ (
                np.uint64(63) << np.arange(0, REACH * STRIDE, STRIDE, dtype=np.uint64)
            )
            return masks[random.integers(len(masks), size=len(marks))]

        changed, rough = edition != _AS_WRITTEN, edition == _ROUGHLY_VOWELLED
        vowels, partly = marks["vowels"], edition == _PARTLY_VOWELLED
        vowels[changed & ~rough & ~partly] = 0
        vowels[partly] &= (some_letters(0.4) & ~EACH_LETTER)[partly]
        wrong = some_letters(0.07) * rough
        present = _each_marked(vowels)
        stray = np.where(by_chance(0.6), 0, random.integers(STRIDE, size=len(marks)))
        vowels[:] = (vowels & ~wrong) | (present << stray.astype(np.uint64) & wrong)
        marks["style"][partly] = Style.PARTIAL
        marks["style"][rough & (marks["style"] == Style.FULL) & (intensity < 0.6)] = Style.ROUGH
        marks["style"][vowels == 0] = Style.NONE
        marks["points"][changed] &= (EACH_LETTER * np.uint64(SILENT) * (rough | partly))[changed]

        seyame = marks["seyame"]
        sparing = (edition == _SEYAME_ONLY) & (intensity < 0.12) & (seyame != Seyame.UNUSED)
        seyame[sparing & ((seyame != Seyame.PRESENT) | by_chance(0.7))] = Seyame.SPARING
        seyame[(edition == _BARE) | ((edition > _AS_WRITTEN) & (intensity > 0.85))] = Seyame.UNUSED

        dots = marks["dots"]
        dots[edition < _AS_WRITTEN] = 0
        dotted = ((edition == _DOTTED) | partly) & (dots == 0)
        above, below = (
            by_chance(self._chances[:, at] * (0.4 + intensity)) for at in (DOT_ABOVE, DOT_BELOW)
        )
        feminine = by_chance(self._chances[:, DOT_FEMININE])
        drawn = (Dots.ABOVE * above + Dots.BELOW * below) * (vowels == 0) + Dots.FEMININE * feminine
        drawn += Dots.BARE_HE * (self._ends_in_he & ~feminine & (vowels == 0))
        dots[dotted] = drawn[dotted]
        dots[rough & feminine] |= np.uint8(Dots.FEMININE)
        return marks


def _each_marked(vowels: Keys) -> Keys:
    """The lowest bit of each letter that has any."""
    marked: Keys = (
        np.bitwise_or.reduce([vowels >> np.uint64(bit) for bit in range(STRIDE)]) & EACH_LETTER
    )
    return marked
