"""A TEI document's running text as one string, with the way back from it to the elements.

Projects store offsets into this string, so it must never change for a given document. `Edition`
reads more of the markup, and its offsets are stored in a notation of their own.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from nuhara.corpus.document import Word
from nuhara.corpus.formats.open_brackets import source_place
from nuhara.corpus.formats.safe_xml import XML, Element, local_name
from nuhara.corpus.formats.tei.markup import APPARATUS, TRANSLATION, is_ours
from nuhara.corpus.formats.tei.references import References, is_refrain
from nuhara.corpus.import_counts import Kind, kept
from nuhara.morph.script import has_syriac

# Breaks that the markup implies. XML cannot hold these characters, so no text is taken for them.
SPACE, LINE = "\x01", "\x02"
BLANKS = " \t\r\n" + SPACE + LINE
PLAIN_PLACE, EDITION_PLACE = "-", ":"
"""Between the two offsets of a word's `place`."""
_BLANK_RUN = re.compile(f"[{BLANKS}]+")


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_DIVISIONS = _names("div div1 div2 div3 div4 div5 div6 div7 lg")
_BLOCKS = _DIVISIONS | _names(
    "text group front body back p ab head s list item label table row sp speaker stage trailer "
    "opener closer argument epigraph byline dateline salute signed titlePage titlePart"
)
_BREAKS = _names("pb lb cb gb")
_SEPARATE = _names("cell space caesura")
_INLINE = _names(
    "hi ref ptr foreign seg anchor persName placeName orgName name rs title term date num q quote "
    "said cit emph unclear supplied damage add ins subst choice app rdgGrp lem rdg corr sic reg "
    "orig abbr expan ex am g c m pc gap surplus author editor idno handShift lacunaStart "
    "lacunaEnd witStart witEnd roleName forename surname addName geogName measure mentioned "
    "soCalled origDate phr cl"
)
_EDITORIAL = _names(
    "listBibl biblStruct del fw figure figDesc desc witDetail wit listApp listWit index "
    "interp interpGrp spanGrp certainty teiHeader"
)
_NOT_ANNOTATED = {
    "head": kept("heading"),
    "note": kept("editor's note"),
    "del": kept("deletion by a scribe", "deletions by a scribe"),
    "fw": kept("page header or catchword", "page headers or catchwords"),
    **dict.fromkeys(("bibl", "biblStruct", "listBibl"), kept("citation")),
    **dict.fromkeys(("figure", "figDesc", "desc"), kept("figure or description", "figures")),
    **dict.fromkeys(("rdg", "rdgGrp", "sic", "orig", "expan"), kept("other reading")),
}
FOREIGN = kept("passage in another language", "passages in other languages")
_OTHER = kept("piece of editorial markup", "pieces of editorial markup")
_PREFERRED = {"choice": ("corr", "reg", "abbr"), "app": ("lem",)}


@dataclass(slots=True)
class Run:
    """Characters that stand together in the document: an element's text, or its tail."""

    start: int
    end: int
    element: Element
    is_tail: bool
    skipped: int = 0
    """How many blanks at its start are left out of the running text."""


@dataclass(slots=True)
class Boundary:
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
    apparatus: tuple[str, ...] = ()


def span_of(word: Word) -> tuple[int, int]:
    start, _, end = source_place(word).replace(EDITION_PLACE, PLAIN_PLACE).partition(PLAIN_PLACE)
    return int(start), int(end)


def container(run: Run) -> Element | None:
    return run.element.getparent() if run.is_tail else run.element


