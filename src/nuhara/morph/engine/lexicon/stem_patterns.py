"""Abstract the way a stem relates to its headword, so that it can be applied to other words.

In a pattern, a slot stands for any one letter. From ܢܩܛܘܠ and ܩܛܠ comes a pair of patterns with
three slots, which also takes ܢܟܬܘܒ to ܟܬܒ. Nouns change only at the end, so in theirs one sign
stands for all the rest. A slot that comes again in a stem stands for the same letter again.
"""

from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple

LONGEST_STEM = 18
ANY_RUN = "⊛"
SLOTS = "ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟⓠⓡ"
_CLOSED_CLASSES = ("pronoun", "idiom")
_SERVILE = "ܐܘܝܢܬ"
"""The letters that inflection adds to a root or takes from it."""


class Change(NamedTuple):
    stem: str
    headword: str
    kind: str
    """The category of the lexemes that it applies to, with proper nouns apart."""

    def at_each_length(self) -> list[tuple[str, str]]:
        if ANY_RUN not in self.stem:
            return [(self.stem, self.headword)]
        room = LONGEST_STEM - max(len(self.stem), len(self.headword)) + 1
        return [
            (self.stem.replace(ANY_RUN, SLOTS[:size]), self.headword.replace(ANY_RUN, SLOTS[:size]))
            for size in range(1, room + 1)
        ]


@lru_cache(maxsize=1 << 16)
def change_between(stem: str, headword: str, kind: str, preformative: bool) -> Change:
    """`preformative` says that the stem's first letter is no radical, whatever it looks like."""
    if kind in _CLOSED_CLASSES:
        return Change(stem, headword, kind)
    if kind == "verb":
        first = int(headword.startswith(("ܐ", "ܝ")))
        last = len(headword) - headword.endswith(("ܐ", "ܝ"))
        left, right = align(stem, headword, int(preformative), range(first, last))
        if right.strip(SLOTS + _SERVILE):
            # A verb that loses a strong letter is irregular or misspelled, and no model for others.
            return Change(stem, headword, kind)
        return Change(_with_repeats(left, stem), right, kind)
    ending = next((each for each in ("ܐܝܬ", "ܘܬܐ", "ܬܐ", "ܐ") if headword.endswith(each)), "")
    last = len(headword) - len(ending) * (kind != "proper")
    shared = sum(takewhile(bool, map(eq, stem, headword[:last])))
    if shared and shared >= last - 1:
        return Change(ANY_RUN + stem[shared:], ANY_RUN + headword[shared:], kind)
    return Change(*align(stem, headword, 0, range(last)), kind)


def _with_repeats(pattern: str, stem: str) -> str:
    """A radical that comes again gets its slot again, so ܡܫܪܪ from ܫܪ also gives ܡܡܠܠ from ܡܠ."""
    slots: dict[str, str] = {}
    signs = []
    for sign, letter in zip(pattern, stem, strict=True):
        signs.append(slots.get(sign, sign))
        if sign in SLOTS and letter not in _SERVILE:
            slots[letter] = sign
    return "".join(signs)


@lru_cache(maxsize=1 << 14)
def derivation(headword: str, root: str, kind: str) -> Change:
    return Change(*align(headword, root, 0, range(len(root))), kind)


def align(source: str, target: str, skip: int, within: range) -> tuple[str, str]:
    """Both words, with slots for the letters that they share."""
    left, right = list(source), list(target)
    matcher = SequenceMatcher(None, source[skip:], target[within.start : within.stop], False)
    slots = iter(SLOTS)
    for here, there, size in matcher.get_matching_blocks():
        for step, slot in zip(range(size), slots, strict=False):
            left[skip + here + step] = right[within.start + there + step] = slot
    return "".join(left), "".join(right)


def apply(source_pattern: str, target_pattern: str, source: str) -> str:
    """The target that goes with a source which fits its pattern."""
    if ANY_RUN in source_pattern:
        return source[: len(source) - len(source_pattern) + 1] + target_pattern[1:]
    letters = dict(zip(source_pattern, source, strict=False))
    return "".join([letters.get(each, each) for each in target_pattern])
