"""The choices for readers' pages, kept from one export to the next."""

from contextlib import suppress
from dataclasses import replace

from nuhara.corpus.page_options import PageOptions, Script
from nuhara.ui.settings import remembered, settings
from nuhara.ui.theme.fonts import fonts

_KEPT = ("paper", "translation", "glossary", "frequency_in", "gloss_below")


def remembered_pages() -> PageOptions:
    """The script is the window's."""
    pages = PageOptions(script=next(each for each in Script if each.label == fonts().script))
    for name in _KEPT:
        with suppress(ValueError):
            kind = type(getattr(pages, name))
            pages = replace(pages, **{name: kind(remembered(f"export/{name}"))})
    return pages


def remember_pages(pages: PageOptions) -> None:
    for name in _KEPT:
        settings().setValue(f"export/{name}", str(getattr(pages, name)))
