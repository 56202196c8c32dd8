"""Helpers for the wording of messages."""

import difflib
from collections.abc import Iterable


def closest(value: str, options: Iterable[str], cutoff: float = 0.0) -> str:
    """The option most like `value`, or "" if none is as alike as `cutoff`."""
    by_key = {option.casefold(): option for option in options}
    matches = difflib.get_close_matches(value.casefold()[:100], by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else ""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def percent(share: float | None, places: int = 1) -> str:
    """Rounded to the nearest, except that only a whole reads 100%."""
    if share is None:
        return "–"
    # Arithmetic can leave a whole just short of 1.
    is_short = share < 1 - 1e-9
    return f"{min(100 * share, 100 - 10**-places) if is_short else 100 * share:.{places}f}%"
