"""A TEI document's running text as one string, with the way back from it to the elements."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from nuhara.corpus.formats.safe_xml import XML, Element, local_name
from nuhara.corpus.formats.tei.markup import TRANSLATION, is_ours
from nuhara.morph.script import has_syriac

# Breaks that the markup implies. XML cannot hold these characters, so no text is taken for them.
SPACE, LINE = "\x01", "\x02"
BLANKS = " \t\r\n" + SPACE + LINE
_BLANK_RUN = re.compile(f"[{BLANKS}]+")


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_DIVISIONS = _names("div div1 div2 div3 div4 div5 div6 div7 lg")
_BLOCKS = _DIVISIONS | _names(
    "text group front body back p ab head s list item label table row sp speaker stage trailer "
    "opener closer argument epigraph byline dateline salute signed titlePage titlePart"
)
_BREAKS = _names("pb lb cb gb milestone")
_SEPARATE = _names("w cell space caesura")
_INLINE = _names(
    "hi ref ptr foreign seg anchor persName placeName orgName name rs title term date num q quote "
    "said cit emph unclear supplied damage add ins subst choice app rdgGrp lem rdg corr sic reg "
    "orig abbr expan ex am g c m pc gap surplus bibl author editor idno"
)
_EDITORIAL = _names(
    "note listBibl biblStruct del fw figure figDesc desc witDetail wit listApp listWit index "
    "interp interpGrp spanGrp certainty teiHeader"
)
_MOST_UNITS = 4
"""How many kinds of milestone a reference names."""
_PREFERRED = {"choice": ("corr", "reg", "abbr"), "app": ("lem",)}


class Run(NamedTuple):
    """Characters that stand together in the document: an element's text, or its tail."""

    start: int
    end: int
    element: Element
    is_tail: bool
    skipped: int = 0
    """How many blanks at its start are left out of the running text."""


class Boundary(NamedTuple):
    at: int
    label: str = ""
    whole: bool = False
    """The sentence that begins here goes on past any stop."""


@dataclass(slots=True)
class MarkedWord:
    """A word that an export has marked."""

    start: int
    end: int
    element: Element
    notes: list[str] = field(default_factory=list)
    translation: str = ""


