"""Putting analyses, and the user's changes to the text, into the TEI document that it came from.

Each word that still has its place is wrapped where it stands. Between two such words the source is
changed only if the text now differs there, and then by as few characters as will do. What the
source had is kept in `<sic>`, unless only the division of the words has changed.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias

from lxml import etree

from nuhara.corpus.document import Document, Word
from nuhara.corpus.formats.export_losses import NOT_IN_XML
from nuhara.corpus.formats.open_brackets import source_form, source_place
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tei import markup
from nuhara.corpus.formats.tei.edition import Edition
from nuhara.corpus.formats.tei.running_text import (
    BLANKS,
    EDITION_PLACE,
    LINE,
    SPACE,
    Run,
    RunningText,
    container,
    span_of,
)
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


def write_back(document: Document, root: Element, scheme: Scheme, token: str) -> list[str]:
    """Leaves the token in place of each run that changes, and returns the markup for each."""
    text = next(root.iterchildren("{*}text"))
    inserter = _MarkupInserter(_as_it_was_read(text, document, scheme), scheme, text.prefix)
    inserter.plan(document)
    contents = []
    for run, content in inserter.rewritten():
        setattr(run.element, "tail" if run.is_tail else "text", token)
        contents.append(content)
    _remove_earlier_analyses(text)
    return contents


def _as_it_was_read(text: Element, document: Document, scheme: Scheme) -> RunningText:
    """The running text to which the words' places refer."""
    syriac = has_syriac_words(scheme)
    if markup.is_read_as_edition(text):
        edition = Edition(text, syriac)
        if not edition.differs or any(EDITION_PLACE in word.place for word in document.words()):
            return edition
    return RunningText(text, syriac)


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
        self._word_end = -1
        self._points = sorted(running.points)
        self._subtype = markup.EDITION if isinstance(running, Edition) else ""
        self._edits: defaultdict[int, list[_Edit]] = defaultdict(list)

    def plan(self, document: Document) -> None:
        start = end = 0
        last: _Placed | None = None
        gap: _Gap = [document.before]
        for sentence in document.sentences:
            for position, word in enumerate(sentence.words):
                placed = _Placed(word, None if position else sentence.label)
                span = span_of(word) if source_place(word) else (0, 0)
                # The halves of a split word may share a place, which the first one takes.
                if end <= span[0] < span[1] <= len(self._text):
                    self._plan_stretch(last, start, end, gap, span[0])
                    (start, end), last, gap = span, placed, [word.after]
                else:
                    gap += [placed, word.after]
        self._plan_stretch(last, start, end, gap, len(self._text))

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
                at = end if end > at else at
            parts.append(markup.text(content[run.skipped + min(at, run.end) - run.start :]))
            yield run, "".join(parts)

    def _plan_stretch(
        self, placed: _Placed | None, start: int, end: int, gap: _Gap, limit: int
    ) -> None:
        """A word that has its place, if any, and all that follows it up to the next."""
        self._word_end = end if placed else -1
        form = source_form(placed.word) if placed else ""
        is_same = not placed or form == self._running.form(start, end)
        if self._points:
            gap = self._without_points(gap, end, limit)
        old = self._text[end:limit]
        is_gap_same = gap == [old] or gap == [self._running.readable(old)]
        emends = not (is_same and is_gap_same) and self._is_emended(form, gap, start, limit)
        if placed and is_same:
            self._plan_word(start, end, placed)
        elif placed:
            self._replace(start, end, self._whole(placed), self._run_at(start), emends=emends)
        if not is_gap_same:
            self._plan_gap(end, limit, gap, emends=emends)

    def _without_points(self, gap: _Gap, start: int, end: int) -> _Gap:
        """The signs for gaps and symbols are the markup's, and not the text's."""
        gap = list(gap)
        for at in self._points[bisect_right(self._points, start) : bisect_left(self._points, end)]:
            sign = self._running.points[at]
            for number, item in enumerate(gap):
                if isinstance(item, str) and sign in item:
                    gap[number] = item.replace(sign, "", 1)
                    break
        return gap

    def _is_emended(self, form: str, gap: _Gap, start: int, end: int) -> bool:
        """And not merely divided otherwise, within one stretch of plain text."""
        new = form + "".join(each if isinstance(each, str) else each.word.form for each in gap)
        old, blanks = self._text[start:end], str.maketrans("", "", BLANKS)
        last = start + len(old.rstrip(BLANKS))
        return (
            new.translate(blanks) != old.translate(blanks)
            or self._run_at(start) != self._run_at(last - 1)
            or self._running.form(start, last) != self._running.readable(self._text[start:last])
        )

    def _plan_word(self, start: int, end: int, placed: _Placed) -> None:
        runs, first = self._running.runs, self._run_at(start)
        last = first if end <= runs[first].end else self._run_at(end - 1)
        if first == last:
            whole = self._opening(placed) + markup.text(self._text[start:end])
            self._edits[first].append(_Edit(start, end, whole + self._closing(placed.word)))
        elif container(runs[first]) is container(runs[last]):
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
                if content := markup.text(self._text[left:right]):
                    self._edits[number].append(_Edit(left, right, tag + content + closing))

    def _plan_gap(self, start: int, end: int, gap: _Gap, *, emends: bool) -> None:
        old = self._text[start:end]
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
                self._plan_change(offsets[i1], offsets[i2], new[j1:j2], emends=emends)

    def _plan_change(
        self, start: int, end: int, units: Sequence[str | _Placed], *, emends: bool
    ) -> None:
        inserted = "".join(
            markup.text(unit) if isinstance(unit, str) else self._whole(unit) for unit in units
        )
        beside = self._run_at(start - 1 if self._is_blank(self._text[start : start + 1]) else start)
        if start == end and start in self._running.points:
            # Nothing may come between a word and a gap that touches it.
            follows_word = start == self._word_end
            beside = self._run_at(start) if follows_word else self._running.run_before_point[start]
        emends = emends and not self._is_blank(self._text[start:end] + inserted)
        self._replace(start, end, inserted, beside, emends=emends)

    def _replace(self, start: int, end: int, inserted: str, beside: int, *, emends: bool) -> None:
        """An emendation keeps the source's text in each run, and the first has the correction."""
        if not emends:
            self._edits[beside].append(_Edit(start, end, inserted))
            return
        runs = self._running.runs
        parts = [
            (number, left, right)
            for number in range(self._run_at(start), self._run_at(end - 1) + 1)
            for left, right in [(max(start, runs[number].start), min(end, runs[number].end))]
            if not self._is_blank(self._text[left:right])
        ]
        for number, left, right in parts or [(beside, start, end)]:
            holder = container(runs[number])
            is_earlier = holder is not None and any(
                local_name(each) == "corr" and markup.is_ours(each)
                for each in (holder, *holder.iterancestors())
            )
            written = self._text[left:right].replace(SPACE, "").replace(LINE, "")
            edit = inserted if is_earlier else markup.emendation(written, inserted, self._prefix)
            self._edits[number].append(_Edit(left, right, edit))
            inserted = ""

    def _units(self, item: str | _Placed) -> Sequence[str | _Placed]:
        """Characters, except that a run of blanks or a word is one unit."""
        if not isinstance(item, str):
            return [item]
        units = self._unit.findall(NOT_IN_XML.sub(" ", item))
        return [("\n" if "\n" in unit else " ") if self._is_blank(unit) else unit for unit in units]

    def _is_blank(self, unit: str | _Placed) -> bool:
        return isinstance(unit, str) and not unit.strip(self._blanks)

    def _run_at(self, offset: int) -> int:
        return (bisect_right(self._starts, offset) or 1) - 1

    def _whole(self, placed: _Placed) -> str:
        return self._opening(placed) + markup.text(placed.word.form) + self._closing(placed.word)

    def _opening(self, placed: _Placed, part: str = "") -> str:
        tag = f"<{self._prefix}w {markup.attributes(placed.word, self._scheme)}{part}>"
        if placed.opens is None:
            return tag
        subtype, self._subtype = self._subtype, ""
        return markup.milestone("sentence", placed.opens, self._prefix, subtype) + tag

    def _closing(self, word: Word) -> str:
        # Any other source has its apparatus in its own markup.
        notes = markup.notes(word, self._prefix, with_apparatus=self._running.exact)
        return f"</{self._prefix}w>{notes}"