class RunningText:
    _HYPHENS: tuple[str, ...] = ("-",)

    def __init__(self, text: Element, syriac: bool) -> None:
        self.runs: list[Run] = []
        self.refs: list[tuple[int, str]] = []
        self.boundaries: list[Boundary] = []
        self.marked: list[MarkedWord] = []
        self.emended: set[int] = set()
        """Where each word begins that a user typed in place of the source's."""
        self.points: dict[int, str] = {}
        """Signs that stand between two characters, such as a gap's."""
        self.run_before_point: dict[int, int] = {}
        self.starts: dict[Element, int] = {}
        self.passed_over: set[Element] = set()
        self.counts: Counter[Kind] = Counter()
        self.unknown: Counter[str] = Counter()
        self.exact = is_ours(text)
        """The document was written from a text that was not TEI, and its blanks all count."""
        self._syriac = syriac
        self._parts: list[str] = []
        self._length = self._held = 0
        self._joining = self._in_verse = self._after_note = False
        self._references = References()
        self._marked_sentences: list[Boundary] = []
        self._by_name = self._handlers()
        self._visit(text)
        self.text = "".join(self._parts)
        self._parts.clear()
        self._by_name.clear()  # It would keep the whole document in a cycle.
        self.boundaries = self._marked_sentences or self.boundaries

    def readable(self, part: str) -> str:
        """A stretch of the running text as a reader would see it."""
        return part.replace(SPACE, "").replace(LINE, "") if self.exact else _collapsed(part)

    def form(self, start: int, end: int) -> str:
        return self.readable(self.text[start:end])

    def _handlers(self) -> dict[str, Callable[[Element, str], None]]:
        return {
            **dict.fromkeys(_INLINE, self._visit_content),
            **dict.fromkeys(_BLOCKS, self._visit_block),
            **dict.fromkeys(_BREAKS, self._visit_break),
            **dict.fromkeys(_SEPARATE, self._visit_separate),
            **dict.fromkeys(_PREFERRED, self._visit_alternatives),
            **dict.fromkeys(_EDITORIAL, self._pass_over),
            "": lambda comment, name: None,
            "bibl": self._visit_citation,
            "l": self._visit_line,
            "milestone": self._visit_milestone,
            "note": self._visit_note,
            "w": self._visit_word,
        }

    def _visit(self, element: Element) -> None:
        name = local_name(element)
        self.starts[element] = self._length
        self._by_name.get(name, self._visit_unknown)(element, name)

    def _visit_content(self, element: Element, name: str = "") -> None:
        self._add(element, element.text, is_tail=False)
        for child in element:
            # As in `_visit`. Without that call, the deepest nesting fits on the stack.
            name = local_name(child)
            self.starts[child] = self._length
            self._by_name.get(name, self._visit_unknown)(child, name)
            self._add(child, child.tail, is_tail=True)

    def _visit_unknown(self, element: Element, name: str) -> None:
        self.unknown[name] += 1
        self._visit_content(element)

    def _visit_separate(self, element: Element, name: str) -> None:
        self._imply(SPACE)
        self._visit_content(element)
        self._imply(SPACE)

    def _visit_citation(self, element: Element, name: str) -> None:
        if self._syriac and has_syriac(str(element.xpath("string()"))):
            self._visit_content(element)
        else:
            self._pass_over(element, name)

    def _pass_over(self, element: Element, name: str) -> None:
        self.counts[_NOT_ANNOTATED.get(name, FOREIGN if name in _BLOCKS else _OTHER)] += 1

    def _is_beside_text(self, element: Element, name: str) -> bool:
        """An editor's heading, or a passage in another language."""
        if not self._syriac:
            return name == "head" and element.get("type") == "editorial"
        doubtful = name == "head" or not element.get(f"{XML}lang", "syr").startswith("sy")
        return doubtful and not has_syriac(str(element.xpath("string()")))

    def _takes_as_translation(self, line: Element) -> bool:
        return False

    def _visit_line(self, element: Element, name: str) -> None:
        """By far the commonest element, so that it is spared the tests for a block."""
        given = element.keys()
        if "corresp" in given and self._takes_as_translation(element):
            return
        if "type" in given:
            self._visit_block(element, name)
            return
        references = self._references
        outer, number = references.line, references.number_of(element)
        self._imply(LINE)
        if number:
            references.line = number
            self._note_ref()
        self._visit_content(element)
        self._imply(LINE)
        if number:
            references.line = outer
            self._note_ref()

    def _visit_block(self, element: Element, name: str) -> None:
        if name != "l" and self._is_beside_text(element, name):
            self.passed_over.add(element)
            self._pass_over(element, name)
            return
        references, kind = self._references, element.get("type")
        number = references.number_of(element)
        is_verse = kind == "verse" and not self._in_verse and name != "lg"
        # A division of that type is as often poetry as one verse.
        is_verse = is_verse and (name not in _DIVISIONS or bool(number))
        outer = references.line, references.in_refrain
        is_level = False
        if name in _DIVISIONS and not is_verse:
            references.count_verse(element)
            if is_level := bool(number := references.level(element, number)):
                references.levels.append(number)
        elif number:
            references.line = number
        changes = bool(number)
        if kind and is_refrain(element):
            references.in_refrain = changes = True
        self._imply(LINE)
        if is_verse:
            self._in_verse = True
            label = references.position() if number else ""
            self.boundaries.append(Boundary(self._length, label, True))
        elif name != "l":
            self._end_sentence()
        if changes:
            self._note_ref()
        self._visit_content(element)
        self._imply(LINE)
        self._in_verse = self._in_verse and not is_verse
        if name != "l" or is_verse:
            self._end_sentence()
        if changes:
            references.line, references.in_refrain = outer
            if is_level:
                references.levels.pop()
            self._note_ref()

    def _visit_break(self, element: Element, name: str) -> None:
        if self._goes_on_after(element):
            self._join()
        else:
            self._imply(LINE if name == "lb" else SPACE)
        if self._references.turn(element, name):
            self._note_ref()

    def _goes_on_after(self, turn: Element) -> bool:
        return turn.get("break") == "no"

    def _visit_milestone(self, element: Element, name: str) -> None:
        if not is_ours(element):
            self._visit_break(element, name)
        elif element.get("unit") == "sentence":
            self._marked_sentences.append(Boundary(self._length, element.get("n", ""), True))
        else:
            self.refs.append((self._length, element.get("n", "")))

    def _visit_alternatives(self, element: Element, name: str) -> None:
        options = [child for child in element if local_name(child) not in ("", "note", *_EDITORIAL)]
        options.sort(key=lambda child: local_name(child) not in _PREFERRED[name])
        for other in options[1:]:
            self._pass_over(other, local_name(other))
        if options and local_name(options[0]) == "rdgGrp":
            self._visit_alternatives(options[0], name)
        elif options and is_ours(options[0]):
            self._visit_emendation(options[0])
        elif options:
            self._visit(options[0])

    def _visit_emendation(self, correction: Element) -> None:
        """It may be empty, and a break beside it must still not join the words around it."""
        first = len(self.marked)
        self._visit_content(correction)
        self.emended.update(each.start for each in self.marked[first:])
        self._hold()

    def _visit_word(self, element: Element, name: str) -> None:
        if not is_ours(element):
            self._visit_separate(element, name)
            return
        if self._after_note and element.get("part") not in ("M", "F"):
            self._imply(SPACE)
        start, self._after_note = self._length, False
        self._visit_content(element)
        if element.get("part") in ("M", "F") and self.marked:
            self.marked[-1].end = self._length
        elif self._length > start:
            self.marked.append(MarkedWord(start, self._length, element))

    def _visit_note(self, element: Element, name: str) -> None:
        if not is_ours(element):
            self._after_note = True
            self._pass_over(element, name)
        elif self.marked and element.get("subtype") == TRANSLATION:
            self.marked[-1].translation = element.text or ""
        elif self.marked and element.get("subtype") == APPARATUS:
            self.marked[-1].apparatus += (element.text or "",)
        elif self.marked:
            self.marked[-1].notes.append(element.text or "")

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
        while self._length > self._held:
            last = self._parts.pop()
            kept = last.rstrip(BLANKS)
            kept = kept[:-1] if kept.endswith(self._HYPHENS) else kept
            self._length -= len(last) - len(kept)
            if kept:
                self._parts.append(kept)
                break
        while self.runs and self.runs[-1].end > self.runs[-1].start >= self._length:
            self.runs.pop()
        if self.runs:
            self.runs[-1].end = self._length
        # A word that goes on into the next block belongs to the sentence that it began in.
        while self.boundaries and self.boundaries[-1].at > self._length > 0:
            self.boundaries.pop()
        self._joining = True

    def _hold(self) -> None:
        """No break joins what follows to anything before this place."""
        self._held, self._joining = self._length, False

    def _end_sentence(self) -> None:
        if not self._in_verse:
            self.boundaries.append(Boundary(self._length))

    def _note_ref(self) -> None:
        self.refs.append((self._length, self._references.current()))


@lru_cache(maxsize=1 << 12)
def _collapsed(part: str) -> str:
    return _BLANK_RUN.sub(lambda blanks: "\n" if LINE in blanks[0] else " ", part)
