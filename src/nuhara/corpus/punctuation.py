"""Which of the signs between two words belong to the second."""

import re
from functools import lru_cache

from nuhara.morph.editorial_signs import OPENING

_BRACKET = f"[{re.escape(''.join(OPENING))}]"
# Printers point quotation marks either way, so one opens only if it touches the next word.
_OPENERS = re.compile(rf"(?:(?<=\s)[«»“”‘\"]{{1,2}}(?!\s))?(?:{_BRACKET}\s{{0,2}}){{0,4}}\Z")
_LONGEST = 14


@lru_cache(maxsize=1 << 10)
def split_opening(after: str) -> tuple[str, str]:
    """What follows a word, and the brackets or quotation marks that open the next."""
    found = _OPENERS.search(after, max(len(after) - _LONGEST, 0))
    at = found.start() if found else len(after)
    return after[:at], "".join(after[at:].split())
