"""Finding the word for each note, variant and translation, which may stand far from it."""

import re
from collections.abc import Iterator
from functools import cached_property

from nuhara.corpus.formats.safe_xml import XML, Element, local_name
from nuhara.corpus.formats.tei import apparatus
from nuhara.corpus.formats.tei.apparatus import plain
from nuhara.corpus.formats.tei.divisions import OTHER_EDITION, TRANSLATION
from nuhara.corpus.formats.tei.edition import Edition, Remark
from nuhara.corpus.formats.tei.running_text import FOREIGN
from nuhara.corpus.import_counts import kept, was_read

_BLOCKS = ("{*}p", "{*}ab", "{*}l", "{*}s")
_LINE = re.compile(r"(?:^|line |:)(\w+)(?:,|$)")
_UNALIGNED = (
    "The translation does not say which sentences its parts belong to. "
    "Each part is shown with the first sentence that it covers."
)


class LinkedNotes:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self.remarks = list(edition.remarks)
        self.translations: list[Remark] = []
        self.notices: list[str] = []
        translations = [each for each in edition.notes if edition.beside.get(each) == TRANSLATION]
        for element in edition.notes:
            if local_name(element) == "note":
                self._read_note(element)
            elif local_name(element) in ("l", "p", "ab", "s"):
                self._read_parallel(element)
            elif edition.beside.get(element) not in (TRANSLATION, OTHER_EDITION):
                self._read_apparatus(element)
        self._read_translations(translations)
        self.remarks.sort(key=lambda each: each[:2])
        self.translations.sort(key=lambda each: each.at)

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {key: each for each in self._edition.starts if (key := each.get(f"{XML}id"))}

    @cached_property
    def _pointers(self) -> dict[str, int]:
        """Where the text points to each note."""
        return {
            each.get("target", "").removeprefix("#"): at
            for each, at in self._edition.starts.items()
            if local_name(each) in ("ptr", "ref")
        }

    @cached_property
    def _lines(self) -> dict[str, int]:
        """Where each line begins, alone and with its division."""
        lines: dict[str, int] = {}
        for at, ref in self._edition.refs:
            for line in _LINE.findall(ref)[-1:]:
                lines.setdefault(line, at)
                lines.setdefault(f"{re.split('[,:]', ref)[0]}.{line}", at)
        return lines

    def _target(self, element: Element, *attributes: str) -> Element | None:
        pointers = (pointer for name in attributes for pointer in element.get(name, "").split())
        found = (self._by_id.get(each.removeprefix("#")) for each in pointers)
        return next((each for each in found if each is not None), None)

    def _read_note(self, note: Element) -> None:
        if not (text := plain(note)):
            return
        starts, key = self._edition.starts, note.get(f"{XML}id", "")
        if (target := self._target(note, "target", "corresp")) is not None:
            remark = Remark(starts[target], bool(len(target) or target.text), text)
        elif key and key in self._pointers:
            remark = Remark(self._pointers[key], False, text)
        elif note in starts:
            remark = Remark(starts[note], _opens_block(note), text)
        else:
            return
        if note.get("type") == "translation":
            self._edition.counts[TRANSLATION] += 1
            self.translations.append(remark)
        else:
            self._edition.counts[was_read("editor's note")] += 1
            self.remarks.append(remark)

    def _read_apparatus(self, element: Element) -> None:
        for app in element.iter("{*}app"):
            if (target := self._target(app, "from", "corresp")) is not None:
                at = self._edition.starts[target]
            elif line := re.match(r"[\w.]+", app.get("loc", "").replace(":", ".")):
                at = self._lines.get(line[0], self._lines.get(line[0].rpartition(".")[2], -1))
            else:
                at = -1
            variants = apparatus.variants(app)
            if at < 0:
                self._edition.counts[kept("variant with no place", "variants with no place")] += 1
                continue
            self._edition.counts[was_read("variant reading")] += len(variants)
            said = [*variants, *apparatus.remarks_in(app)]
            self.remarks += [Remark(at, True, each) for each in said if each]
        for note in element.iter("{*}note"):
            if next(note.iterancestors("{*}app"), None) is None:
                self._read_note(note)

    def _read_parallel(self, block: Element) -> None:
        if (target := self._target(block, "corresp")) is None:
            self._edition.counts[FOREIGN] += 1
        else:
            self._edition.counts[TRANSLATION] += 1
            self._translate(self._edition.starts[target], block)

    def _read_translations(self, divisions: list[Element]) -> None:
        """Those in the first one's language. Each translates what stands beside or before it."""
        languages = [each.get(f"{XML}lang", "") for each in divisions]
        reached, counts = 0, self._edition.counts
        for division, language in zip(divisions, languages, strict=True):
            blocks = [each for each in _blocks(division) if plain(each)]
            if language != languages[0] or not blocks:
                counts[TRANSLATION] -= 1
                counts[kept("further translation")] += bool(blocks)
                continue
            end = self._edition.starts[division]
            own = [each for each in self._text_blocks if reached <= self._start(each) < end]
            self._align(blocks, own or self._text_blocks)
            reached = end

    def _align(self, blocks: list[Element], own: list[Element]) -> None:
        """By links, or else by numbers, or else by order if there are as many of each."""
        numbered: dict[tuple[str, ...], int] = {}
        for each in own:
            numbers = _numbers(each)
            for depth in range(1, len(numbers) + 1):
                numbered.setdefault(numbers[:depth], self._start(each))
        at, is_aligned = self._start(own[0]) if own else 0, True
        for place, block in enumerate(blocks):
            if (target := self._target(block, "corresp")) is not None:
                at = self._start(target)
            elif len(blocks) == len(own):
                at = self._start(own[place])
            elif _numbers(block) in numbered:
                at = numbered[_numbers(block)]
            else:
                is_aligned = False
            self._translate(at, block)
        if not is_aligned and _UNALIGNED not in self.notices:
            self.notices.append(_UNALIGNED)

    @cached_property
    def _text_blocks(self) -> list[Element]:
        """The innermost blocks that were read."""
        names = {name.removeprefix("{*}") for name in _BLOCKS}
        return [
            each
            for each in self._edition.starts
            if local_name(each) in names and each not in self._edition.passed_over
            if next(each.iterdescendants(*_BLOCKS), None) is None and plain(each, with_notes=False)
        ]

    def _start(self, element: Element) -> int:
        return self._edition.starts[element]

    def _translate(self, at: int, block: Element) -> None:
        self.translations.append(Remark(at, True, plain(block, with_notes=False)))


def _blocks(division: Element) -> Iterator[Element]:
    """The innermost, or else the division itself."""
    in_notes = {each for note in division.iter("{*}note") for each in note.iter(*_BLOCKS)}
    outside_notes = [each for each in division.iter(*_BLOCKS) if each not in in_notes]
    holders = {holder for each in outside_notes for holder in each.iterancestors()}
    yield from [each for each in outside_notes if each not in holders] or [division]


def _numbers(block: Element) -> tuple[str, ...]:
    holders = [block, *block.iterancestors()]
    parts = (each for each in holders if each.get("type") not in ("edition", "translation"))
    return tuple(reversed([number for each in parts if (number := each.get("n"))]))


def _opens_block(note: Element) -> bool:
    holder = note.getparent()
    is_first = holder is not None and holder[0] is note and not (holder.text or "").strip()
    return is_first and bool((note.tail or "").strip() or note.getnext() is not None)
