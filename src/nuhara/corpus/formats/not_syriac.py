"""Telling what a text is when it is not Syriac in Unicode, so that a message names the cause."""

import re
from itertools import chain

import regex

from nuhara.corpus.document import Document, Word
from nuhara.morph.language import reads_as_syriac

SAMPLE_CHARACTERS = 10_000
_ENOUGH_TO_JUDGE = 100
"""Words, in each of three stretches of a long text."""
_CONVERT = "Convert it to Unicode Syriac first."
OLD_FONT = f"It seems to be Latin letters that only an old font shows as Syriac. {_CONVERT}"
_SCRIPTS = ("Hebrew", "Arabic", "Greek", "Armenian", "Coptic", "Ethiopic", "Malayalam", "Cyrillic")
_COMMON_WORDS = re.compile("the|and|of|to|is|in|der|die|das|und|le|les|de|et|est|il|di|che")
_UNDECODED = "Its Syriac was saved or opened in the wrong encoding"
# Each with the least share of the text's words that must show it.
_SIGNS = (
    (
        "[Ü‹][\x80-\xbf\u0152-\u2122]",
        0.2,
        f"{_UNDECODED}. Save the original again as UTF-8.",
    ),
    (
        r"\?{3}|\ufffd{2}",
        0.15,
        f"{_UNDECODED}, and has become question marks. Save the original again as UTF-8.",
    ),
    (
        r"(?i)&#(?:18\d\d|x0?7[1-4].);|\\u07[1-4]",
        0.2,
        f"Its Syriac is written as codes, such as &#1808; or \\u0710. {_CONVERT}",
    ),
    (r"\p{Co}", 0.3, f"It has an old font's private characters in place of letters. {_CONVERT}"),
    (
        r"^[^a-z]*(?:[A-Z][<>]|[<>][A-Z])[^a-z]*$",
        0.15,
        f"It looks like the ETCBC's transliteration of Syriac in Latin letters. {_CONVERT}",
    ),
    (
        "[ʾʿʼʻšḥṭṣāēīōūŠḤṬṢ]",
        0.4,
        f"It looks like a transliteration in Latin letters. {_CONVERT}",
    ),
    # Such fonts put alaph and ayin on brackets or digits.
    (r"^[^(]*[a-zA-Z]\)\.?$|^\)[a-zA-Z]|[a-z][()$+0][a-z]|^0[a-z]|[a-z]0$", 0.3, OLD_FONT),
)


def likely_cause(text: str) -> str:
    """Why text outside the Syriac script may have been taken for Syriac, or "" if nothing shows."""
    words = [word[:100] for word in text[:SAMPLE_CHARACTERS].split()]
    if not words:
        return "It is empty."
    for sign, share, cause in _SIGNS:
        if sum(map(bool, map(regex.compile(sign).search, words))) >= share * len(words):
            return cause
    letters = "".join(regex.findall(r"\p{L}+", " ".join(words)))
    for script in _SCRIPTS:
        if 2 * len(regex.findall(rf"\p{{Script={script}}}", letters)) > len(letters):
            return f"It is in the {script} script."
    if len(letters) > 10 and letters.isascii() and _vowel_share(letters) < 0.2:
        return f"It may be a transliteration, or be typed in an old Syriac font. {_CONVERT}"
    return ""


def is_western_prose(text: str) -> bool:
    words = text.lower().split()
    return 12 * sum(map(bool, map(_COMMON_WORDS.fullmatch, words))) > len(words)


def _vowel_share(letters: str) -> float:
    return sum(map(letters.lower().count, "aeiou")) / len(letters)


def note_other_language(piece: Document) -> None:
    """Say so if many of its words, though in Syriac letters, do not read as Syriac."""
    words = list(chain.from_iterable([sentence.words for sentence in piece.sentences]))
    sample = [word.form for word in _sample(words)]
    verdict = reads_as_syriac(sample)
    if not verdict and 4 * verdict.words >= len(sample):
        piece.notices.append(f"Much of the text does not read as Syriac. {verdict.explanation}")


def _sample(words: list[Word]) -> list[Word]:
    step = len(words) // 3
    if step <= _ENOUGH_TO_JUDGE:
        return words
    return [word for at in (0, step, 2 * step) for word in words[at : at + _ENOUGH_TO_JUDGE]]
