"""Web pages that need no other file: the font is inside, and there is no script."""

import base64
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

import jinja2

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import Job
from nuhara.corpus.formats.pages import glossary as glossaries
from nuhara.corpus.formats.pages import interlinear
from nuhara.resources import RESOURCES

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(str(RESOURCES / "pages")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def write(documents: Iterable[Document], path: Path, job: Job) -> None:
    texts = ((interlinear.shown(each.title), interlinear.passages(each, job)) for each in documents)
    first = next(texts)
    context = {
        "title": first[0],
        "texts": chain([first], texts),
        "legend": interlinear.legend(job),
        "abbreviations": interlinear.abbreviations(job),
    }
    _render("interlinear.html", path, job, context)


def write_glossary(glossary: glossaries.Glossary, path: Path, job: Job) -> None:
    context = {"title": glossary.title, "glossary": glossary, "legend": glossary.legend}
    _render("glossary.html", path, job, context)


def _render(template: str, path: Path, job: Job, context: Mapping[str, object]) -> None:
    is_rtl = job.scheme.right_to_left
    font = interlinear.FONT.read_bytes() if is_rtl else b""
    common = {"direction": "rtl" if is_rtl else "ltr", "font": base64.b64encode(font).decode()}
    with path.open("w", encoding="utf-8") as file:
        file.writelines(_TEMPLATES.get_template(template).generate({**context, **common}))
