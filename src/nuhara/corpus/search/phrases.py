"""Finding a phrase in a translation or a meaning."""

import re
import unicodedata
from collections.abc import Callable

import regex

from nuhara.corpus.search.string_table import ANY_ONE, ANY_RUN

_WILDCARDS = {ANY_RUN: r"\w*", ANY_ONE: r"\w"}


def phrase_test(phrase: str) -> Callable[[str], bool]:
    """Whether a text has it as whole words."""
    letters = re.sub(rf"\{ANY_RUN}+", ANY_RUN, _folded(phrase))
    body = "".join(_WILDCARDS.get(each) or regex.escape(each) for each in letters)
    pattern = regex.compile(rf"(?<!\w){body}(?!\w)")
    return lambda text: pattern.search(_folded(text)) is not None


def _folded(text: str) -> str:
    """Without capitals and accents, so that "sheol" finds "Sheʾōl"."""
    decomposed = unicodedata.normalize("NFD", " ".join(text.casefold().split()))
    return regex.sub(r"[\p{M}ʾʿ]", "", decomposed).replace("’", "'")
