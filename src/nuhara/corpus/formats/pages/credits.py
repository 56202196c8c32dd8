"""What a page must say of its sources and its signs."""

from collections.abc import Sequence

from nuhara.corpus.document import Metadata
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.pages.edition import UNREVIEWED
from nuhara.corpus.formats.pages.rich_text import Paragraph, Style, sentence, shown
from nuhara.morph.scheme import Scheme

_FOOTER_LETTERS = {"author": 60, "edition": 140, "licence": 100}


def stated(*texts: str) -> list[Paragraph]:
    """A paragraph for each that is not empty."""
    return [sentence([(shown(text), Style.PLAIN)]) for text in texts if text.strip()]


def footer(sources: Sequence[Metadata]) -> Paragraph:
    """Short enough for the foot of every page. The first page has it in full."""
    parts = []
    for name, most in _FOOTER_LETTERS.items():
        text = shown("; ".join(dict.fromkeys(filter(None, (getattr(s, name) for s in sources)))))
        parts.append(text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + " …")
    return sentence([(" · ".join(filter(None, parts)), Style.PLAIN)])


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
