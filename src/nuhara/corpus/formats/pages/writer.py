"""Writing an edition, an interlinear text or a glossary in the kind of file that was asked for."""

import importlib
from collections.abc import Iterable
from pathlib import Path

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages import glossary_table
from nuhara.corpus.formats.pages.compose import compose

_RENDERERS = {".pdf": "pdf", ".docx": "docx", ".html": "html", ".htm": "html", ".tex": "latex"}
"""Each has `render(edition, path)`, and a library that is imported only if it is needed."""


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    if name := _RENDERERS.get(options.extension):
        renderer = importlib.import_module(f"{__package__}.{name}")
        renderer.render(compose(documents, options), path)
    else:
        glossary_table.write(documents, path, options)
