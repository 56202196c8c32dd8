"""USFM and its XML form, USX: the verses of a Bible as Paratext keeps them."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import cast
from xml.etree.ElementTree import Element

import usfmtc
from usfmtc.usfmparser import Grammar

from nuhara.corpus import import_counts as kinds
from nuhara.corpus.document import Document
from nuhara.corpus.formats import safe_xml
from nuhara.corpus.formats.limits import USFM_CHAPTER_CHARACTERS, check_bible_size
from nuhara.corpus.formats.text_files import open_text
from nuhara.corpus.formats.verses import ADDITION_CLOSES, ADDITION_OPENS, Books
from nuhara.corpus.import_counts import Kind, left_out
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme

_REMARKS = left_out("remark")
_BY_TAG = {"figure": kinds.PICTURES, "sidebar": _REMARKS, "periph": kinds.INTRODUCTIONS}
_BY_STYLE = {
    **dict.fromkeys(["rem", "sts", "lit"], _REMARKS),
    **dict.fromkeys(["rq", "fm", "efm"], kinds.CROSS_REFERENCES),
    "qa": kinds.HEADINGS,
}
_BY_CATEGORY = {
    **dict.fromkeys(["header", "title", "sectionpara"], kinds.HEADINGS),
    **dict.fromkeys(["footnote", "footnotechar"], kinds.FOOTNOTES),
    **dict.fromkeys(["crossreference", "crossreferencechar"], kinds.CROSS_REFERENCES),
    "introduction": kinds.INTRODUCTIONS,
}
_CHAPTER_START = re.compile(r"(?=\\(?:c|id)\s)")
# The library would take each of these for something else, and lose the words that follow.
_BAR_IN_TEXT = re.compile(r"(?<!\\)\|(?![^\\]{0,2000}+\\\+?[\w-]*\*)")
_NUMBERED = re.compile(r"\\([cv])[\s\u200e\u200f]*(\d[\d,\u200f-]*[a-z]?)[\u200e\u200f\u00a0]*")
_HARD_SPACE_AFTER_MARKER = re.compile(r"(\\\+?[a-z]+\d*)\u00a0")
_DIGIT = re.compile(r"\d")
_SYRIAC_RUN = re.compile("[\u0710-\u072f]+")


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    check_bible_size(path)
    with open_text(path) as file:
        text = file.read()
    if not text.lstrip().startswith("<"):
        return read_source(text.encode(), scheme, path.name, path.stem)
    walker = _Walker(Books(scheme, path.name, path.stem, "usfm"))
    walker.walk(cast(Element, safe_xml.parse(path.read_bytes(), path.name)))
    return walker.books.texts()


def read_source(source: bytes, scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    walker = _Walker(Books(scheme, name, title, "usfm"))
    text, line = source.decode(), 1
    grammar = Grammar()
    # The library's time grows with the square of what it is given.
    for chapter in _CHAPTER_START.split(text.replace("\ufeff", "")):
        if chapter.strip():
            try:
                walker.walk(_parse(chapter, grammar, f"{name}, from line {line}"))
            except RecursionError as error:
                raise _broken(f"{name}, from line {line}") from error
        line += chapter.count("\n")
    texts = list(walker.books.texts())
    if walker.unclosed_in:
        texts[0].notices.append(
            f"A note is not closed in {walker.unclosed_in}, so the rest of that verse was left out."
        )
    return iter(texts)


def _parse(chapter: str, grammar: Grammar, place: str) -> Element:
    if len(chapter) > USFM_CHAPTER_CHARACTERS:
        raise NuharaError(
            f"{place}: the chapter is longer than the limit of {USFM_CHAPTER_CHARACTERS:,} "
            "characters. Divide it with \\c."
        )
    mended = _HARD_SPACE_AFTER_MARKER.sub(r"\1 ", _BAR_IN_TEXT.sub("¦", chapter))
    mended = _NUMBERED.sub(r"\\\1 \2 ", mended)
    try:
        root: Element = usfmtc.USX.fromUsfm(io.StringIO(mended), grammar).xml
    except Exception as error:  # Broken markup makes the library fail in many ways.
        raise _broken(place) from error
    values = (value for each in root.iter() for value in _known_attributes(each))
    if _letters("".join([*root.itertext(), *values])) < _letters(chapter):
        raise _broken(place)
    return root


def _broken(place: str) -> NuharaError:
    return NuharaError(
        f"{place}: the USFM of this chapter is broken, or is nested too deeply. Check its "
        "backslashes and markers, for example in Paratext."
    )


def _known_attributes(element: Element) -> Iterator[str]:
    return (str(value) for key, value in element.items() if key not in ("_unknown_", "number"))


def _letters(text: str) -> int:
    return sum(map(len, _SYRIAC_RUN.findall(text)))


class _Walker:
    def __init__(self, books: Books) -> None:
        self.books = books
        self.unclosed_in = ""
        """The first verse in which a note runs on into the next."""
        self._chapter = self._verse = ""
        self._is_named = False
        self._skipping: Element | None = None

    def walk(self, element: Element) -> None:
        tag, style = element.tag, element.get("style", "")
        if not isinstance(tag, str):
            return
        if tag == "book":
            self.books.begin_book(element.get("code", ""))
            self._chapter, self._is_named = "", False
            return
        if tag in ("chapter", "verse"):
            self._number(element)
        elif self._skipping is None and (kind := _unread_kind(tag, style)):
            self._skip(element, kind)
        elif tag == "para" and style.startswith(("q", "li", "d")):
            self.books.end_line()
        elif tag in ("para", "cell", "optbreak"):
            self.books.add(" ")
        self._add(ADDITION_OPENS * (style == "add"))
        self._add(element.text, element)
        for child in element:
            self.walk(child)
            self._add(child.tail)
        self._add(ADDITION_CLOSES * (style == "add"))
        if self._skipping is element:
            self._skipping = None

    def _add(self, text: str | None, element: Element | None = None) -> None:
        if not text or self._skipping is not None:
            return
        tags = {} if element is None else dict(element.items())
        gloss = tags.get("gloss") or tags.get("x-gloss", "")
        self.books.add(text, tags.get("lemma") or tags.get("x-lemma", ""), gloss)
        self.books.counts[kinds.WORD_TAGS] += len(tags.keys() & {"strong", "x-morph", "srcloc"})

    def _number(self, element: Element) -> None:
        if not (number := element.get("number")):
            return
        number = _DIGIT.sub(lambda digit: str(int(digit[0])), number.replace("\u200f", ""))
        if self._skipping is not None and self._skipping.tag == "note":
            self.unclosed_in = self.unclosed_in or self._verse
        self._skipping = None
        if element.tag == "chapter":
            self._chapter = self._verse = number
        else:
            self._verse = f"{self._chapter}:{number}".lstrip(":")
        self.books.begin(self._verse, is_verse=element.tag == "verse")

    def _skip(self, element: Element, kind: Kind) -> None:
        self._skipping = element
        if (element.text or "").strip() or len(element):
            self.books.counts[kind] += element.get("style") != "ide"
        if element.get("style") in ("h", "toc1", "toc2", "mt", "mt1") and not self._is_named:
            self.books.name_book(element.text or "")
            self._is_named = True


def _unread_kind(tag: str, style: str) -> Kind | None:
    category = Grammar.marker_categories.get(style, "")
    return _BY_TAG.get(tag) or _BY_STYLE.get(style) or _BY_CATEGORY.get(category)
