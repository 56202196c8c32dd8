"""Comparing a name that a person types with a file's name, or a title that came from one."""

import unicodedata


def folded(name: str) -> str:
    """A Mac's file names have ü as two characters, and its keyboard types one."""
    return unicodedata.normalize("NFC", name).casefold()
