"""A word's reference, as a margin shows it and as a person would say it."""

import re

from nuhara.corpus.verse import REFRAIN

_PAGE = re.compile(r"(?:^|(?<= ))(?:(?P<folio>(?:p\. ?)?f(?:ol)?\. ?|p\. (?=\d+[rv]))|p\. )(?=\S)")
_IN_SOURCE = re.compile(r"(?:\S+ )?[pf]\. |(?:col\.|column|line) ")
_NUMBER = re.compile(r"\d[\w.]*")


def position_of(ref: str) -> str:
    """Its place in the work, without the page or line of the source."""
    first = ref.partition(", ")[0]
    return "" if _IN_SOURCE.match(first) else first


def pages_of(ref: str) -> str:
    return ref.removeprefix(position_of(ref)).removeprefix(", ")


def division_of(ref: str) -> str:
    """Its stanza, chapter or section."""
    return position_of(ref).partition(":")[0]


def in_words(ref: str, *, is_verse: bool) -> str:
    """Such as "stanza 4, line 2, folio 137v" for "4:2, f. 137v"."""
    position, pages = position_of(ref), pages_of(ref).replace("col. ", "column ")
    pages = _PAGE.sub(lambda found: "folio " if found["folio"] else "page ", pages)
    return ", ".join(filter(None, [_position_in_words(position, is_verse), pages]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _position_in_words(position: str, is_verse: bool) -> str:
    division, _, line = position.partition(":")
    if division.endswith(REFRAIN):
        stanza = division.removesuffix(REFRAIN).strip()
        name = f"{REFRAIN} after stanza {stanza}" if stanza else REFRAIN
    elif _NUMBER.fullmatch(division) and (is_verse or not line):
        name = f"{'stanza' if is_verse else 'section'} {division}"
    else:
        # Such as "Matthew 3:9", which says it best.
        return position
    return f"{name}, line {line}" if line else name
