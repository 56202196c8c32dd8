"""An editor's signs inside a word, by the Leiden conventions.

A bracket may open in one word and close in the next, so one that lacks its partner reaches to the
word's edge. `script.consonants` already leaves out surplus and erased letters.
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from nuhara.morph.script import consonants, without_cancelled


class Sign(StrEnum):
    RESTORED = "restored"
    """Lost from the source, and supplied by the editor."""
    EMENDED = "emended"
    """Left out or miswritten by the scribe, and supplied by the editor."""
    EXPANDED = "expanded"
    UNCLEAR = "unclear"
    SURPLUS = "surplus"
    ERASED = "erased"
    INSERTED = "inserted"
    """By a scribe, above the line or in the margin."""
    LOST = "lost"
    """A gap that nobody has filled."""


BRACKETS = {
    Sign.RESTORED: ("[]",),
    Sign.EMENDED: ("⟨⟩", "<>", "‹›", "\u2329\u232a", "\u3008\u3009"),
    Sign.EXPANDED: ("()",),
    # Leiden's dot below a letter would be taken for the Syriac distinguishing dot.
    Sign.UNCLEAR: ("⸢⸣", "⸤⸥", "⌈⌉", "⌊⌋", "⌜⌝", "⌞⌟", "˹˺", "˻˼"),
    Sign.SURPLUS: ("{}",),
    Sign.ERASED: ("⟦⟧", "〚〛"),
    Sign.INSERTED: ("⟪⟫", "⸌⸍", "《》"),
}
"""The first pair of each kind is the one that Nuhara writes."""
OPENING = {pair[0]: sign for sign, pairs in BRACKETS.items() for pair in pairs}
CLOSING = {pair[1]: sign for sign, pairs in BRACKETS.items() for pair in pairs}
_MEANINGS = {
    Sign.RESTORED: "Lost from the source, and restored by the editor",
    Sign.EMENDED: "Added or corrected by the editor",
    Sign.EXPANDED: "An abbreviation, filled out by the editor",
    Sign.UNCLEAR: "Hard to read in the source",
    Sign.SURPLUS: "In the source, but judged to be a mistake",
    Sign.ERASED: "Erased in the source",
    Sign.INSERTED: "Added by a scribe",
}
ONE_LOST, SOME_LOST = "?", "*"

_FILLER = r".…?؟\-–—_\x20\u00a0\u0640\u070f\u200c\u200d"
_EXTENT = rf"[{_FILLER}]{{0,9}}(?:ca?\.?\x20?|[±~.-])\d[\d{_FILLER}]{{0,12}}+"
GAP = rf"\[(?:[{_FILLER}]{{0,40}}+|{_EXTENT})\]"
"""Such as [..], [ ], [- - -] and [c. 5], as a regular expression. A bare number is a page's."""

_DOUBLE = {"[[": Sign.ERASED, "]]": Sign.ERASED, "<<": Sign.INSERTED, ">>": Sign.INSERTED}
_ANY_BRACKET = re.compile(f"[{re.escape(''.join([*OPENING, *CLOSING]))}]")
PAGE_NUMBER = r"[\[(](?:(?i:p|f|fol|col)\.?[\x20\u00a0]?)?\d{1,5}[rv]?[ab]?[\])]"
_BRACKET = rf"(?P<page>{PAGE_NUMBER})|\[\[|\]\]|<<|>>|{_ANY_BRACKET.pattern}"
_IN_TEXT = re.compile(rf"(?P<gap>{GAP})|{_BRACKET}")
# A square bracket that faces away from the word marks a broken edge.
_IN_WORD = re.compile(rf"(?P<gap>{GAP}|^\]|\[$|[.…]+)|{_BRACKET}")
_SUPPLIED = (Sign.RESTORED, Sign.EMENDED)


class SignRange(NamedTuple):
    start: int
    end: int
    """Offsets of characters in the form. The brackets are inside the range."""
    sign: Sign


def has_signs(text: str) -> bool:
    return _ANY_BRACKET.search(text) is not None


def brackets_in(text: str) -> Iterator[tuple[str, int, Sign, bool]]:
    """Each that is no part of a gap or page number: its offset, its kind, and whether it opens."""
    for token in _IN_TEXT.finditer(text):
        if token.lastgroup is None:
            yield token[0], token.start(), _sign_of(token[0]), token[0][0] in OPENING


def _sign_of(bracket: str) -> Sign:
    return _DOUBLE.get(bracket) or OPENING.get(bracket) or CLOSING[bracket]


@lru_cache(maxsize=1 << 12)
def sign_ranges(form: str) -> tuple[SignRange, ...]:
    """In the order of their starts. One may lie inside another."""
    if not has_signs(form):
        return ()
    ranges: list[SignRange] = []
    opened: dict[Sign, int] = {}
    for token in _IN_WORD.finditer(form):
        if token["gap"]:
            ranges.append(SignRange(*token.span(), Sign.LOST))
        elif token["page"]:
            continue
        elif token[0][0] in OPENING:
            opened.setdefault(_sign_of(token[0]), token.start())
        else:
            sign = _sign_of(token[0])
            ranges.append(SignRange(opened.pop(sign, 0), token.end(), sign))
    ranges += [SignRange(start, len(form), sign) for sign, start in opened.items()]
    return tuple(sorted(ranges))


def explain_signs(form: str) -> list[str]:
    """What each of the word's signs says, and of which letters."""
    said = [
        "Some letters are lost."
        if sign is Sign.LOST
        else f"{_MEANINGS[sign]}: {_ANY_BRACKET.sub('', form[start:end])}"
        for start, end, sign in sign_ranges(form)
    ]
    return list(dict.fromkeys(said))


def has_lost_letters(form: str) -> bool:
    return any(each.sign is Sign.LOST for each in sign_ranges(form))


def letter_pattern(form: str) -> str:
    """The consonants to analyse, with `ONE_LOST` for each dot of a gap, or else `SOME_LOST`."""
    pattern, kept, reached = "", without_cancelled(form), 0
    for start, end, sign in sign_ranges(form):
        if sign is Sign.LOST:
            dots = form[start:end].strip("[]")
            pattern += consonants(kept[reached:start])
            pattern += ONE_LOST * len(dots) if set(dots) == {"."} else SOME_LOST
            reached = end
    return pattern + consonants(kept[reached:])


def is_restored(form: str) -> bool:
    """Whether the editor has supplied every letter, so that the source does not attest the word."""
    if not has_signs(form):
        return False
    form = re.sub(PAGE_NUMBER, "", form)
    supplied = [each for each in sign_ranges(form) if each.sign in _SUPPLIED]
    return bool(supplied) and all(
        any(start <= at < end for start, end, _ in supplied)
        for at, character in enumerate(form)
        if character.isalpha() and character != "\u0640"
    )
