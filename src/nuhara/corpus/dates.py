"""The years that a date stands for, be it "343 CE", "c. 330–73" or "late 5th/early 6th century"."""

import re
from typing import NamedTuple

_ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|"
    "fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
_ROMAN = "i|ii|iii|iv|v|vi|vii|viii|ix|x|xi|xii|xiii|xiv|xv|xvi|xvii|xviii|xix|xx"
_NUMBERS = {name: n for row in (_ORDINALS, _ROMAN) for n, name in enumerate(row.split("|"), 1)}
_PARTS = {
    **dict.fromkeys(["early", "beginning", "start"], (0, 33)),
    **dict.fromkeys(["mid", "middle"], (33, 67)),
    **dict.fromkeys(["late", "end"], (67, 100)),
}
_FRACTIONS = {"half": 50, "third": 100 / 3, "quarter": 25}
_ORDINAL = rf"\d\d?(?:st|nd|rd|th)|{_ORDINALS}"
_CENTURY = re.compile(
    rf"\b(?:(?:(?P<which>{_ORDINAL}|last)\W+(?P<fraction>half|quarter|third(?=\W+of))"
    rf"|(?P<part>{'|'.join(_PARTS)}))\W*(?:of\W+)?(?:the\W+)?)?"
    rf"(?P<century>{_ORDINAL}|{_ROMAN}|\d\d?(?=\W*(?:\d\d?\W*)?(?:c\b|cent)))\b"
)
_SAYS_CENTURY = re.compile(r"\b(?:cent|saec|s\.|c\b(?!\W*\d))")
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b"
_DAY = re.compile(
    rf"(?<=\d{{3}})-\d\d-\d\d\b|\b\d\d?\.\d\d?\.|\b\d\d?(?:st|nd|rd|th)?\W+(?:of )?{_MONTH}"
    rf"|{_MONTH}\W+\d\d?(?:st|nd|rd|th)?\b"
)
_YEARS = re.compile(r"(?<!\d)(\d{1,4})(?!\d|st|nd|rd|th)(s\b)?(?:\s*[-–—/]\s*(\d{1,4})\b)?")
_LIMIT = re.compile(r"\b(before|pre|until|after|post|since)\b")
_OPEN_START = re.compile(r"^\s*(?:[-–—<]|\.\.|(?:up )?to)(?=\s*\d+\s*$)")
_OPEN_END = re.compile(r"^\s*(?:(?:>|from)\s*(\d+)|(\d+)\s*(?:[-–—+]|\.\.))\s*$")
_COMMON_ERA = re.compile(r"(?<![a-z])(?:ce|ad)\b")
_RANGE = r"(?<!\d)(\d{1,4}(?:[-–/]\d{1,4})?)"
_OTHER_ERA = re.compile(rf"(?<![a-z])(?:(ag|ah)\W*{_RANGE}|{_RANGE}\W*(ag|ah))\b")
_BEFORE_THE_ERA = re.compile(r"(?<![a-z])bce?\b")
_EXACT = re.compile(r"\((\d{3,4})(?:–(\d{3,4}))?\)$")
_OPEN = 9999


