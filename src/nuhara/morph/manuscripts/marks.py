"""The marks by which scribes and typists show that letters are an abbreviation or a number."""

import re

import regex

from nuhara.morph.editorial_signs import has_lost_letters
from nuhara.morph.script import LETTER_CLASS, consonants

ABBREVIATION_MARK = "\u070f"
MACRON = "\u0304"

_OVERLINES = "\u070f\u0305\u035e\ufe24-\ufe26"
_OVERLINE = re.compile(f"[{_OVERLINES}]")
MAY_BE_MARKED = re.compile(rf"[{_OVERLINES}{MACRON}\[\]]")
"""Finds every word that is not written out, and some others."""
_LETTER = f"[{LETTER_CLASS}]"
_LAST_TWO = regex.compile(rf"(?:({_LETTER})(\p{{M}}*))?({_LETTER})(\p{{M}}*)$")
_OFTEN_SILENT = "ܐܗܢܠܪܚܕܝܘܥܬ"


def has_overline(form: str) -> bool:
    return _OVERLINE.search(form) is not None


def has_final_macron(form: str) -> bool:
    """On one of the last two letters, where it may stand for an overline."""
    ending = _LAST_TWO.search(form) if MACRON in form else None
    return ending is not None and MACRON in ending[0]


def macron_may_silence(form: str) -> bool:
    """The same line is put over a letter that is not pronounced."""
    ending = _LAST_TWO.search(form)
    if ending is None:
        return False
    before, _, last, marks = ending.groups("")
    letters = consonants(form)
    if MACRON not in marks:
        return before in _OFTEN_SILENT
    return (last in "ܘܝ" and len(letters) > 2) or letters.endswith(("ܒܪܬ", "ܗܘ", "ܗܝ"))


def is_incomplete(form: str) -> bool:
    """Whether the word may stand for other letters than it shows, by its marks alone."""
    if MAY_BE_MARKED.search(form) is None:
        return False
    is_macron = has_final_macron(form) and not macron_may_silence(form)
    return is_macron or has_overline(form) or has_lost_letters(form)


def may_be_incomplete(form: str) -> bool:
    return is_incomplete(form) or has_final_macron(form)


def may_stand_for(form: str, full: str) -> bool:
    """Whether the word could be short for `full`: one word with its letters, and with more."""
    written, letters = consonants(form), consonants(full)
    rest = iter(letters)
    is_longer = len(letters) > len(written) and len(full.split()) == 1
    return is_longer and may_be_incomplete(form) and all(each in rest for each in written)
