"""What a page must say of its sources and its signs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nuhara.corpus.document import Document, Metadata
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.edition import UNREVIEWED
from nuhara.corpus.formats.pages.rich_text import Paragraph, Style, sentence, shown
from nuhara.corpus.formats.tei.header import attribution
from nuhara.morph.scheme import Scheme

_SHORT_LICENCE = re.compile(r"\bCC[ -]BY[A-Z -]* \d\.\d$")
_SHORTEST_CREDIT = 25
"""In letters. With less room for each, the footer only counts them."""


class Source(NamedTuple):
    """A licence such as CC BY asks for the publisher, address and notice of the file too."""

    metadata: Metadata
    publisher: str = ""
    notice: str = ""

    @classmethod
    def of(cls, text: Document) -> "Source":
        if text.source_format != "tei" or not text.source:
            return cls(text.metadata)
        return cls(text.metadata, *attribution(text.source, text.metadata.licence))

    def lines(self) -> list[str]:
        digital = " · ".join(filter(None, [self.publisher, self.notice]))
        return [*self.metadata.lines(), *([f"Digital text: {digital}"] if digital else [])]


def stated(*texts: str) -> list[Paragraph]:
    """A paragraph for each that is not empty."""
    return [sentence([(shown(text), Style.PLAIN)]) for text in texts if text.strip()]


def footer(sources: Sequence[Source]) -> Paragraph:
    """Short enough for the foot of every page. The first page has it in full."""
    licences = [each.metadata.licence for each in sources]
    parts = [
        _shared([each.metadata.author for each in sources], 75, "authors"),
        _shared([each.metadata.edition for each in sources], 150, "source editions"),
        _shared([each.publisher for each in sources], 50, "publishers"),
        _shared(
            [m[0] if (m := _SHORT_LICENCE.search(s)) else s for s in licences], 100, "licences"
        ),
    ]
    return sentence([(" · ".join(filter(None, parts)), Style.PLAIN)])


def _shared(texts: list[str], letters: int, kind: str) -> str:
    """Each has an equal part of the room, so that none is lost."""
    texts = list(dict.fromkeys(filter(None, map(shown, texts))))
    if len("; ".join(texts)) <= letters:
        return "; ".join(texts)
    if (most := letters // len(texts)) < _SHORTEST_CREDIT:
        return f"{len(texts):,} {kind}, named with the texts"
    return "; ".join(t if len(t) <= most else t[:most].rsplit(" ", 1)[0] + " …" for t in texts)


def abbreviations(scheme: Scheme) -> str:
    """The key to the tags, or "" if none is shortened."""
    pairs = {(short, value) for (_, value), short in scheme.abbreviations.items()}
    listed = "; ".join(f"{short} = {value}" for short, value in sorted(pairs) if short)
    return listed and f"Abbreviations: {listed}."


def review_status(options: ExportOptions, thing: str) -> str:
    if options.pages.reviewed_only:
        return "Words that nobody has reviewed are left out."
    return (
        f"A {thing} marked {UNREVIEWED} comes from the analyzer's suggestion or an unfinished "
        "draft. The others come from people's work."
    )


def additions(options: ExportOptions) -> str:
    """A licence such as CC BY asks that changes to the source be named."""
    vowels = " Vowels that the source lacks are Nuhara's suggestions." * bool(options.vowels)
    return f"Set with Nuhara. Any analyses and meanings are additions to the source.{vowels}"
