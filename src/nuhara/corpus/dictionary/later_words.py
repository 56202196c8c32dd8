"""Glosses of common words and names of later Syriac, which neither biblical source has.

A language model wrote them, and no scholar has checked them, so each says where it is from.
"""

from collections.abc import Iterable
from functools import cache

from nuhara.corpus.dictionary.entry import Entry
from nuhara.resources import RESOURCES

SOURCE = "Nuhara’s model-written list"


@cache
def later_words() -> Iterable[Entry]:
    lines = (RESOURCES / "later_words.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return tuple(
        Entry(headword, "", category=category, glosses=glosses, source=SOURCE)
        for spellings, category, glosses in (line.split("\t") for line in lines)
        for headword in spellings.split()
    )
