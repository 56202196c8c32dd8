"""How an export marks words, analyses and sentences, and how they are read again."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote
from xml.sax.saxutils import escape as escape_xml

from nuhara.corpus.document import CACHED_ANALYSES, GLOSS, Flag, Word
from nuhara.corpus.formats.errors import FORMAT_VERSION
from nuhara.corpus.formats.escapes import escape_pairs, unescape_pairs
from nuhara.corpus.formats.export_losses import NOT_IN_XML
from nuhara.corpus.formats.labels import about, best_label, read_flags
from nuhara.corpus.formats.safe_xml import Element
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

OURS = "nuhara-"
"""Begins the `type` of each element that an export adds. The format's version follows."""
OUR_TYPE = OURS + FORMAT_VERSION
TYPE = f'type="{OUR_TYPE}"'
TRANSLATION, APPARATUS = "translation", "apparatus"
"""The `subtype` of a note that is no annotator's."""
EDITION = "edition"
"""The `subtype` of the first milestone, where the words were read with their editorial markup."""
_ANNOTATOR = "annotator:"
_FLAG = "flag:"
_PREFIXES = {
    f' resp="{_ANNOTATOR}': ("annotator", "The name of the person who analysed the word."),
    f' ana="{_FLAG}': ("flag", f"One of Nuhara's flags on a word: {', '.join(Flag)}."),
}
_features = lru_cache(maxsize=1 << 16)(unescape_pairs)
_AWKWARD_IN_TEXT = re.compile("[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]")
_AWKWARD_IN_ATTRIBUTES = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_IN_ATTRIBUTES = {'"': "&quot;", "\n": "&#10;", "\t": "&#9;", "\r": "&#13;"}


def is_ours(element: Element) -> bool:
    return element.get("type", "").startswith(OURS)


def text(content: str) -> str:
    if not _AWKWARD_IN_TEXT.search(content):
        return content
    return escape_xml(NOT_IN_XML.sub(" ", content), {"\r": "&#13;"})


def attribute(name: str, value: str) -> str:
    return f' {name}="{_in_attribute(value)}"' if value else ""


def _in_attribute(value: str) -> str:
    if not _AWKWARD_IN_ATTRIBUTES.search(value):
        return value
    return escape_xml(NOT_IN_XML.sub(" ", value), _IN_ATTRIBUTES)


def milestone(unit: str, name: str, prefix: str = "", subtype: str = "") -> str:
    named = attribute("n", name) + attribute("subtype", subtype)
    return f'<{prefix}milestone {TYPE} unit="{unit}"{named}/>'


def is_read_as_edition(text: Element) -> bool:
    """Not so for an export whose words were read without their editorial markup."""
    first = next(filter(is_ours, text.iter("{*}milestone", "{*}w")), None)
    return not is_ours(text) and (first is None or first.get("subtype") == EDITION)


def notes(word: Word, prefix: str = "", *, with_apparatus: bool = True) -> str:
    """With the translation of the line that it begins."""
    if not (word.notes or word.translation or word.apparatus):
        return ""
    kinds = [("", note) for note in word.notes]
    if word.translation:
        kinds.append((f' subtype="{TRANSLATION}"', word.translation))
    if with_apparatus and word.apparatus:
        kinds += [(f' subtype="{APPARATUS}"', each) for each in word.apparatus]
    return "".join(f"<{prefix}note {TYPE}{kind}>{text(n)}</{prefix}note>" for kind, n in kinds)


def emendation(written: str, corrected: str, prefix: str = "") -> str:
    """Of a text, and the markup that takes its place."""
    sic = f"<{prefix}sic>{text(written)}</{prefix}sic>"
    return f"<{prefix}choice>{sic}<{prefix}corr {TYPE}>{corrected}</{prefix}corr></{prefix}choice>"


def attributes(word: Word, scheme: Scheme) -> str:
    """Of the `<w>` that holds the word."""
    label = best_label(word)
    if label:
        entry, status, confidence, annotator, length = about(label)
        said = _analysis_attributes(label.analysis, scheme.caption, entry, length, word.gloss)
        cert = confidence and f' cert="{confidence}"'
        resp = annotator and f' resp="{_ANNOTATOR}{quote(annotator)}"'
        analysed = f'{TYPE} subtype="{status!s}"{said}{cert}{resp}'
    else:
        analysed = TYPE + attribute("msd", escape_pairs([(GLOSS, word.gloss)]))
    if not word.flags:
        return analysed
    return analysed + attribute("ana", " ".join(_FLAG + flag for flag in word.flags))


def prefixes_in(written: str) -> dict[str, str]:
    """Each private prefix that the pointers in that markup have, and what it means."""
    return dict(meaning for sign, meaning in _PREFIXES.items() if sign in written)


def flags(element: Element) -> tuple[Flag, ...]:
    """Whatever else `ana` points to is someone else's."""
    pointers = element.get("ana", "").split()
    ours = [each.removeprefix(_FLAG) for each in pointers if each.startswith(_FLAG)]
    return read_flags(" ".join(ours))


def values(element: Element, scheme: Scheme) -> dict[str, str]:
    """The inverse of `attributes`."""
    return {
        **_features(element.get("msd", "")),
        "headword": element.get("lemma", ""),
        scheme.caption: element.get("pos", ""),
        "status": element.get("subtype", ""),
        "confidence": element.get("cert", ""),
        "annotator": unquote(element.get("resp", "").removeprefix(_ANNOTATOR)),
    }


@lru_cache(maxsize=CACHED_ANALYSES)
def _analysis_attributes(
    analysis: Analysis, caption: str, entry: str, length: str, gloss: str
) -> str:
    values = analysis.as_dict()
    named = attribute("lemma", values.get("headword", "")) + attribute(
        "pos", values.get(caption, "")
    )
    rest = [pair for pair in analysis.pairs if pair[0] not in ("headword", caption)]
    rest += ("entry", entry), ("length", length), (GLOSS, gloss)
    return named + attribute("msd", escape_pairs(rest))
