"""The running text of an edition: what the editor restored, corrected, chose and remarked."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import NamedTuple
from unicodedata import combining

from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tei import apparatus
from nuhara.corpus.formats.tei.apparatus import plain
from nuhara.corpus.formats.tei.divisions import beside_the_text
from nuhara.corpus.formats.tei.markup import is_ours
from nuhara.corpus.formats.tei.references import siglum
from nuhara.corpus.formats.tei.running_text import BLANKS, LINE, SPACE, Run, RunningText, container
from nuhara.corpus.formats.tokeniser import HYPHENS
from nuhara.corpus.import_counts import GAPS, HYPHENATED, SIGNED, kept, was_read
from nuhara.morph.editorial_signs import BRACKETS, Sign, has_signs

_NESTING = (
    *(Sign.ERASED, Sign.SURPLUS, Sign.INSERTED, Sign.RESTORED),
    *(Sign.EMENDED, Sign.UNCLEAR, Sign.EXPANDED),
)
"""From the outside in."""
_BITS = {sign: 1 << number for number, sign in enumerate(_NESTING)}
_REJECTED = {"sic": "The source has", "orig": "The source has", "abbr": "Abbreviated as"}
_WORD_DIVIDERS = ("punct", "dot", "cross", "crux", "hedera", "divider", "separator")
_HYPHENATED = re.compile(rf"[\u0710-\u074a\u0300-\u036f][{HYPHENS}]\Z")
_LONGEST_COMPARED = 200
_LONGEST_ERASURE_SHOWN = 30


class Remark(NamedTuple):
    at: int
    on_next: bool
    """It is on the word that begins or goes on here, and not on the one before."""
    text: str


class Token(NamedTuple):
    """A word that another program has tagged."""

    start: int
    end: int
    element: Element


class Edition(RunningText):
    """Signs are kept beside the running text, and `form` and `between` put them in.

    Projects store offsets into this text too. To read it otherwise takes a new notation.
    """

    _HYPHENS = tuple(HYPHENS)

    def __init__(self, text: Element, syriac: bool) -> None:
        self.remarks: list[Remark] = []
        self.tokens: list[Token] = []
        self.notes: list[Element] = []
        """Notes and variants whose place is known only when all has been read."""
        self.beside = beside_the_text(text, syriac)
        self.differs = bool(self.beside)
        """Its offsets or its words may not be those of the plain `RunningText`."""
        self._signs: dict[Element, Sign] = {}
        self._letter_signs: list[tuple[int, Sign]] = []
        self._point_at = self._emended_at = -1
        """The offset of the latest point, or of the latest emended letter if that came later."""
        super().__init__(text, syriac)
        self.has_brackets = syriac and has_signs(self.text)
        self.differs = self.differs or self.has_brackets
        self._mask = self._marked_characters()

    @property
    def has_signs(self) -> bool:
        return bool(self._mask or self.points)

    def form(self, start: int, end: int) -> str:
        mask = self._mask[start:end]
        is_touched = self.points and any(at in self.points for at in range(start, end + 1))
        if not (any(mask) or is_touched) or start in self.emended:
            return super().form(start, end)
        parts: list[str] = []
        opened: list[Sign] = []
        for at in range(start, end + 1):
            if at in (start, end) or at in self.points or not combining(self.text[at]):
                bits = mask[at - start] if mask and at < end else 0
                wanted = [sign for sign in _NESTING if bits & _BITS[sign]]
                while opened != wanted[: len(opened)] or (opened and at in self.points):
                    parts.append(BRACKETS[opened.pop()][0][1])
                parts.append(self.points.get(at, ""))
                parts += [BRACKETS[sign][0][0] for sign in wanted[len(opened) :]]
                opened = wanted
            parts.append(self.text[at : min(at + 1, end)])
        return self.readable("".join(parts))

    def between(self, start: int, end: int) -> str:
        """What stands between two words."""
        rest = (self.points.get(at, "") + self.text[at] for at in range(start + 1, end))
        return self.readable(self.text[start : min(start + 1, end)] + "".join(rest))

    def _handlers(self) -> dict[str, Callable[[Element, str], None]]:
        signed = ("supplied", "corr", "ex", "unclear", "surplus", "secl", "add")
        return super()._handlers() | {
            **dict.fromkeys(signed, self._visit_signed),
            **dict.fromkeys(("expan", "subst"), self._visit_tight),
            **dict.fromkeys(("num", "sic"), self._visit_remarked),
            "restore": self._visit_content,
            "del": self._visit_deletion,
            "am": self._visit_abbreviation_mark,
            "gap": self._visit_gap,
            "g": self._visit_symbol,
            "space": self._visit_space,
            "app": self._visit_variants,
            "choice": self._visit_choice,
        }

    def _is_beside_text(self, element: Element, name: str) -> bool:
        return element in self.beside or super()._is_beside_text(element, name)

    def _pass_over(self, element: Element, name: str) -> None:
        if name == "note" or (element.get("corresp") and name in ("p", "ab", "s")):
            self.notes.append(element)
        elif element in self.beside or name == "listApp":
            self.counts[self.beside.get(element, kept("apparatus", "apparatuses"))] += 1
            self.notes.append(element)
        else:
            super()._pass_over(element, name)

    def _takes_as_translation(self, line: Element) -> bool:
        if not (line.get("corresp") and self._is_beside_text(line, "l")):
            return False
        self.differs = True
        self.passed_over.add(line)
        self.notes.append(line)
        return True

    def _goes_on_after(self, turn: Element) -> bool:
        """Also where the hyphen was typed, and the break does not say that the word goes on."""
        before = "".join(self._parts[-4:]).rstrip(BLANKS)[-2:]
        if turn.get("break") is None and _HYPHENATED.match(before):
            self.differs = True
            self.counts[HYPHENATED] += 1
            return True
        self.differs = self.differs or before.endswith(self._HYPHENS[1:])
        return super()._goes_on_after(turn)

    def _visit_signed(self, element: Element, name: str) -> None:
        if sign := apparatus.sign_of(element, name):
            self.differs, self._signs[element] = True, sign
            self.counts[SIGNED[sign]] += 1
        self._visit_content(element)

    def _visit_tight(self, element: Element, name: str) -> None:
        """The parts of one word, which an XML editor may have set on lines of their own."""
        self.differs = True

        def add(holder: Element, content: str | None, *, is_tail: bool) -> None:
            if content and (content.strip(BLANKS) or (name != "subst" and "\n" not in content)):
                self._add(holder, content, is_tail=is_tail)

        add(element, element.text, is_tail=False)
        for child in element:
            if name == "subst" and local_name(child) == "del":
                self.counts[SIGNED[Sign.ERASED]] += 1
                self._remark(f"A scribe corrected this from {plain(child)}", on_next=True)
            else:
                self._visit(child)
            add(child, child.tail, is_tail=True)

    def _visit_remarked(self, element: Element, name: str) -> None:
        value = element.get("value")
        if name == "sic":
            self._remark("The source has it so (sic).", on_next=True)
        elif value and any(map(str.isalpha, plain(element))):
            self._remark(f"The number {value}.", on_next=True)
        elif value:
            self._remark(f"The number {value} follows.")
        self._visit_content(element)

    def _visit_deletion(self, element: Element, name: str) -> None:
        """What was erased from a stone is still its text. What a scribe struck out is not."""
        if next(element.iterancestors("{*}restore"), None) is not None:
            self.differs = True
            self._remark("A scribe deleted this, and then let it stand.", on_next=True)
            self._visit_content(element)
            return
        if element.get("rend") == "erasure":
            self._visit_signed(element, name)
            return
        self.differs = True
        self.counts[SIGNED[Sign.ERASED]] += 1
        deleted = plain(element)
        if 0 < len(deleted) <= _LONGEST_ERASURE_SHOWN and " " not in deleted:
            self._point(element, deleted.join(BRACKETS[Sign.ERASED][0]))
        elif deleted:
            self._remark(f"A scribe deleted after this: {deleted}")

    def _visit_abbreviation_mark(self, element: Element, name: str) -> None:
        if next(element.iterancestors("{*}expan"), None) is None:
            self._visit_content(element)
        else:
            self._remark(f"Abbreviated with {plain(element) or 'a sign'}")

    def _visit_gap(self, element: Element, name: str) -> None:
        self.counts[GAPS] += 1
        if apparatus.is_in_word(element):
            self._point(element, apparatus.gap_sign(element))
            return
        self._remark(apparatus.gap_note(element))
        is_in_word = self._joining
        self._imply(SPACE)
        self._point(element, apparatus.LOST_LINES)
        self._imply(LINE if element.get("unit", "").startswith("line") else SPACE)
        if is_in_word:  # No word goes on across it.
            self._hold()
        if element.get("unit", "").startswith(("line", "page", "fol", "lea", "col")):
            self._end_sentence()

    def _visit_symbol(self, element: Element, name: str) -> None:
        if len(element) or (element.text or "").strip():
            self._visit_content(element)
            return
        self.counts[was_read("symbol")] += 1
        kind = element.get("type") or siglum(element.get("ref", "")) or "symbol"
        is_in_word = self._parts[-1][-1] not in BLANKS if self._parts else False
        is_in_word = is_in_word and (element.tail or "")[:1].isalpha()
        if is_in_word and not any(each in kind.lower() for each in _WORD_DIVIDERS):
            self._remark(f"The source has a special sign in this word: {kind}.")
            self._point(element, "[.]")
        else:
            self._stand_apart(element, f"(({kind}))")

    def _visit_space(self, element: Element, name: str) -> None:
        self.counts[was_read("blank space")] += 1
        self._stand_apart(element, "vacat")

    def _visit_word(self, element: Element, name: str) -> None:
        if is_ours(element):
            super()._visit_word(element, name)
            return
        self.differs = True
        join, part = element.get("join"), element.get("part")
        if join in ("left", "both") or part in ("M", "F"):
            self._join()
        else:
            self._imply(SPACE)
        start = self._length
        self._visit_tight(element, name)
        if any(element.get(key) for key in ("lemma", "pos", "msd")):
            self.tokens.append(Token(start, self._length, element))
        if join in ("right", "both") or part in ("I", "M"):
            self._join()
        else:
            self._imply(SPACE)

    def _visit_variants(self, element: Element, name: str) -> None:
        self.differs = True
        if element.get("from"):
            self.notes.append(element)
            return
        start, first = self._length, len(self._parts)
        if (lemma := apparatus.lemma_of(element)) is not None:
            self._visit_content(lemma)
        has_words = any(map(str.isalpha, "".join(self._parts[first:])))
        variants = apparatus.variants(element)
        self.counts[was_read("variant reading")] += len(variants)
        said = [*variants, *apparatus.remarks_in(element)]
        self.remarks += [Remark(start, has_words, each) for each in said if each]

    def _visit_choice(self, element: Element, name: str) -> None:
        self.differs = True
        options = apparatus.options_of(element)
        if not options:
            return
        chosen, start, first = options[0], self._length, len(self._parts)
        sign = {"corr": Sign.EMENDED, "expan": Sign.EXPANDED}.get(local_name(chosen))
        if is_ours(chosen):
            self._visit_emended(chosen, "".join(each.text or "" for each in options[1:]))
        elif sign is Sign.EMENDED and len(options) > 1:
            self._visit_content(chosen)
        else:
            self._visit(chosen)
        read = "".join(self._parts[first:])
        others = [(local_name(each), plain(each)) for each in options[1:]]
        is_marked = any(each in self._signs for each in chosen.iter())
        if sign and others and not (is_ours(chosen) or is_marked):
            self.counts[SIGNED[sign]] += 1
            self._letter_signs += [(start + at, sign) for at in _changed(others[0][1], read)]
        said = [f"{_REJECTED.get(kind, 'Or')} {text}" for kind, text in others if text]
        said += filter(None, apparatus.remarks_in(element))
        self.remarks += [Remark(start, any(map(str.isalpha, read)), each) for each in said]

    def _visit_emended(self, correction: Element, written: str) -> None:
        """A gap that touched the source's letters was part of the word that a user replaced."""
        if self._point_at == self._length and written[:1].isalpha():
            self.points.pop(self._length, None)
        self._visit_emendation(correction)
        ends_in_word = written[-1:].isalpha() or combining(written[-1:] or " ")
        self._point_at, self._emended_at = -1, self._length if ends_in_word else -1

    def _remark(self, text: str, *, on_next: bool = False) -> None:
        self.remarks.append(Remark(self._length, on_next, text))

    def _point(self, element: Element, sign: str) -> None:
        """It is part of a word that it touches. An empty run is a place to insert beside it."""
        self.differs, at = True, self._length
        parent, previous = element.getparent(), element.getprevious()
        if previous is not None and not previous.tail:
            self.runs.append(Run(at, at, previous, is_tail=True))
        elif previous is None and parent is not None and not parent.text:
            self.runs.append(Run(at, at, parent, is_tail=False))
        if len(self.runs) > 1 and self.runs[-1] == self.runs[-2]:
            self.runs.pop()
        self.run_before_point.setdefault(at, max(len(self.runs) - 1, 0))
        if not element.tail:
            self.runs.append(Run(at, at, element, is_tail=True))
        if at != self._emended_at:
            self.points[at], self._point_at = self.points.get(at, "") + sign, at
        self._hold()

    def _stand_apart(self, element: Element, sign: str) -> None:
        """Unless it stands where a word goes on in the next line."""
        self.differs, following = True, element.getnext()
        goes_on = following is not None and following.get("break") == "no"
        if not (self._joining or (goes_on and not (element.tail or "").strip())):
            self._imply(SPACE)
            self._point(element, sign)
            self._imply(SPACE)
            self._hold()

    def _marked_characters(self) -> bytearray:
        """For each character, the bits of the signs that cover it. Empty if there are none."""
        if not (self._signs or self._letter_signs):
            return bytearray()
        mask = bytearray(len(self.text))
        for run in self.runs:
            if (holder := container(run)) is not None:
                signs = {self._signs.get(each) for each in (holder, *holder.iterancestors())}
                bits = sum(_BITS[sign] for sign in signs if sign)
                mask[run.start : run.end] = bytes([bits]) * (run.end - run.start)
        for at, sign in self._letter_signs:
            if at < len(mask):
                mask[at] |= _BITS[sign]
        return mask


def _changed(written: str, read: str) -> list[int]:
    """The offsets of the letters that the editor reads and the source does not have."""
    offsets = [at for at, character in enumerate(read) if character.isalpha()]
    if max(len(written), len(read)) > _LONGEST_COMPARED:
        return offsets
    old, new = list(filter(str.isalpha, written)), [read[at] for at in offsets]
    changes = SequenceMatcher(None, old, new).get_opcodes()
    return [at for kind, _, _, low, high in changes if kind != "equal" for at in offsets[low:high]]
