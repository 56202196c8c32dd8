"""Web pages that need no other file: the font is inside, and there is no script."""

import base64
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

import jinja2

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages import interlinear
from nuhara.corpus.formats.pages.glossary import Glossary
from nuhara.resources import RESOURCES

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(str(RESOURCES / "pages")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    texts = (
        (
            interlinear.shown(each.title),
            interlinear.details(each),
            interlinear.passages(each, options),
        )
        for each in documents
    )
    first = next(texts)
    context = {
        "title": first[0],
        "texts": chain([first], texts),
        "legend": interlinear.legend(options),
        "abbreviations": interlinear.abbreviations(options),
    }
    _render("interlinear.html", path, options, context)


def write_glossary(glossary: Glossary, path: Path, options: ExportOptions) -> None:
    context = {"title": glossary.title, "glossary": glossary, "legend": glossary.legend}
    _render("glossary.html", path, options, context)


def _render(
    template: str, path: Path, options: ExportOptions, context: Mapping[str, object]
) -> None:
    is_rtl = options.scheme.right_to_left
    font = interlinear.FONT.read_bytes() if is_rtl else b""
    common = {"direction": "rtl" if is_rtl else "ltr", "font": base64.b64encode(font).decode()}
    with path.open("w", encoding="utf-8") as file:
        file.writelines(_TEMPLATES.get_template(template).generate({**context, **common}))
