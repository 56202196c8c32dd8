"""Transkribus's tags on the letters of a line, such as `supplied {offset:4; length:3;}`."""

import re
from collections import Counter, defaultdict

from nuhara.corpus.formats.tokeniser import HYPHENS
from nuhara.corpus.import_counts import GAPS, SIGNED, Kind, left_out
from nuhara.morph.editorial_signs import BRACKETS, Sign

_TAG = re.compile(r"(?<![\w-])([\w-]++)\s*+\{([^{}]*+)\}")
_PROPERTY = re.compile(r"(?<!\w)(\w++):([^;]*+)")
_NUMBER = re.compile(r"\d{1,9}")
_SIGNS = {
    "supplied": Sign.RESTORED,
    "unclear": Sign.UNCLEAR,
    "add": Sign.INSERTED,
    "del": Sign.ERASED,
}
_LETTERS = re.compile(rf"[^{HYPHENS}=\s.:,;\u0700-\u070d\[\]]+")
_MOST_TAGS = 500
_OTHER = left_out(
    "tag, such as a name, a comment or an expansion", "tags, such as names, comments or expansions"
)


def with_signs(text: str, custom: str, counts: Counter[Kind]) -> str:
    """The line with an editor's brackets around each tagged word, or part of a word."""
    closed, gaps, opened = (defaultdict[int, str](str) for _ in range(3))
    spans: list[tuple[int, int, Sign]] = []
    for name, content in _TAG.findall(custom):
        given = {key: value.strip() for key, value in _PROPERTY.findall(content)}
        offset, length = given.get("offset", ""), given.get("length", "0")
        if not (_NUMBER.fullmatch(offset) and _NUMBER.fullmatch(length)):
            continue
        start = min(int(offset), len(text))
        sign = Sign.ERASED if given.get("strikethrough") == "true" else _SIGNS.get(name)
        if sign and len(spans) < _MOST_TAGS:
            counts[SIGNED[sign]] += 1
            spans.append((int(length), start, sign))
        elif name == "gap":
            counts[GAPS] += 1
            # Where letters or brackets are tagged, the transcriber has already written the gap.
            gaps[start] = "" if text[start : start + int(length)].strip() else "[…]"
        elif sign or name != "textStyle":
            counts[_OTHER] += 1
    for length, start, sign in sorted(spans):
        opening, closing = tuple(BRACKETS[sign][0])
        is_written = opening in text[max(start - 1, 0) : start + length]
        for part in () if is_written else _LETTERS.finditer(text, start, start + length):
            opened[part.start()] = opening + opened[part.start()]
            closed[part.end()] += closing
    if not (spans or gaps):
        return text
    return "".join(
        closed[at] + gaps[at] + opened[at] + text[at : at + 1] for at in range(len(text) + 1)
    )
