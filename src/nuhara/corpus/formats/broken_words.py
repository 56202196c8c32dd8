"""Joining words that a line's end has broken, or a space that a PDF put before a mark."""

import re
from collections import Counter

from nuhara.corpus.document import Word
from nuhara.corpus.formats.limits import WORD_CHARACTERS
from nuhara.corpus.formats.tokeniser import BROKEN_AT_LINE_END, HYPHENS
from nuhara.corpus.import_counts import HYPHENATED, Kind, was_read
from nuhara.morph.letter_model import encoded, log_probabilities
from nuhara.morph.script import consonants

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
    """A joined word has the reference of its first part. A line's number moves behind it."""
    whole: list[Word] = []
    for word in words:
        if marks := _LAST_MARKS.match(word.after):
            word.form += marks[0].replace(" ", "")
            word.after = word.after[marks.end() :]
            counts[SPACED] += 1
        fits = whole and len(whole[-1].form + word.form) <= WORD_CHARACTERS
        if fits and (hyphen := _hyphen_after(whole[-1])):
            counts[HYPHENATED] += 1
            _join(whole[-1], word, hyphen["brackets"] or "")
            if number := hyphen["line_number"]:
                rest, line_end, following = word.after.partition("\n")
                whole[-1].after = f"{rest.rstrip()}\n{number}{line_end}{following}"
        elif fits and _is_cut_before_mark(whole[-1], word):
            counts[SPACED] += 1
            _join(whole[-1], word)
        else:
            whole.append(word)
    return whole


def _join(first: Word, second: Word, between: str = "") -> None:
    first.form, first.after, first.labels = first.form + between + second.form, second.after, ()


def _hyphen_after(word: Word) -> re.Match[str] | None:
    return None if word.after == " " else BROKEN_AT_LINE_END.fullmatch(word.after)


def _is_cut_before_mark(first: Word, second: Word) -> bool:
    """Typists do put a mark before its word, so the letters must also read better when joined."""
    if first.after != " " or not _OPENS_WITH_MARK.match(second.form):
        return False
    parts = [consonants(first.form), consonants(second.form)]
    one, other, joined = log_probabilities(*encoded([*parts, "".join(parts)]))
    return bool(
        joined + _JOINING_BONUS * bool(_OPENS_WITH_SPELLING.match(second.form)) > one + other
    )
