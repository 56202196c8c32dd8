"""An entry's meanings, and which of them a conjugation has.

They are written as one line: "perish; aphel: destroy; lose". A conjugation holds until the next.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

PEAL = "peal"
FEMININE = "(f.)"
"""Stands before a meaning that only the feminine has."""
_ACTIVE_OF = {
    "ethpeal": PEAL,
    "ethpael": "pael",
    "ettaphal": "aphel",
    "eshtaphal": "shaphel",
    "estaphal": "saphel",
    "ethpaual": "pauel",
    "ethpaial": "paiel",
    "ethpalpal": "palpel",
    "ethpamal": "pamel",
    "ethparal": "parel",
    "ethpali": "pali",
    "ethpahli": "pahli",
    "ethaphal": "taphel",
}
CONJUGATIONS = frozenset({*_ACTIVE_OF, *_ACTIVE_OF.values()})
_MARKED = re.compile(rf"({'|'.join(CONJUGATIONS)})\s*:(.*)", re.IGNORECASE | re.DOTALL)
_SHOWN = 2
_EMPTY_WORDS = frozenset(
    {"a", "at", "be", "become", "for", "in", "make", "of", "on", "out", "the", "to", "up", "with"}
)


class Sense(NamedTuple):
    text: str
    conjugation: str = ""


@lru_cache(maxsize=4096)
def read_senses(line: str) -> tuple[Sense, ...]:
    senses, conjugation = [], ""
    for part in line.split(";"):
        text = part.strip()
        if marked := _MARKED.fullmatch(text):
            conjugation, text = marked[1].lower(), marked[2].strip()
        if text:
            senses.append(Sense(text, conjugation))
    return tuple(senses)


def write_senses(senses: Iterable[Sense]) -> str:
    """Each once, with those of no conjugation first."""
    distinct = list(dict.fromkeys(senses))
    order = list(dict.fromkeys(["", PEAL, *(each.conjugation for each in distinct)]))
    distinct.sort(key=lambda each: order.index(each.conjugation))
    return "; ".join(
        (f"{name}: " if name else "") + "; ".join(each.text for each in group)
        for name, group in groupby(distinct, lambda each: each.conjugation)
    )


def meanings_in(line: str, conjugation: str) -> list[str]:
    """Those of that conjugation, or else of its active, or else of the word as a whole.

    If only other conjugations have any, each says whose it is.
    """
    senses = read_senses(line)
    plain = [each.text for each in senses if each.conjugation in ("", PEAL)]
    for wanted in (conjugation, _ACTIVE_OF.get(conjugation)):
        if wanted and wanted != PEAL:
            found = [each.text for each in senses if each.conjugation == wanted]
            if found:
                # What sets it apart from the peal comes first.
                return _plain_first(sorted(found, key=plain.__contains__))
    if plain:
        return _plain_first(plain)
    return [f"{text} ({name})" if conjugation else text for text, name in senses]


def short_meaning(line: str, conjugation: str, *, is_feminine: bool = False) -> str:
    """Enough to know the word by."""
    meanings = meanings_in(line, conjugation)
    if is_feminine and (own := [each for each in meanings if each.startswith(FEMININE)]):
        meanings = [each.removeprefix(FEMININE).strip() for each in own]
    free = [each for each in meanings if not _is_restricted(each)]
    return ", ".join((free or meanings)[:_SHOWN])


def _plain_first(meanings: list[str]) -> list[str]:
    return sorted(dict.fromkeys(meanings), key=_is_restricted)


def _is_restricted(meaning: str) -> bool:
    """A comment before it names a phrase or a form to which it is confined."""
    return meaning.startswith("(")


def shared_words(one: str, other: str) -> int:
    """How far two lines of meanings speak of the same thing."""
    return len(_words(one) & _words(other))


def _words(line: str) -> set[str]:
    texts = " ".join(each.text for each in read_senses(line)).casefold()
    return set(re.findall(r"\w+", texts)) - _EMPTY_WORDS
