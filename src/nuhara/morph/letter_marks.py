"""Putting marks on a word's letters one at a time, which leaves the letters as they are."""

import regex

from nuhara.morph.script import LETTER_CLASS, SEYAME

WESTERN_VOWELS = {"a": "\u0730", "ā": "\u0733", "e": "\u0736", "i": "\u073a", "u": "\u073d"}
EASTERN_VOWELS = {
    "a": "\u0732",
    "ā": "\u0735",
    "e": "\u0738",
    "ē": "\u0739",
    "i": "\u073c",
    "u": "\u073c",
    "o": "\u073f",
}
HARD, SOFT, SILENT = "\u0741", "\u0742", "\u0331"
OTHER_MARKS = {"seyame": SEYAME, "hard": HARD, "soft": SOFT, "silent": SILENT}

_RIVALS = ("".join(map(chr, range(0x0730, 0x0740))), HARD + SOFT)
"""A letter has at most one vowel, and is hard or soft."""
_LETTER = regex.compile(rf"([{LETTER_CLASS}])(\p{{M}}*)")
_MARK = regex.compile(r"\p{M}")


def is_mark(character: str) -> bool:
    return _MARK.fullmatch(character) is not None


def unpointed(word: str) -> str:
    """Seyame and an editor's signs stay."""
    return _MARK.sub(lambda mark: SEYAME * (mark[0] == SEYAME), word)


def with_marks_of(word: str, pointed: str) -> str:
    """The word, with its editor's signs, as `pointed` marks it. Empty if their letters differ."""
    if _MARK.sub("", word) == _MARK.sub("", pointed):
        return pointed
    found = _LETTER.findall(pointed)
    if [letter for letter, _ in _LETTER.findall(word)] != [letter for letter, _ in found]:
        return ""
    marked = iter(found)
    return _LETTER.sub(lambda _: "".join(next(marked)), word)


def letter_starts(word: str) -> list[int]:
    return [match.start() for match in _LETTER.finditer(word)]


def marks_on(word: str, letter: int) -> str:
    return list(_LETTER.finditer(word))[letter][2]


def with_marks(word: str, letter: int, marks: str) -> str:
    start, end = list(_LETTER.finditer(word))[letter].span(2)
    return word[:start] + marks + word[end:]


def toggle_mark(word: str, letter: int, mark: str) -> str:
    """Take the mark off that letter, or put it on in place of any rival."""
    marks = marks_on(word, letter)
    rivals = next((each for each in _RIVALS if mark in each), mark)
    kept = "".join(each for each in marks if each not in rivals)
    return with_marks(word, letter, kept if mark in marks else kept + mark)
