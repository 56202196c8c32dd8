"""Finding text in Syriac letters that does not read as Syriac, and the likely cause.

Each word is scored as Syriac, as Syriac backwards, and as Arabic, which also stands in for any
other language. One odd word proves nothing, so a stretch is foreign only if it gains more by
another reading than it costs to change language at its ends.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.letter_model import encoded, log_probabilities
from nuhara.morph.script import consonants

Evidence: TypeAlias = NDArray[np.float64]
"""For each word, the log odds against Syriac: as another language, and as reversed."""

EDGE = -1000.0
"""The evidence of a row that stands for a break in the text."""

_SWITCH = 9.0
"""What a change of language costs, in nats."""
_FOREIGN_START = 6.0
_MOST_EVIDENCE = 5.0
"""From one word, which may be a foreign name."""
_WORDS_AT_ONCE = 500
_ARABIC_SHARE = 0.15
"""Of a stretch's words, with the article or among the commonest, for it to be called Garshuni."""
_NOTICEABLE_WORDS, _NOTICEABLE_SHARE = 60, 0.1

# Rough figures for Arabic as Garshuni spells it, where one letter serves for several.
_ARABIC_WORDS = """
    ܦܝ ܡܢ ܥܠܝ ܐܠܝ ܐܢ ܡܐ ܠܐ ܥܢ ܡܥ ܗܘ ܗܝ ܠܡ ܩܕ ܟܠ ܬܡ ܐܘ ܝܐ ܠܗ ܠܟ ܠܝ ܒܗ ܐܠܐ ܐܕܐ ܗܕܐ ܗܕܗ ܕܠܟ ܟܐܢ
    ܟܐܢܬ ܩܐܠ ܩܐܠܬ ܩܐܠܘܐ ܝܩܘܠ ܝܟܘܢ ܠܗܐ ܠܗܡ ܠܟܡ ܠܢܐ ܦܝܗ ܦܝܗܐ ܡܢܗ ܥܠܝܗ ܐܢܗ ܐܢܐ ܐܢܬ ܠܐܢ ܠܟܢ ܠܡܐ
    ܟܡܐ ܚܬܝ ܥܢܕ ܒܥܕ ܩܒܠ ܒܝܢ ܓܝܪ ܠܝܣ ܐܡܐ ܐܝܨܐ ܐܠܠܗ ܐܠܕܝ ܐܠܬܝ ܐܠܕܝܢ ܐܠܪܒ ܐܒܢ ܝܘܡ ܘܐܚܕ ܓܡܝܥ
    ܝܣܘܥ ܒܣܡ ܐܡܝܢ
"""
_ARABIC_ARTICLE = re.compile("[ܘܦ]?(?:[ܒܟ]?ܐܠ|ܠܠ)(?!ܗ[ܐܝܘܟܢܗ]|ܐ$)..")
_PERCENT = (
    16,
    4,
    1.9,
    4,
    6.5,
    5.5,
    0.7,
    2,
    1.2,
    8.5,
    3.3,
    7,
    6.5,
    6,
    2.7,
    3.6,
    3,
    1.7,
    2.4,
    4.8,
    1,
    5,
)
_ARABIC_LETTERS = np.r_[0, np.log(np.array(_PERCENT) / sum(_PERCENT))]
_ARABIC_LENGTHS = np.log([1, 0.002, 0.04, 0.22, 0.3, 0.23, 0.12, 0.05, 0.02, 0.01, 0.004])
_COMMON_WORD = np.log(0.33 / len(_ARABIC_WORDS.split()))
_COMMON_AFTER_CONJUNCTION = _COMMON_WORD - 2.3
_OTHER_WORD = np.log(0.45)
_ARTICLE_GAIN = 3.5
"""How much likelier the article's two letters are than chance would make them."""
_KNOWN_ARABIC = {
    **{
        before + word: _COMMON_AFTER_CONJUNCTION
        for word in _ARABIC_WORDS.split()
        for before in "ܘܦ"
    },
    **dict.fromkeys(_ARABIC_WORDS.split(), _COMMON_WORD),
}


class Cause(StrEnum):
    GARSHUNI = "garshuni"
    REVERSED = "reversed"
    OTHER = "other"


