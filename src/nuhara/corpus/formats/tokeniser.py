"""Cutting running text into words and sentences, with every code point kept."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import regex

from nuhara.corpus.document import Word
from nuhara.morph.editorial_signs import CLOSING, GAP, OPENING, PAGE_NUMBER
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import LETTER_CLASS

_MARKS = r"\u00a8\u0300-\u036f\u064b-\u065f\u0670\u0711\u0730-\u074a\u1dc0-\u1dff\ufe20-\ufe2f"
# Tatweel, the joiners and the abbreviation mark shape a word without spelling it.
_SHAPERS = r"\u0640\u070f\u200c\u200d"
_INVISIBLE = r"\u00ad\u034f\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
# Round brackets are as often punctuation, so only a pair that touches other letters is in a word.
_OPEN, _CLOSE = (re.escape("".join(set(signs) - set("()"))) for signs in (OPENING, CLOSING))
_LETTER = f"[{LETTER_CLASS}]"
_BODY = f"[{LETTER_CLASS}{_MARKS}{_SHAPERS}]"
_LEAD = f"[{_MARKS}{_SHAPERS}]{{0,4}}+"
_EXPANSION = rf"\({_LEAD}{_LETTER}{_BODY}*+\)"
_DOTS = "[.…]{1,24}+"
# Between two stretches as long as words, a slash or an asterisk parts alternative readings.
_LONG = f"(?:{_LETTER}[{_MARKS}]*+)"
_SLASH = rf"(?!(?<={_BODY}{{3}})[/*]{_LONG}{{4}}|(?<={_BODY}{{4}})[/*]{_LONG}{{3}})[/*]"
# Where a line or a page of the manuscript turns.
_TURN = rf"\|\d{{1,5}}[rvab]?\||[|‖¦]|{_SLASH}|{PAGE_NUMBER}"
_AT_START = rf"{GAP}|[{_OPEN}](?:{_DOTS})?|(?<!\S)\]|{_EXPANSION}"
_INSIDE = (
    rf"{GAP}|{_TURN}|[{_OPEN}](?:{_DOTS})?|(?:{_DOTS})?[{_CLOSE}]|[{_INVISIBLE}]"
    rf"|{_DOTS}(?={_BODY}{{1,40}}+\])"
)
# One dot before a bracket is a restored stop.
_AT_END = rf"{GAP}|(?:\.\.{{1,24}}+|…)?[{_CLOSE}]|\[(?!\S)"
_SYRIAC_WORD = re.compile(
    rf"""(
        (?=[{LETTER_CLASS}{_MARKS}{_SHAPERS}{_OPEN}(\]])
        (?:(?=[{_OPEN}(\]])(?:(?:{_AT_START}){_LEAD}){{1,4}}|(?<![\w{_MARKS}]){_LEAD})?
        {_LETTER}{_BODY}*+
        (?:
            (?=[^\ :])(?!\.\s)  # Most words end here, without trying what follows.
            (?: {_EXPANSION}{_BODY}*+
              | (?:[-\u2010]{_LEAD}|(?:(?:{_INSIDE}){_LEAD}){{1,6}}+){_LETTER}{_BODY}*+
              | [{_INVISIBLE}]{{1,4}}[{_MARKS}]{_BODY}*+
              | (?:{_AT_END}){_LEAD}
            )
        )*+
    )""",
    re.VERBOSE,
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\u2029")
# Dots in square brackets stand for lost letters, and one between digits is part of a number.
_NO_STOP = re.compile(rf"{GAP}|{PAGE_NUMBER}|\[[.\s]++\]|\[\.{{2,}}|(?<!\.)\.{{2,}}+\]|\d\.\d")
LONGEST_PERIOD = 200
HYPHENS = "-\u2010\u2011\u2e17¬\u00ad"
_BLANKS = rf"(?:[^\S\n]|[{_INVISIBLE}])*+"
CLOSING_BRACKETS = f"[{_CLOSE}]{{0,4}}"
BROKEN_AT_LINE_END = re.compile(
    rf"[\u200e\u200f]*+(?:[{HYPHENS}]{{1,2}}(?P<brackets>{CLOSING_BRACKETS})(?:{_BLANKS}\n){{1,3}}"
    rf"{_BLANKS}(?P<line_number>\(?\d{{1,4}}[.)]?{_BLANKS})?|[¬\u00ad] )"
)
"""All that stands between the two parts of a hyphenated word."""
# Those that seldom end a sentence, and initials.
_ABBREVIATION = re.compile(
    "Mr|Mrs|Ms|Messrs|Dr|Prof|Rev|Fr|Gen|Gov|Sen|Rep|Capt|Col|Lt|Sgt|St|Mt|"
    "Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec|"
    r"vs|cf|viz|ca|e\.g|i\.e|p|pp|vol|ch|fig|fol|[A-HJ-Z]|[A-Z](\.[A-Z])+"
)
_GOES_ON = re.compile(r"\.[\"')\]’”]*+[,;:]")


@dataclass(frozen=True)
class Tokeniser:
    word: "re.Pattern[str] | regex.Pattern[str]"
    """Its `split` gives what precedes the first word, and then each word and what follows it."""
    _stop: re.Pattern[str]
    language: str
    """How a message names the words that were looked for."""

    def ends_sentence(self, form: str, after: str) -> bool:
        # No Syriac word is ASCII, and in Syriac a dot before a colon is still a stop.
        if form and form.isascii() and (_ABBREVIATION.fullmatch(form) or _GOES_ON.match(after)):
            after = after.removeprefix(".")
        return _has_stop(after, self._stop)


@lru_cache(maxsize=256)
def _has_stop(after: str, stop: re.Pattern[str]) -> bool:
    has_stop = stop.search(_NO_STOP.sub("", after)) and not BROKEN_AT_LINE_END.fullmatch(after)
    return bool(has_stop or has_blank_line(after))


def has_blank_line(after: str) -> bool:
    return bool(_BLANK_LINE.search(after)) and not BROKEN_AT_LINE_END.fullmatch(after)


def has_syriac_words(scheme: Scheme | None) -> bool:
    """Whether words are Syriac ones, whose segments spell their consonants."""
    return scheme is None or (scheme.right_to_left and bool(scheme.segments))


def tokeniser_for(scheme: Scheme | None) -> Tokeniser:
    return _tokeniser(has_syriac_words(scheme))


def tokenise(text: str, scheme: Scheme | None = None) -> tuple[str, list[Word]]:
    """What stands before the first word, and the words."""
    parts = tokeniser_for(scheme).word.split(text)
    return parts[0], list(map(Word, parts[1::2], parts[2::2]))


def by_lines(words: list[Word], longer_than: int = LONGEST_PERIOD) -> list[list[Word]]:
    """So long a stretch without a stop is unpunctuated verse, and each line is a sentence."""
    if len(words) <= longer_than:
        return [words]
    ends = [
        at
        for at, word in enumerate(words[:-1], 1)
        if "\n" in word.after and not BROKEN_AT_LINE_END.fullmatch(word.after)
    ]
    return [words[start:end] for start, end in pairwise([0, *ends, len(words)])]


@cache
def _tokeniser(syriac: bool) -> Tokeniser:
    if syriac:
        return Tokeniser(_SYRIAC_WORD, re.compile("[.܀܁܂]"), "Syriac words")
    word = regex.compile(r"(\w++(?:(?:['’.&-]|(?<=\d)[,:](?=\d))\w++)*+)")
    return Tokeniser(word, re.compile("[.!?؟。܀܁܂]"), "words")
