"""Joining words that a line's end has broken, or a space that a PDF put before a mark."""

import re
from collections import Counter

from nuhara.corpus.document import Word
from nuhara.corpus.formats.limits import WORD_CHARACTERS
from nuhara.corpus.formats.tokeniser import BROKEN_AT_LINE_END, HYPHENS
from nuhara.corpus.import_counts import Kind, was_read
from nuhara.morph.letter_model import encoded, log_probabilities
from nuhara.morph.script import consonants

HYPHENATED = was_read("word joined at a hyphen", "words joined at a hyphen")
SPACED = was_read("space taken out before a mark", "spaces taken out before a mark")

# Editions also set single dots between words, as punctuation.
_SEYAME_OR_VOWEL = "\u0308\u00a8\u0730-\u073b\u073d\u073e"
_MARK = f"{_SEYAME_OR_VOWEL}\u0304\u0307\u0323\u0331\u073c\u073f-\u074a"
_SIGN_OF_BREAK = re.compile(f"[{HYPHENS}{_MARK}]")
_OPENS_WITH_MARK = re.compile(f"[{_MARK}]")
_OPENS_WITH_SPELLING = re.compile(f"[{_SEYAME_OR_VOWEL}]")
_LAST_MARKS = re.compile(f"(?: [{_SEYAME_OR_VOWEL}][{_MARK}]*)+")
_JOINING_BONUS = 4.0
"""In nats. Seyame or a vowel is seldom typed before its word."""


def may_have_broken_words(words: list[Word]) -> bool:
    edges = "".join({word.after for word in words} | {word.form[0] for word in words})
    return _SIGN_OF_BREAK.search(edges) is not None


def whole_words(words: list[Word], counts: Counter[Kind]) -> list[Word]:
    """A joined word has the reference of its first part."""
    whole: list[Word] = []
    for word in words:
        if marks := _LAST_MARKS.match(word.after):
            word.form += marks[0].replace(" ", "")
            word.after = word.after[marks.end() :]
            counts[SPACED] += 1
        fits = whole and len(whole[-1].form + word.form) <= WORD_CHARACTERS
        if fits and (_is_hyphenated(whole[-1]) or _is_cut_before_mark(whole[-1], word)):
            first = whole[-1]
            counts[SPACED if first.after == " " else HYPHENATED] += 1
            first.form, first.after, first.labels = first.form + word.form, word.after, ()
        else:
            whole.append(word)
    return whole


def _is_hyphenated(word: Word) -> bool:
    return word.after != " " and BROKEN_AT_LINE_END.fullmatch(word.after) is not None


def _is_cut_before_mark(first: Word, second: Word) -> bool:
    """Typists do put a mark before its word, so the letters must also read better when joined."""
    if first.after != " " or not _OPENS_WITH_MARK.match(second.form):
        return False
    parts = [consonants(first.form), consonants(second.form)]
    one, other, joined = log_probabilities(*encoded([*parts, "".join(parts)]))
    return bool(
        joined + _JOINING_BONUS * bool(_OPENS_WITH_SPELLING.match(second.form)) > one + other
    )