class Years(NamedTuple):
    first: int
    last: int

    def __str__(self) -> str:
        return "–".join(map(str, dict.fromkeys(self)))

    def overlaps(self, other: "Years") -> bool:
        """The 4th century, 300 to 400, only touches the 5th."""
        shared = min(self.last, other.last) - max(self.first, other.first)
        return shared > 0 or self.includes(other) or other.includes(self)

    def includes(self, other: "Years") -> bool:
        return self.first <= other.first and other.last <= self.last

    @property
    def is_open(self) -> bool:
        """As "before 659" is."""
        return _OPEN in (-self.first, self.last)

    def centuries(self) -> "Years":
        """The whole ones that it falls in."""
        stop = -(-self.last // 100) * 100
        return Years(min(self.first // 100 * 100, stop - 100), stop)


def years_of(date: str) -> Years | None:
    """None if it names no year or century. Years in brackets at its end decide."""
    if exact := _EXACT.search(date):
        return Years(*sorted(map(int, exact.groups(exact[1]))))
    text = re.sub(r"\b([abc])\.\s?([cdegh])\b\.?(e\b)?", r"\1\2\3", date.casefold())
    text = _OTHER_ERA.sub(_in_common_era, _DAY.sub(" ", text))
    text = _OPEN_END.sub(r"since \1\2", _OPEN_START.sub("until ", text))
    plain, *limits = _LIMIT.split(text)
    years = _plain_years(plain)
    for word, said in zip(limits[::2], limits[1::2], strict=True):
        if limit := _plain_years(said):
            first, last = years or (-_OPEN, _OPEN)
            if word in ("after", "post", "since"):
                first = limit.first if word == "since" else limit.last
            else:
                last = limit.last if word == "until" else limit.first
            years = Years(*sorted([first, last]))
    return years


def with_years(date: str, first: str, last: str) -> str:
    """A date in words, and the ISO dates that bound it, as one date. Any may be empty."""
    start, stop = (re.match(r"\d{4}", each) for each in (first, last))
    if start and stop:
        years = Years(int(start[0]), int(stop[0]))
        if not date:
            return "–".join(each.lstrip("0") for each in dict.fromkeys([first, last]))
        return date if years_of(date) == years else f"{date} ({years})"
    limit = start or stop
    return date or (f"{'since' if start else 'until'} {int(limit[0])}" if limit else "")


def _plain_years(text: str) -> Years | None:
    spans = []
    if _SAYS_CENTURY.search(text):
        found = list(_CENTURY.finditer(text))
        # Beside "5th century", an I is a word and no numeral.
        spelt = [each for each in found if each["century"] not in _ROMAN.split("|")]
        spans = [_part_of_century(each) for each in spelt or found]
        text = _CENTURY.sub(" ", text)
    # Years beside a century say it more exactly.
    spans = [_span(*each) for each in _YEARS.findall(text)] or spans
    ends = [end for span in spans for end in span]
    if ends and _BEFORE_THE_ERA.search(text):
        ends = [-ends[0], *(end if _COMMON_ERA.search(text) else -end for end in ends[1:])]
    return Years(min(ends), max(ends)) if ends else None


def century_name(centuries: Years) -> str:
    first, last = _century(centuries.first // 100), _century(centuries.last // 100 - 1)
    return f"{first} century" if first == last else f"{first}–{last} century"


def _century(hundreds: int) -> str:
    number = hundreds + 1 if hundreds >= 0 else -hundreds
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number // 10 == 1 else number % 10, "th")
    return f"{number}{ending}" + " BCE" * (hundreds < 0)


def _part_of_century(found: re.Match[str]) -> Years:
    first, last = _PARTS.get(found["part"], (0, 100))
    if size := _FRACTIONS.get(found["fraction"]):
        end = 100 if found["which"] == "last" else _number(found["which"]) * size
        first, last = round(end - size), round(end)
    start = (_number(found["century"]) - 1) * 100
    return Years(start + first, start + last)


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word.rstrip("stndrh"))


def _span(first: str, decade: str, last: str) -> Years:
    """The last year may be short, as in 330–73."""
    start = int(first)
    stop = int(first[: -len(last)] + last) if last else start + 9 * bool(decade)
    return Years(start, stop if stop >= start or len(last) >= len(first) else start)


def _in_common_era(found: re.Match[str]) -> str:
    """Colophons count from the Seleucid era (AG) or the Hijra (AH). Right to within a year."""
    if _COMMON_ERA.search(found.string):
        return " "
    is_seleucid = (found[1] or found[4]) == "ag"
    span = _span(*_YEARS.findall(found[2] or found[3])[0])
    return " to ".join(str(y - 311 if is_seleucid else int(y * 0.970229 + 621.57)) for y in span)
