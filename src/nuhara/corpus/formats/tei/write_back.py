"""Putting analyses, and the user's changes to the text, into the TEI document that it came from.

Each word that still has its place is wrapped where it stands. Between two such words the source is
changed only if the text now differs there, and then by as few characters as will do.
"""

import re
import secrets
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias

from lxml import etree

from nuhara.corpus.document import Document, Word
from nuhara.corpus.formats.export_losses import NOT_IN_XML
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tei import markup
from nuhara.corpus.formats.tei.running_text import BLANKS, LINE, SPACE, Run, RunningText
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.morph.scheme import Scheme


class _Edit(NamedTuple):
    start: int
    end: int
    """The running text from `start` to here gives way to `markup`."""
    markup: str


class _Placed(NamedTuple):
    word: Word
    opens: str | None
    """The label of the sentence that it begins."""


_Gap: TypeAlias = list[str | _Placed]
"""What now stands between two words that have their places: text, and words that have none."""


def write_back(document: Document, root: Element, scheme: Scheme, *, with_prologue: bool) -> str:
    text = next(root.iterchildren("{*}text"))
    inserter = _MarkupInserter(RunningText(text, has_syriac_words(scheme)), scheme, text.prefix)
    inserter.plan(document)
    # Markup is far quicker to make as text, so each run is left a token to be replaced by it.
    token = secrets.token_hex(8)
    contents = []
    for run, content in inserter.rewritten():
        setattr(run.element, "tail" if run.is_tail else "text", token)
        contents.append(content)
    _remove_earlier_analyses(text)
    whole = root.getroottree() if with_prologue else root
    stretches = etree.tostring(whole, encoding="unicode").split(token)
    return "".join(part for pair in zip(stretches, [*contents, ""], strict=True) for part in pair)


def _remove_earlier_analyses(text: Element) -> None:
    for element in list(text.iter("{*}w", "{*}note", "{*}milestone")):
        if markup.is_ours(element) and element.get("unit") != "reference":
            if local_name(element) == "note":
                element.text = None
            element.tag = "earlier-analysis"
    etree.strip_tags(text, "earlier-analysis")


