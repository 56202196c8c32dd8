"""Writing an interlinear web page, whose texts can be rendered in several processes."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.compose import interlinear_edition, interlinear_texts
from nuhara.corpus.formats.pages.html import WebPage
from nuhara.corpus.formats.rendering import rendered


def renderer(options: ExportOptions) -> Callable[[Document], bytes]:
    page, text_of = WebPage(interlinear_edition("", [], options)), interlinear_texts(options)
    return lambda document: page.part(text_of(document))


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    documents = iter(documents)
    first = next(documents)
    parts = (part for _, part in rendered(chain([first], documents), renderer(options)))
    WebPage(interlinear_edition(first.title, [], options)).write(parts, path)
