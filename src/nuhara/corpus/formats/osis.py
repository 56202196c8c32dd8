"""OSIS: the verses of a Bible as CrossWire and others publish them."""

from collections.abc import Iterator
from pathlib import Path

from nuhara.corpus import import_counts as kinds
from nuhara.corpus.document import Document, Metadata
from nuhara.corpus.formats import safe_xml
from nuhara.corpus.formats.errors import reading
from nuhara.corpus.formats.limits import check_bible_size
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.verses import ADDITION_CLOSES, ADDITION_OPENS, Books, is_proclitic
from nuhara.corpus.import_counts import Kind, left_out
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import has_syriac

_VARIANTS = left_out("variant reading")
_UNREAD = {
    "note": kinds.FOOTNOTES,
    "title": kinds.HEADINGS,
    "speaker": kinds.HEADINGS,
    "figure": kinds.PICTURES,
    "rdg": _VARIANTS,
}
_UNREAD_TYPES = {
    **dict.fromkeys(["introduction", "front", "preface", "titlePage"], kinds.INTRODUCTIONS),
    "crossReference": kinds.CROSS_REFERENCES,
}
_LINES, _BLOCKS = ("l", "lb", "lg", "item"), ("p", "div", "cell", "title")


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    check_bible_size(path)
    with reading(path):
        source = path.read_bytes()
    return read_source(source, scheme, path.name, path.stem)


def read_source(source: bytes, scheme: Scheme, name: str, title: str) -> Iterator[Document]:
    walker = _Walker(Books(scheme, name, title, "osis"))
    root = safe_xml.parse(source, name)
    walker.walk(root)
    metadata = _metadata(root.find(".//{*}header/{*}work"))
    for text in walker.books.texts():
        text.metadata = metadata
        yield text


def _metadata(work: Element | None) -> Metadata:
    """The header's first work is the text itself."""
    if work is None:
        return Metadata()
    values = (work.findtext(f"{{*}}{name}", "") for name in ("creator", "date", "source", "rights"))
    return Metadata(*(" ".join(value.split()) for value in values))


class _Walker:
    def __init__(self, books: Books) -> None:
        self.books = books
        self._book = self._chapter = ""
        self._has_verse_ended = False

    def walk(self, element: Element) -> None:
        tag = local_name(element)
        if tag in ("", "header"):
            return
        if kind := _unread_kind(tag, element):
            self.books.counts[kind] += 1
            self.books.add(" " * (tag in _BLOCKS))
            return
        if tag == "w":
            self._add_word(element)
            return
        if tag == "osisText":
            self._book = ""
        elif tag in ("chapter", "verse") and not element.get("eID"):
            self._begin(element, is_verse=tag == "verse")
        is_added = tag == "transChange" and element.get("type", "added") == "added"
        self._separate(tag)
        self._add(ADDITION_OPENS * is_added)
        self._add_contents(element)
        self._add(ADDITION_CLOSES * is_added)
        self._separate(tag)
        # An empty verse with no id of its end is a milestone too.
        if tag == "verse" and (element.get("eID") or element.text or len(element)):
            self._has_verse_ended = True

    def _add(self, text: str, lemma: str = "", gloss: str = "") -> None:
        """Words outside the verses, such as a colophon's, are cited by their chapter."""
        if self._has_verse_ended and any(map(str.isalpha, text)):
            self._has_verse_ended = False
            self.books.begin(self._chapter, is_verse=False)
        self.books.add(text, lemma, gloss)

    def _separate(self, tag: str) -> None:
        if tag in _LINES:
            self.books.end_line()
        elif tag in _BLOCKS:
            self.books.add(" ")

    def _add_contents(self, element: Element) -> None:
        self._add(element.text or "")
        for child in element:
            self.walk(child)
            self._add(child.tail or "")

    def _begin(self, element: Element, *, is_verse: bool) -> None:
        """An id is such as Matt.5.3. Verses that were joined list theirs."""
        ids = (element.get("osisID") or element.get("sID") or "").split() or [""]
        book, *numbers = ids[0].rpartition(":")[2].split(".")
        if book and book != self._book:
            self._book = book
            self.books.begin_book(book)
        ref = ":".join(numbers) or ":".join(
            filter(None, [self._chapter * is_verse, element.get("n")])
        )
        self._chapter = ref.rpartition(":")[0] if is_verse else ref
        self._has_verse_ended = False
        last = f"-{ids[-1].rpartition('.')[2]}" if len(ids) > 1 else ""
        self.books.begin(ref + last, is_verse=is_verse)

    def _add_word(self, word: Element) -> None:
        lemmas = [each.rpartition(":")[2] for each in word.get("lemma", "").split()]
        stems = [each for each in lemmas if has_syriac(each)] or lemmas
        lemma = max(stems, key=len, default="")
        text = _text_of(word, self.books)
        self._add(text, lemma, word.get("gloss", "").removeprefix("en:"))
        self.books.counts[kinds.WORD_TAGS] += bool(word.get("morph") or word.get("POS"))
        following = word.getnext()
        touches = not word.tail and following is not None and local_name(following) == "w"
        if touches and not is_proclitic(text):
            self.books.add(" ")


def _text_of(element: Element, books: Books) -> str:
    parts = [element.text or ""]
    for child in element:
        if kind := _unread_kind(local_name(child), child):
            books.counts[kind] += 1
        elif local_name(child):
            parts.append(_text_of(child, books))
        parts.append(child.tail or "")
    return "".join(parts)


def _unread_kind(tag: str, element: Element) -> Kind | None:
    if not tag or (element.get("canonical") == "true" and tag != "note"):
        return None
    kind = element.get("type", "")
    if kind == "x-variant" and element.get("subType", "x-1") != "x-1":
        return _VARIANTS
    # A division's milestones, which come in pairs, hold nothing.
    by_type = None if element.get("sID") or element.get("eID") else _UNREAD_TYPES.get(kind)
    return by_type or _UNREAD.get(tag)
