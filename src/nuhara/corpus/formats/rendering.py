"""Rendering each text apart from the others, so that several processes can share an export.

A writer's module takes part by having `renderer(options)`. That gives a function from a text to its
part of the file, or None. The module's `write` joins the parts, and settles whatever depends on the
texts before, such as numbers and distinct ids.
"""

import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_losses import Check
from nuhara.corpus.formats.export_options import ExportOptions

Part = TypeVar("Part")


@dataclass(slots=True)
class Rendered(Document):
    """A text whose words have been replaced by its part of the file."""

    part: Any = None

    @classmethod
    def of(cls, text: Document, part: object, checks: Sequence[Check]) -> "Rendered":
        """The checks need the words, so what they find is kept among the omissions."""
        head = cls(text.title, [], text.before, text.source_format, part=part)
        head.own_columns, head.metadata = text.own_columns, text.metadata
        head.omissions = (*text.omissions, *filter(None, (check(text) for check in checks)))
        head.continued = text.continued
        return head


def renderer_of(module: str, options: ExportOptions) -> Callable[[Document], object] | None:
    """`module` is a `Writer`'s."""
    renderer = getattr(importlib.import_module(f"{__package__}.{module}"), "renderer", None)
    return renderer(options) if renderer else None


def rendered(
    documents: Iterable[Document], render: Callable[[Document], Part]
) -> Iterator[tuple[Document, Part]]:
    """Each text with its part, which is made now if it has none yet."""
    for document in documents:
        yield document, document.part if isinstance(document, Rendered) else render(document)
