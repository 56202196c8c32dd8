"""A pointed word in Latin letters. It shows neither doubling nor the soft sounds of b g d k p t."""

import regex

from nuhara.morph.script import ALPHABET, has_syriac
from nuhara.morph.tradition import Tradition
from nuhara.morph.vowels.signs import NONE, SILENT, UNVOWELLED, Vowel, read_vowels

_CONSONANTS = dict(zip(ALPHABET, "ʾbgdhwzḥṭyklmnsʿpṣqršt", strict=True)) | {"-": "-"}
_VOWELS = dict(zip(Vowel, ("", "a", "ā", "e", "i", "u", "", "ē", "o"), strict=True))
_SPELLED_WITH = {"ܘ": (Vowel.U, Vowel.O), "ܝ": (Vowel.I, Vowel.E, Vowel.LONG_E)}
_WORD = regex.compile(r"[\p{Syriac}\p{M}\-\u0640&&\P{Po}]+", regex.V1)


def transliterate(pointed: str) -> str:
    """ܟܳܬܶܒ gives kāteb. Silent letters are in brackets, and all that is not Syriac stays."""
    return _WORD.sub(lambda word: _word(word[0]), pointed)


def _word(word: str) -> str:
    if not has_syriac(word):
        return word
    # A word with Western signs overrides this. Without any, a dot on waw or yudh is a vowel.
    own = read_vowels(word, Tradition.EASTERN)
    latin, last = "", NONE
    for at, (letter, vowel) in enumerate(zip(own.letters, own.vowels, strict=True)):
        sound = _CONSONANTS.get(letter, "?")
        is_bare = vowel == NONE and own.has_vowels
        is_final = at == len(own.letters) - 1
        if vowel == SILENT or (is_bare and is_final and letter in "ܘܝ" and last in UNVOWELLED):
            sound = f"({sound})"
        elif (
            (is_bare and (letter == "ܐ" or last in _SPELLED_WITH.get(letter, ())))
            or (letter, vowel, at) == ("ܝ", Vowel.I, 0)
            or (letter == "ܐ" and not at and vowel)
        ):
            sound = ""
        latin += sound + _VOWELS[vowel]
        if sound or vowel or letter != "ܐ":
            last = vowel
    return latin
