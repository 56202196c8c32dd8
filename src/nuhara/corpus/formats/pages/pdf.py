"""PDF, typeset by Typst. The edition reaches the template as data, never as markup."""

import json
from functools import cache
from pathlib import Path
from typing import cast

import typst

from nuhara.corpus.formats.export_losses import BEYOND_THE_FONTS
from nuhara.corpus.formats.pages.edition import (
    FONTS,
    NUMBERED_EVERY,
    TEMPLATES,
    Edition,
    Passage,
    is_in_texts_script,
)
from nuhara.corpus.formats.pages.rich_text import Paragraph, runs

_TEMPLATE = TEMPLATES / "edition.typ"


def render(edition: Edition, path: Path) -> None:
    # Tags for screen readers would double the time and the size. The web page serves those.
    path.write_bytes(cast(bytes, _compiler(edition).compile(format="pdf", pdf_tags=False)))


def pictures(edition: Edition, pixels_wide: int) -> list[bytes]:
    """Each page, as PNG."""
    inches = edition.paper.millimetres[0] / 25.4
    pages = _compiler(edition).compile(format="png", ppi=pixels_wide / inches)
    return pages if isinstance(pages, list) else [pages or b""]


def _compiler(edition: Edition) -> typst.Compiler:
    texts = [
        vars(text) | {"passages": [_passage(each, edition) for each in text.passages]}
        for text in edition.texts
    ]
    data = vars(edition) | {
        "texts": texts,
        "indexes": [vars(each) | {"entries": list(each.entries)} for each in edition.indexes],
        "font": edition.font_family,
        "paper": edition.paper.millimetres,
        "numbered_every": NUMBERED_EVERY,
    }
    source = json.dumps(data, ensure_ascii=False)
    fonts = _fonts(has_other_scripts=bool(BEYOND_THE_FONTS.search("".join(set(source)))))
    return typst.Compiler(_TEMPLATE.read_bytes(), TEMPLATES, fonts, sys_inputs={"edition": source})


def _passage(passage: Passage, edition: Edition) -> object:
    def rich(text: str, is_rtl: bool) -> Paragraph:
        return Paragraph(runs(text, is_rtl=is_rtl), is_rtl)

    columns = [
        (
            rich(text, edition.is_rtl),
            [
                (tier, rich(line, edition.is_rtl and is_in_texts_script(tier)))
                for tier, line in tiers.lines
            ],
            tiers.unreviewed,
            note_numbers,
        )
        for text, tiers, note_numbers in passage.columns
    ]
    return passage._asdict() | {"columns": columns}


@cache
def _fonts(*, has_other_scripts: bool) -> typst.Fonts:
    """The computer's own only for such as Arabic, so that other pages are the same everywhere."""
    return typst.Fonts(include_system_fonts=has_other_scripts, font_paths=[FONTS])