class _MarkupInserter:
    def __init__(self, running: RunningText, scheme: Scheme, prefix: str | None) -> None:
        self._running, self._text, self._scheme = running, running.text, scheme
        self._prefix = f"{prefix}:" if prefix else ""
        # What can stand between elements, and so is neither changed nor a place for a word.
        self._blanks = SPACE + LINE if running.exact else BLANKS
        self._unit = re.compile(f"[{self._blanks}]+|.", re.DOTALL)
        self._starts = [run.start for run in running.runs]
        self._edits: defaultdict[int, list[_Edit]] = defaultdict(list)

    def plan(self, document: Document) -> None:
        reached = 0
        gap: _Gap = [document.before]
        for sentence in document.sentences:
            for position, word in enumerate(sentence.words):
                placed = _Placed(word, None if position else sentence.label)
                start, _, end = word.place.partition("-")
                # The halves of a split word may share a place, which the first one takes.
                if word.place and reached <= int(start) < int(end) <= len(self._text):
                    self._plan_gap(reached, int(start), gap)
                    reached, gap = int(end), [word.after]
                    self._plan_word(int(start), reached, placed)
                else:
                    gap += [placed, word.after]
        self._plan_gap(reached, len(self._text), gap)

    def rewritten(self) -> Iterator[tuple[Run, str]]:
        """Each run that changes, in order, with the markup that takes its place."""
        at = 0
        for number, run in enumerate(self._running.runs):
            if number not in self._edits and at <= run.start:
                continue
            content = (run.element.tail if run.is_tail else run.element.text) or ""
            parts = [markup.text(content[: run.skipped])]
            at = max(at, run.start)
            for start, end, inserted in self._edits.get(number, ()):
                kept = self._text[at:start]
                parts += (kept if kept == " " else markup.text(kept), inserted)
                at = max(at, end)
            parts.append(markup.text(content[run.skipped + min(at, run.end) - run.start :]))
            yield run, "".join(parts)

    def _plan_word(self, start: int, end: int, placed: _Placed) -> None:
        first, last = self._run_at(start), self._run_at(end - 1)
        runs, form = self._running.runs, placed.word.form
        if first == last or form != self._running.readable(self._text[start:end]):
            self._edits[first].append(_Edit(start, end, self._whole(placed)))
        elif _container(runs[first]) is _container(runs[last]):
            self._edits[first].append(_Edit(start, start, self._opening(placed)))
            self._edits[last].append(_Edit(end, end, self._closing(placed.word)))
        else:
            # It straddles other markup, which a single element could not do.
            w = f"{self._prefix}w"
            for number in range(first, last + 1):
                left, right = max(start, runs[number].start), min(end, runs[number].end)
                part = f' part="{"I" if number == first else "F" if number == last else "M"}"'
                tag = (
                    self._opening(placed, part) if number == first else f"<{w} {markup.TYPE}{part}>"
                )
                closing = self._closing(placed.word) if number == last else f"</{w}>"
                content = markup.text(self._text[left:right])
                self._edits[number].append(_Edit(left, right, tag + content + closing))

    def _plan_gap(self, start: int, end: int, gap: _Gap) -> None:
        old = self._text[start:end]
        if gap == [old] or gap == [self._running.readable(old)]:
            return
        new = [unit for each in gap for unit in self._units(each)]
        # Blanks around the whole text belong to the markup.
        if start == 0:
            start += len(old) - len(old.lstrip(self._blanks))
            new = new[1:] if new and self._is_blank(new[0]) else new
        if end == len(self._text):
            end = max(start, end - (len(old) - len(old.rstrip(self._blanks))))
            new = new[:-1] if new and self._is_blank(new[-1]) else new
        matches = list(self._unit.finditer(self._text, start, end))
        offsets = [*(match.start() for match in matches), end]
        was = [self._running.readable(match[0]) for match in matches]
        now = [unit if isinstance(unit, str) else "\0" for unit in new]
        for change, i1, i2, j1, j2 in SequenceMatcher(None, was, now).get_opcodes():
            if change != "equal":
                self._plan_change(offsets[i1], offsets[i2], new[j1:j2])

    def _plan_change(self, start: int, end: int, units: Sequence[str | _Placed]) -> None:
        inserted = "".join(
            markup.text(unit) if isinstance(unit, str) else self._whole(unit) for unit in units
        )
        beside = start - 1 if self._is_blank(self._text[start : start + 1]) else start
        self._edits[self._run_at(beside)].append(_Edit(start, end, inserted))

    def _units(self, item: str | _Placed) -> Sequence[str | _Placed]:
        """Characters, except that a run of blanks or a word is one unit."""
        if not isinstance(item, str):
            return [item]
        units = self._unit.findall(NOT_IN_XML.sub(" ", item))
        return [("\n" if "\n" in unit else " ") if self._is_blank(unit) else unit for unit in units]

    def _is_blank(self, unit: str | _Placed) -> bool:
        return isinstance(unit, str) and not unit.strip(self._blanks)

    def _run_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def _whole(self, placed: _Placed) -> str:
        return self._opening(placed) + markup.text(placed.word.form) + self._closing(placed.word)

    def _opening(self, placed: _Placed, part: str = "") -> str:
        tag = f"<{self._prefix}w {markup.attributes(placed.word, self._scheme)}{part}>"
        if placed.opens is None:
            return tag
        return markup.milestone("sentence", placed.opens, self._prefix) + tag

    def _closing(self, word: Word) -> str:
        return f"</{self._prefix}w>" + markup.notes(word, self._prefix)


def _container(run: Run) -> Element | None:
    return run.element.getparent() if run.is_tail else run.element
