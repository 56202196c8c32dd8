"""The findings as one web page that needs no other file."""

import base64
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import jinja2

from nuhara.analysis.figures import Figure
from nuhara.analysis.timing.findings import Section
from nuhara.files import replacing
from nuhara.resources import RESOURCES


def write_report(
    path: Path,
    title: str,
    cautions: Sequence[str],
    sections: Mapping[str, Section],
    draw: Callable[[Figure], bytes],
) -> None:
    """`sections` are keyed by their headings, and `draw` turns a figure into SVG."""
    template = jinja2.Template(
        (RESOURCES / "pages" / "analysis.html").read_text(encoding="utf-8"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )

    def image(figure: Figure) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(draw(figure)).decode()

    page = template.render(title=title, cautions=cautions, sections=sections, image=image)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")