class RunningText:
    def __init__(self, text: Element, syriac: bool) -> None:
        self.runs: list[Run] = []
        self.refs: list[tuple[int, str]] = []
        self.boundaries: list[Boundary] = []
        self.marked: list[MarkedWord] = []
        self.left_out: Counter[str] = Counter()
        self.unknown: Counter[str] = Counter()
        self.exact = is_ours(text)
        """The document was written from a text that was not TEI, and its blanks all count."""
        self._syriac = syriac
        self._parts: list[str] = []
        self._length = 0
        self._joining = self._in_verse = self._after_note = False
        self._numbers: list[str] = []
        self._line = self._page = ""
        self._milestones: dict[str, str] = {}
        self._marked_sentences: list[Boundary] = []
        self._visit(text)
        self.text = "".join(self._parts)
        self._parts.clear()
        self.boundaries = self._marked_sentences or self.boundaries

    def readable(self, part: str) -> str:
        """A stretch of the running text as a reader would see it."""
        return part.replace(SPACE, "").replace(LINE, "") if self.exact else _collapsed(part)

    def _visit(self, element: Element) -> None:
        name = local_name(element)
        if not name:
            return
        if name in ("w", "note", "milestone") and is_ours(element):
            self._visit_marked(element, name)
        elif name in _EDITORIAL or self._is_foreign(element, name):
            self.left_out[name] += 1
            self._after_note = self._after_note or name == "note"
        elif name in _BREAKS:
            self._visit_break(element, name)
        elif name in _BLOCKS or name == "l":
            self._visit_block(element, name)
        elif name in _SEPARATE:
            self._imply(SPACE)
            self._visit_content(element)
            self._imply(SPACE)
        elif name in _PREFERRED:
            self._visit_alternatives(element, name)
        else:
            if name not in _INLINE:
                self.unknown[name] += 1
            self._visit_content(element)

    def _visit_content(self, element: Element) -> None:
        self._add(element, element.text, is_tail=False)
        for child in element:
            self._visit(child)
            self._add(child, child.tail, is_tail=True)

    def _is_foreign(self, element: Element, name: str) -> bool:
        """An editor's heading or citation, or a passage in another language."""
        if not self._syriac:
            return name == "bibl" or (name == "head" and element.get("type") == "editorial")
        if name not in _BLOCKS and name != "bibl":
            return False
        doubtful = name in ("head", "bibl") or not element.get(f"{XML}lang", "syr").startswith("sy")
        return doubtful and not has_syriac(str(element.xpath("string()")))

    def _visit_block(self, element: Element, name: str) -> None:
        number = element.get("n", "")
        is_verse = not self._in_verse and element.get("type") == "verse" and name != "lg"
        # A division of that type is as often poetry as one verse.
        is_verse = is_verse and (name not in _DIVISIONS or bool(number))
        is_level = bool(number) and name in _DIVISIONS and not is_verse
        outer_line = self._line
        if is_level:
            self._numbers.append(number)
        elif number:
            self._line = number
        self._imply(LINE)
        if is_verse:
            self._in_verse = True
            self.boundaries.append(Boundary(self._length, self._position() if number else "", True))
        elif name != "l":
            self._end_sentence()
        if number:
            self._note_ref()
        self._visit_content(element)
        self._imply(LINE)
        self._in_verse = self._in_verse and not is_verse
        if name != "l" or is_verse:
            self._end_sentence()
        if number:
            self._line = outer_line
            if is_level:
                self._numbers.pop()
            self._note_ref()

    def _visit_break(self, element: Element, name: str) -> None:
        if element.get("break") == "no":
            self._join()
        else:
            self._imply(LINE if name == "lb" else SPACE)
        if number := element.get("n"):
            if name == "pb":
                self._page = number
            else:
                unit = {"lb": "line", "cb": "column"}.get(name) or element.get("unit", name)
                if unit in self._milestones or len(self._milestones) < _MOST_UNITS:
                    self._milestones[unit] = number
            self._note_ref()

    def _visit_alternatives(self, element: Element, name: str) -> None:
        options = [child for child in element if local_name(child) not in ("", *_EDITORIAL)]
        options.sort(key=lambda child: local_name(child) not in _PREFERRED[name])
        self.left_out.update(map(local_name, options[1:]))
        if options and local_name(options[0]) == "rdgGrp":
            self._visit_alternatives(options[0], name)
        elif options:
            self._visit(options[0])

    def _visit_marked(self, element: Element, name: str) -> None:
        if name == "w":
            if self._after_note and element.get("part") not in ("M", "F"):
                self._imply(SPACE)
            start, self._after_note = self._length, False
            self._visit_content(element)
            if element.get("part") in ("M", "F") and self.marked:
                self.marked[-1].end = self._length
            elif self._length > start:
                self.marked.append(MarkedWord(start, self._length, element))
        elif name == "note":
            if self.marked and element.get("subtype") == TRANSLATION:
                self.marked[-1].translation = element.text or ""
            elif self.marked:
                self.marked[-1].notes.append(element.text or "")
        elif element.get("unit") == "sentence":
            self._marked_sentences.append(Boundary(self._length, element.get("n", ""), True))
        else:
            self.refs.append((self._length, element.get("n", "")))

    def _add(self, element: Element, content: str | None, *, is_tail: bool) -> None:
        if not content:
            return
        kept = content.lstrip(BLANKS) if self._joining else content
        if kept:
            # Editions put a note after a word, and often leave out the space that follows.
            if self._after_note and kept[0].isalpha():
                self._imply(SPACE)
            self._joining = self._after_note = False
            end = self._length + len(kept)
            self.runs.append(Run(self._length, end, element, is_tail, len(content) - len(kept)))
            self._parts.append(kept)
            self._length = end

    def _imply(self, blank: str) -> None:
        if not self._joining:
            self._parts.append(blank)
            self._length += 1

    def _join(self) -> None:
        """The word goes on, so the blanks around the break, and a hyphen before it, drop out."""
        while self._parts:
            last = self._parts.pop()
            kept = last.rstrip(BLANKS).removesuffix("-")
            self._length -= len(last) - len(kept)
            if kept:
                self._parts.append(kept)
                break
        while self.runs and self.runs[-1].start >= self._length:
            self.runs.pop()
        if self.runs:
            self.runs[-1] = self.runs[-1]._replace(end=self._length)
        # A word that goes on into the next block belongs to the sentence that it began in.
        while self.boundaries and self.boundaries[-1].at > self._length > 0:
            self.boundaries.pop()
        self._joining = True

    def _end_sentence(self) -> None:
        if not self._in_verse:
            self.boundaries.append(Boundary(self._length))

    def _position(self) -> str:
        division = ".".join(self._numbers)
        return f"{division}:{self._line}" if division and self._line else division or self._line

    def _note_ref(self) -> None:
        page = self._page and f"p. {self._page}"
        parts = [self._position(), page, *map(" ".join, self._milestones.items())]
        self.refs.append((self._length, ", ".join(filter(None, parts))))


@lru_cache(maxsize=1 << 12)
def _collapsed(part: str) -> str:
    return _BLANK_RUN.sub(lambda blanks: "\n" if LINE in blanks[0] else " ", part)
