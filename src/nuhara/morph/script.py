"""The Syriac script: letters, marks, and the keys by which spellings match."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, TypeAlias

import regex

Marks: TypeAlias = Literal["none", "seyame", "all"]

ALPHABET = "ܐܒܓܕܗܘܙܚܛܝܟܠܡܢܣܥܦܨܩܪܫܬ"
SEYAME = "\u0308"
RISH = "ܪ"
LETTER_CLASS = r"\u0710\u0712-\u072f\u074d-\u074f"
"""The Syriac letters, for use inside a regular expression's brackets."""

_DOTLESS_DALATH_RISH = "\u0716"
# Final semkath and reversed pe are shapes of one letter; yudh-he is a ligature of two.
_LETTER_VARIANTS = str.maketrans({"\u0724": "ܣ", "\u0727": "ܦ", "\u071e": "ܝܗ", "\u2010": "-"})
_UNUSUAL = re.compile(f"[^{ALPHABET}\u0300-\u036f\u0730-\u074a]")
"""Whatever is neither an ordinary letter nor a mark."""
_NOT_SPELLING = re.compile(rf"[^{LETTER_CLASS}\-]+")
_NOT_SPELLING_OR_SEYAME = regex.compile(rf"[^{LETTER_CLASS}\-\u2010{SEYAME}]+")
_LETTER = regex.compile(rf"[{LETTER_CLASS}]")
# Editions that draw their own two dots put seyame on the dotless letter.
_DOTLESS_WITH_SEYAME = regex.compile(rf"{_DOTLESS_DALATH_RISH}(?=\p{{M}}*{SEYAME})")
_DOTLESS_WITH_DOT = regex.compile(rf"{_DOTLESS_DALATH_RISH}(\p{{M}}*?)([\u0307\u0323])")
_SPACING_SEYAME = "\u00a8"
_RISH_MARKS_SEYAME = regex.compile(rf"{RISH}(\p{{M}}+?){SEYAME}")
# Letters in an editor's braces or double brackets, which may open or close in another word.
_CANCELLED = re.compile(
    r"(?:[{⟦〚]|\[\[).*?(?:[}⟧〛]+|\]\]|$)|^(?:(?!\[\[)[^{⟦〚])*?(?:[}⟧〛]|\]\])"
)
_CANCELLING = re.compile(r"[{}⟦⟧〚〛]|\[\[|\]\]")
_GAP_WITH_DASHES = re.compile(rf"\[[^\]{LETTER_CLASS}]*\]")


def has_syriac(text: str) -> bool:
    return _LETTER.search(text) is not None


def with_usual_marks(text: str) -> str:
    """Old fonts and OCR give seyame as ¨, and rish or dalath as the dotless letter with a dot."""
    if _DOTLESS_DALATH_RISH in text or _SPACING_SEYAME in text:
        text = _DOTLESS_WITH_SEYAME.sub(RISH, text.replace(_SPACING_SEYAME, SEYAME))
        text = _DOTLESS_WITH_DOT.sub(lambda m: (RISH if m[2] == "\u0307" else "ܕ") + m[1], text)
    return text


def without_cancelled(word: str) -> str:
    """The word with blanks for its gaps, and for surplus or erased letters unless all are such."""

    def blanks(match: re.Match[str]) -> str:
        return " " * len(match[0])

    if "[" in word:
        word = _GAP_WITH_DASHES.sub(blanks, word)
    if not _CANCELLING.search(word):
        return word
    kept = _CANCELLED.sub(blanks, word)
    return kept if has_syriac(kept) else word


@lru_cache(maxsize=1 << 16)
def consonants(word: str) -> str:
    """The word's letters and a compound's hyphen: what prefix, stem and suffix spell."""
    if _UNUSUAL.search(word):
        word = with_usual_marks(without_cancelled(word)).translate(_LETTER_VARIANTS)
    return _NOT_SPELLING.sub("", word)


def every_consonant(word: str) -> str:
    """With its surplus and erased letters, which an analysis may also spell."""
    return "".join(map(consonants, word))


def keep_marks(word: str, marks: Marks) -> str:
    """The word as an edition with only those marks would print it."""
    if marks == "all":
        return word
    return (
        consonants(word)
        if marks == "none"
        else _NOT_SPELLING_OR_SEYAME.sub(
            "", without_cancelled(word).replace(_SPACING_SEYAME, SEYAME)
        )
    )


def for_display(text: str) -> str:
    """The text to draw. Fonts drop rish's own dot only when seyame directly follows it.

    Shaping would sort a vowel back between the two, so such a rish is drawn as the dotless letter.
    """
    text = unicodedata.normalize("NFC", text.replace(_SPACING_SEYAME, SEYAME))
    if SEYAME not in text:
        return text
    return _RISH_MARKS_SEYAME.sub(rf"{_DOTLESS_DALATH_RISH}{SEYAME}\1", text)
