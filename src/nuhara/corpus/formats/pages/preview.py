"""Pictures of the first pages that some choices would give."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from nuhara.corpus.document import Document
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages import pdf
from nuhara.corpus.formats.pages.compose import compose
from nuhara.corpus.formats.pages.rare_words import rarity

_WORDS, _INTERLINEAR_WORDS = 600, 120


def preview(documents: Iterable[Document], options: ExportOptions, pixels_wide: int) -> list[bytes]:
    """Of the first text's opening, as PNG. The others are read only to count words."""
    documents = iter(documents)
    first = next(documents)
    is_rare = rarity(chain([first], documents), options)
    is_interlinear = options.pages.tiers or options.format not in ("edition", "glossary")
    room, sentences = _INTERLINEAR_WORDS if is_interlinear else _WORDS, []
    for sentence in first.sentences:
        if room > 0:
            sentences.append(replace(sentence, words=sentence.words[:_WORDS]))
            room -= len(sentence.words)
    opening = options.completed(replace(first, sentences=sentences))
    return pdf.pictures(compose([opening], options, is_rare), pixels_wide)
