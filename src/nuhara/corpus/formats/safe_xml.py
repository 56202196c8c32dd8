"""Parsing XML that a stranger may have written: no entity is expanded and nothing is fetched."""

from pathlib import Path
from typing import TypeAlias

from lxml import etree

from nuhara.corpus.formats.limits import XML_BYTES
from nuhara.errors import NuharaError

Element: TypeAlias = etree._Element

XML = "{http://www.w3.org/XML/1998/namespace}"
_LIMITS = "elements nest at most 256 deep, and hold at most 10 MB of text between two tags"


def check_size(size: int, name: str) -> None:
    if size > XML_BYTES:
        raise NuharaError(
            f"{name} is larger than the limit of {XML_BYTES // 10**6:,} MB of XML. "
            "Divide it into several files."
        )


def parse(source: bytes, name: str) -> Element:
    if not source or source.isspace():
        raise NuharaError(f"{name} is empty. Save or export it again.")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, collect_ids=False
    )
    try:
        root = etree.fromstring(source.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = str(error.msg).split(", line ")[0]
        if "XML_PARSE_HUGE" in cause:
            raise NuharaError(
                f"{name}, line {error.lineno}: the XML exceeds a limit ({_LIMITS}). "
                "Divide the text into paragraphs, or nest its divisions less."
            ) from error
        if "entity" in cause.lower() and "entityref" not in cause.lower():
            raise _has_entities(f"{name}, line {error.lineno},") from error
        raise NuharaError(
            f"{name}, line {error.lineno}: the XML is broken or incomplete ({cause}). "
            "Correct that line in an XML editor, or get a complete copy of the file."
        ) from error
    definitions = root.getroottree().docinfo.internalDTD
    if definitions is not None and (
        any(True for _ in definitions.iterentities())  # type: ignore[union-attr]
        or next(root.iter(etree.Entity), None) is not None
    ):
        raise _has_entities(name)
    return root


def root_name(path: Path) -> str:
    """Without reading further. It is "" for a broken file, which `parse` can explain."""
    with path.open("rb") as file:
        try:
            for _, root in etree.iterparse(file, ("start",), resolve_entities=False, recover=True):
                return local_name(root)
        except etree.XMLSyntaxError:
            pass
    return ""


def _has_entities(place: str) -> NuharaError:
    return NuharaError(
        f"{place} defines or uses entities of its own, which are never expanded. "
        "Replace each &name; with its text, and remove any DOCTYPE."
    )


def local_name(element: Element) -> str:
    """The tag without its namespace, and "" for a comment or processing instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
