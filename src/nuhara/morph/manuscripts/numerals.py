"""Letters used as a number."""

import re
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.manuscripts.marks import ABBREVIATION_MARK
from nuhara.morph.script import ALPHABET, SEYAME, consonants

_VALUES = dict(zip(ALPHABET, [*range(1, 10), *range(10, 100, 10), 100, 200, 300, 400], strict=True))
_UNITS, _TENS = ALPHABET[:9], ALPHABET[9:18]
_USUAL = re.compile(f"(?:ܬ?ܬ[ܩܪܫܬ]|[ܩܪܫܬ])?[{_TENS}]?[{_UNITS}]?")
# The letters for 50 to 90 also serve for 500 to 900, with a dot above or before another ten.
_HIGH_HUNDREDS = "ܢܣܥܦܨ"
_DOTTED = re.compile(f"[{_HIGH_HUNDREDS}][\u0304\u0305]?[\u0307\u073f]")
_PROCLITICS = re.compile("ܘ?ܕ?[ܒܠ]?")
_YEARS = ("ܫܢܬ",)
_COUNTED = (*_YEARS, "ܝܘܡ", "ܩܦܠܐܘܢ", "ܡܙܡܘܪܐ", "ܨܚܚܐ", "ܡܐܡܪܐ", "ܩܢܘܢܐ", "ܦܬܓܡܐ", "ܕܦܐ", "ܡܢܝܢܐ")
_PREFIXES = ("", "ܒ", "ܕ", "ܘ", "ܠ", "ܘܒ", "ܕܒ", "ܘܕ", "ܘܠ")
BEFORE_A_YEAR = frozenset(prefix + word for prefix in _PREFIXES for word in _YEARS)
BEFORE_A_NUMBER = frozenset(prefix + word for prefix in _PREFIXES for word in _COUNTED)


class Numeral(NamedTuple):
    prefix: str
    letters: str
    value: int
    is_usual: bool
    """It needs no letter to stand for thousands or for other hundreds than its own."""

    @property
    def analysis(self) -> Analysis:
        """The value is the headword, which keeps the number apart from words with its letters."""
        tags = {"category": "numeral", "numeral_type": "cardinal", "headword": str(self.value)}
        return Analysis.of({"prefix": self.prefix, "stem": self.letters, **tags})


def read_numeral(form: str, *, is_year: bool = False) -> Numeral | None:
    """The likeliest number that the letters spell, with any proclitics before it."""
    letters, is_dotted = consonants(form), _DOTTED.search(form) is not None
    if SEYAME in form:
        return None
    unmarked = len(consonants(form.partition(ABBREVIATION_MARK)[0])) % max(len(letters), 1)
    for start in (unmarked, *range(len(letters))):
        prefix, digits = letters[:start], letters[start:]
        if digits and _PROCLITICS.fullmatch(prefix):
            thousands = len(digits) > 1 and digits[0] in ("ܐܒ" if is_year else "ܐ")
            rest = _below_thousand(digits[thousands:], is_dotted)
            if rest and (is_year or not thousands or rest >= 10):
                value = rest + 1000 * _VALUES[digits[0]] * thousands
                return Numeral(
                    prefix, digits, value, value == sum(map(_VALUES.__getitem__, digits))
                )
    return None


def _below_thousand(letters: str, is_dotted: bool) -> int:
    """0 if the letters are no number."""
    is_high = letters[0] in _HIGH_HUNDREDS and (is_dotted or not _USUAL.fullmatch(letters))
    rest = letters[is_high:]
    if not _USUAL.fullmatch(rest):
        return 0
    value = sum(map(_VALUES.__getitem__, rest))
    return (10 * _VALUES[letters[0]] + value) * (value < 100) if is_high else value
