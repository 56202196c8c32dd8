"""Telling apart, by their marks, words that have the same consonants."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.lexicon.diacritics import MarkConventions, Seyame, read_pointing
from nuhara.morph.manuscripts.marks import is_incomplete

Decided: TypeAlias = Mapping[tuple[str, Analysis], int]
"""How often each form of one spelling was given each analysis."""


def precedents_for(forms: Sequence[str], decided: Sequence[Decided]) -> list[list[Analysis]]:
    """Each form's earlier analyses: first those of words marked just so, and the commonest.

    A word with more marks or fewer may be the same word. One with other marks is another,
    and so is an abbreviation or a number with the same letters.
    """
    marks = _marks([*forms, *(form for each in decided for form, _ in each)])
    found = []
    for form, earlier in zip(forms, decided, strict=True):
        same: Counter[Analysis] = Counter()
        similar: Counter[Analysis] = Counter()
        for (other, analysis), count in earlier.items():
            own, its = marks[form], marks[other]
            if own & its in (own, its) and is_incomplete(form) == is_incomplete(other):
                (same if own == its else similar)[analysis] += count
        ranked = (*same.most_common(), *similar.most_common())
        found.append(list(dict.fromkeys(analysis for analysis, _ in ranked)))
    return found


def _marks(forms: Sequence[str]) -> dict[str, int]:
    """A bit for each vowel, for each distinguishing dot and for seyame, in any tradition."""
    distinct = list(dict.fromkeys(forms))
    read = read_pointing(distinct, MarkConventions())[["vowels", "dots", "seyame"]].tolist()
    return {
        form: vowels << 9 | dots << 1 | (seyame == Seyame.PRESENT)
        for form, (vowels, dots, seyame) in zip(distinct, read, strict=True)
    }
