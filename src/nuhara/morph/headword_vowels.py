"""Which of several pointed headwords a word's own vowels choose."""

from collections.abc import Sequence
from functools import lru_cache

from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.lexicon.diacritics import (
    STRIDE,
    E,
    I,
    MarkConventions,
    read_pointing,
)
from nuhara.morph.mark_levels import has_vowels
from nuhara.morph.script import consonants

_EASTERN_E = "\u0739"
"""It often answers to a Western i."""


@lru_cache(maxsize=1 << 12)
def closest_by_vowels(form: str, analysis: Analysis, headwords: tuple[str, ...]) -> list[int]:
    """The places of the pointed headwords that fit the word best. All, if it shows nothing.

    A verb's vowels depend on its tags, and say nothing of its entry.
    """
    everyone = list(range(len(headwords)))
    if analysis["aspect"] or not has_vowels(form):
        return everyone
    # The stem's last vowel belongs to the ending.
    start, size = len(analysis["prefix"]), len(analysis["stem"].removesuffix("ܐ")) - 1
    stem = _pointed_letters(form)[start : start + size]
    scores = [_agreement(stem, headword, _EASTERN_E in form) for headword in headwords]
    return [at for at in everyone if scores[at] == max(scores)] if max(scores) > 0 else everyone


def _agreement(stem: Sequence[tuple[str, int]], headword: str, is_eastern: bool) -> float:
    score = 0.0
    for (letter, own), (its_letter, its) in zip(stem, _pointed_letters(headword), strict=False):
        if letter != its_letter or not has_vowels(headword):
            break
        if own & its or (is_eastern and (own, its) == (E, I)):
            score += 1
        elif own:
            score -= 1 if its else 0.5
    return score


@lru_cache(maxsize=1 << 12)
def _pointed_letters(word: str) -> list[tuple[str, int]]:
    """Each letter with its vowel, as Western pointing would give it."""
    letters, vowels = consonants(word), int(read_pointing([word], MarkConventions())["vowels"][0])
    shifts = range(STRIDE * (len(letters) - 1), -1, -STRIDE)
    return [
        (c, vowels >> shift & (1 << STRIDE) - 1) for c, shift in zip(letters, shifts, strict=True)
    ]