_EXPLANATIONS = {
    Cause.GARSHUNI: "It looks like Garshuni, which is Arabic in Syriac letters.",
    Cause.REVERSED: (
        "Its letters seem to be in reverse order, as happens in text from a PDF or from OCR. "
        "Export it again in reading order."
    ),
    Cause.OTHER: "It may be another language, faulty OCR, or text typed in an old font.",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    """True if the text reads as Syriac, but for a few words at most."""

    cause: Cause | None = None
    words: int = 0
    """How many do not read as Syriac."""
    first: int = 0
    """The place of the first of them."""

    def __bool__(self) -> bool:
        return self.cause is None

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self.cause] if self.cause else ""


def reads_as_syriac(words: Sequence[str]) -> Verdict:
    """Judge a text's words, given as written and in order."""
    place_of = {form: place for place, form in enumerate(dict.fromkeys(words))}
    evidence = evidence_of(list(place_of))[list(map(place_of.__getitem__, words))]
    causes = foreign_words(words, evidence)
    if not causes or len(causes) < min(_NOTICEABLE_WORDS, _NOTICEABLE_SHARE * len(words)):
        return Verdict()
    return Verdict(Counter(causes.values()).most_common(1)[0][0], len(causes), min(causes))


def evidence_of(forms: Sequence[str]) -> Evidence:
    return _odds(forms).clip(-_MOST_EVIDENCE, _MOST_EVIDENCE)


def _odds(forms: Sequence[str]) -> Evidence:
    if not forms:
        return np.zeros((0, 2))
    spellings = list(map(consonants, forms))
    codes, starts = encoded(spellings)
    sizes = np.add.reduceat(codes > 0, starts, dtype=np.intp)
    arabic = np.add.reduceat(_ARABIC_LETTERS[codes], starts) + _OTHER_WORD
    has_article = np.array(
        ["ܠ" in each and bool(_ARABIC_ARTICLE.match(each)) for each in spellings]
    )
    arabic += _ARABIC_LENGTHS.take(sizes - 2 * has_article, mode="clip")
    arabic += _ARTICLE_GAIN * has_article
    arabic = np.maximum(arabic, [_KNOWN_ARABIC.get(each, -np.inf) for each in spellings])
    rivals = np.column_stack([arabic, log_probabilities(codes, starts, backwards=True)])
    odds = rivals - log_probabilities(codes, starts)[:, None]
    evidence: Evidence = odds * (sizes > 1)[:, None]
    return evidence


def foreign_words(words: Sequence[str], evidence: Evidence) -> dict[int, Cause]:
    """The places of the words that stand in a stretch which does not read as Syriac."""
    causes: dict[int, Cause] = {}
    for start in range(0, len(words), _WORDS_AT_ONCE):
        first = max(start - _WORDS_AT_ONCE // 10, 0)
        part = evidence[first : start + _WORDS_AT_ONCE * 11 // 10]
        sums = np.cumsum(part, axis=0)
        if (sums - np.minimum.accumulate(sums).clip(max=0)).max() < _FOREIGN_START:
            continue
        other, backwards = (_smoothed(column) for column in part.T.tolist())
        places = np.flatnonzero(np.maximum(other, backwards) > 0)
        for run in np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else ():
            stretch = (run + first).tolist()
            cause = _cause([words[place] for place in stretch])
            inside = (place for place in stretch if start <= place < start + _WORDS_AT_ONCE)
            causes |= dict.fromkeys(inside, cause)
    return causes


def _smoothed(odds: list[float]) -> NDArray[np.float64]:
    """Each word's log odds on the best path through it, with what its neighbours add."""

    def step(before: float, own: float) -> float:
        if own == EDGE:
            return -_FOREIGN_START / 2
        return max(-_SWITCH, min(before, _SWITCH)) + own

    forward = list(accumulate(odds, step, initial=-_FOREIGN_START / 2))[1:]
    backward = list(accumulate(reversed(odds), step, initial=-_FOREIGN_START / 2))[:0:-1]
    smoothed: NDArray[np.float64] = np.add(forward, backward) - odds
    smoothed[np.equal(odds, EDGE)] = EDGE
    return smoothed


def _cause(words: Sequence[str]) -> Cause:
    other, backwards = _odds(words).sum(axis=0)
    if backwards > other:
        return Cause.REVERSED
    spellings = map(consonants, words)
    arabic = sum(each in _KNOWN_ARABIC or bool(_ARABIC_ARTICLE.match(each)) for each in spellings)
    return Cause.GARSHUNI if arabic >= _ARABIC_SHARE * len(words) else Cause.OTHER
