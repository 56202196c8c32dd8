"""Word documents: the text of the body as it reads with tracked changes accepted."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from nuhara.corpus.document import Document
from nuhara.corpus.formats import plain_text, safe_xml
from nuhara.corpus.formats.chunks import whole_texts
from nuhara.corpus.formats.errors import reading
from nuhara.corpus.formats.limits import check_archive, damaged_archive
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.morph.scheme import Scheme

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
_LEFT_OUT = {
    "footnoteReference": "footnotes",
    "endnoteReference": "endnotes",
    "commentReference": "comments",
    "del": "tracked deletions",
    "moveFrom": "tracked deletions",
    "drawing": "pictures and text boxes",
    "pict": "pictures and text boxes",
    "sym": "symbols from special fonts",
    "rt": "glosses above the line",
}
_NOT_TEXT = {"pPr", "rPr", "Fallback"}
# Styles have these names in every language's Word, though their ids differ.
_HEADING = re.compile(r"heading \d|(sub)?title", re.IGNORECASE)
_APART = "\0"
"""Stands around a heading or a table's row, until it has become one blank line."""
_BREAK = re.compile(f"\\n*{_APART}[\\n{_APART}]*")


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    main, styles = _parts(path)
    body = _Body(styles)
    text = _BREAK.sub("\n\n", "".join(body.characters(main)).lstrip(_APART))
    [document] = whole_texts(plain_text.pieces([text], scheme, path.name, path.stem))
    document.source_format = "docx"
    if body.left_out:
        listed = ", ".join(f"{kind} ({count:,})" for kind, count in body.left_out.items())
        document.notices.append(f"These were left out: {listed}.")
    yield document


def _parts(path: Path) -> tuple[Element, list[Element]]:
    """The main part, and its styles."""
    with reading(path):
        check_archive(path)
        try:
            with zipfile.ZipFile(path) as archive:

                def parsed(name: str) -> Element:
                    safe_xml.check_size(archive.getinfo(name).file_size, path.name)
                    return safe_xml.parse(archive.read(name), path.name)

                [main] = [
                    each.get("Target", "").lstrip("/")
                    for each in parsed("_rels/.rels")
                    if each.get("Type", "").endswith("/officeDocument")
                ]
                styles = str(PurePosixPath(main).with_name("styles.xml"))
                return parsed(main), list(parsed(styles)) if styles in archive.namelist() else []
        except (KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise damaged_archive(path) from error


class _Body:
    def __init__(self, styles: list[Element]) -> None:
        self.left_out: Counter[str] = Counter()
        self._headings = {
            _attribute(style, "styleId")
            for style in styles
            if _HEADING.fullmatch(_attribute(style.find("{*}name"), "val"))
        }

    def characters(self, element: Element) -> Iterator[str]:
        for child in element:
            name = local_name(child)
            if name == "t":
                yield child.text or ""
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name in _LEFT_OUT:
                self.left_out[_LEFT_OUT[name]] += 1
            elif name == "r" and _is_hidden(child):
                self.left_out["hidden text"] += 1
            elif name not in _NOT_TEXT:
                apart = _APART * (name == "tr" or (name == "p" and self._is_heading(child)))
                yield apart
                yield from self.characters(child)
                yield "\n" * (name == "p") + apart

    def _is_heading(self, paragraph: Element) -> bool:
        return _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val") in self._headings


def _is_hidden(run: Element) -> bool:
    hidden = run.find("{*}rPr/{*}vanish")
    return hidden is not None and _attribute(hidden, "val") not in ("0", "false", "off")


def _attribute(element: Element | None, name: str) -> str:
    """In the element's own namespace, which differs between Word's two kinds of DOCX."""
    if element is None:
        return ""
    return element.get(str(element.tag).removesuffix(local_name(element)) + name, "")
