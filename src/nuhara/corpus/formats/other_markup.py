"""Recognising markup that no reader takes, so that it never passes for plain text."""

import re

from nuhara.corpus.formats.errors import NoWordsError

_FORMATS = {
    "JSON": re.compile(r'\A\s*+(?:(?:\[\s*+)*+\{\s*"[^"\n]*"\s*:|(?:\[\s*+)++"[^"\n]*"\s*,\s*")'),
    "HTML": re.compile(r"(?i)<!doctype html|<html[\s>]|</(?:p|div|span|td|body)>"),
    "RTF": re.compile(r"\A\s*\{\\rtf"),
    "LaTeX": re.compile(r"\\(?:documentclass|usepackage|begin\{|pstart|textsyriac\{)"),
}
# An editor's [[erasure]] looks like a link, so one of these alone proves nothing.
_WIKI_SIGNS = (
    r"\[\[[^\[\]\n]{1,200}\]\]",
    r"'''[^'\n]{1,200}'''",
    r"\{\{[^{}|]{1,200}(?:\||\}\})",
    r"(?m)^==+[^=\n]{1,200}==+ *$",
    r"<ref[ >]",
)


def check_is_plain(start: str, name: str) -> None:
    found = next((format for format, sign in _FORMATS.items() if sign.search(start)), "")
    if not found and sum(bool(re.search(sign, start)) for sign in _WIKI_SIGNS) > 1:
        found = "wiki markup"
    if found:
        raise NoWordsError(
            f"{name} is {found}, which Nuhara does not read. Its markup would become part of the "
            "text. Copy the text alone into a .txt file, or put one verse in each row of a table.",
            f"{found}, which Nuhara does not read",
        )
