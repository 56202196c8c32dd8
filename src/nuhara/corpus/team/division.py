"""Dividing passages among people in equal shares, with some sentences given to two of them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from nuhara.corpus.ranges import TEXT_END, TEXT_START
from nuhara.corpus.store.tables.text import text_sizes, words
from nuhara.corpus.store.texts import sentences_after, sentences_before
from nuhara.errors import NuharaError

_WORDS_A_REPEAT = 150
"""Enough to read with understanding, and few enough to sample all through a share."""
_MOST_REPEATS = 24
"""In one share. Beyond that they grow longer."""


class Passage(NamedTuple):
    """Whole sentences of a text, from one position up to another."""

    text_id: int
    start: int = TEXT_START
    stop: int = TEXT_END


class _Cut(NamedTuple):
    word: int
    """How many words of all the passages come before it."""
    passage: int
    position: int


def divide(
    db: Connection, passages: Sequence[Passage], people: Sequence[str], overlap: float
) -> Iterator[tuple[str, Passage]]:
    """Each gets one run of the passages. Colleagues take turns to repeat `overlap` of it."""
    if overlap and len(people) < 2:
        raise NuharaError(
            "One person cannot do a passage twice, so nothing was assigned. Choose more people, or "
            "set the share done twice to 0%."
        )
    line = _Line(db, passages)
    cuts = [line.cut(line.size * at / len(people)) for at in range(len(people) + 1)]
    if any(start.word == stop.word for start, stop in pairwise(cuts)):
        raise NuharaError(
            f"There are too few sentences for {len(people)} equal shares, so nothing was assigned. "
            "Choose more text or fewer people, or have everyone do all of it."
        )
    for at, (start, stop) in enumerate(pairwise(cuts)):
        yield from ((people[at], each) for each in line.between(start, stop))
        colleagues = [*people[at + 1 :], *people[:at]]
        for turn, repeat in enumerate(_repeats(line, start, stop, overlap, len(colleagues))):
            yield from (
                (colleagues[turn % len(colleagues)], each) for each in line.between(*repeat)
            )


def _repeats(
    line: "_Line", start: _Cut, stop: _Cut, overlap: float, colleagues: int
) -> Iterator[tuple[_Cut, _Cut]]:
    if not overlap:
        return
    size = stop.word - start.word
    number = max(min(round(size * overlap / _WORDS_A_REPEAT), _MOST_REPEATS), 1)
    if number > colleagues:
        number -= number % colleagues
    done, last = 0, start
    for turn in range(number):
        # What rounding to sentences took from one repeat goes to the next.
        wanted = size * overlap * (turn + 1) / number - done
        first = max(line.cut(start.word + size * (turn + (1 - overlap) / 2) / number), last)
        if first >= stop:
            first = last
        last = min(line.cut(first.word + max(wanted, 0)), stop)
        if last.word == first.word and not done:
            last = line.cut(first.word + 1, upwards=True)
        done += last.word - first.word
        yield first, last


class _Line:
    """The passages' words, end to end."""

    def __init__(self, db: Connection, passages: Sequence[Passage]) -> None:
        self._db, self._passages = db, passages
        whole = {row.text_id: row.words for row in db.execute(select(text_sizes))}
        sizes = (
            whole[each.text_id] if each == Passage(each.text_id) else self._count(*each)
            for each in passages
        )
        self._starts = [0, *accumulate(sizes)]
        self.size = self._starts[-1]

    def cut(self, word: float, *, upwards: bool = False) -> _Cut:
        """At the start of a sentence: the nearest, or the nearest that is not before that word."""
        if word >= self.size:
            return self._start_of(len(self._passages))
        at = bisect_right(self._starts, word) - 1
        db, (text_id, start, stop) = self._db, self._passages[at]
        query = select(words.c.position).where(
            words.c.text_id == text_id, words.c.position >= start
        )
        offset = int(word) - self._starts[at]
        position = db.execute(query.order_by("position").offset(offset).limit(1)).scalar_one()
        opening = sentences_before(db, text_id, position + 1, 1)[0].position
        before = _Cut(int(word) - self._count(text_id, opening, position), at, opening)
        if before.word <= self._starts[at]:
            before = self._start_of(at)
        after = self._start_of(at + 1)
        for head in sentences_after(db, text_id, position, 1):
            if head.position < stop:
                size = self._count(text_id, position, head.position)
                after = _Cut(int(word) + size, at, head.position)
        if upwards:
            return before if before.word >= word else after
        return before if word - before.word <= after.word - word else after

    def between(self, first: _Cut, last: _Cut) -> Iterator[Passage]:
        for at, each in enumerate(self._passages[first.passage : last.passage + 1], first.passage):
            start = first.position if at == first.passage else each.start
            stop = last.position if at == last.passage else each.stop
            if start < stop:
                yield Passage(each.text_id, start, stop)

    def _start_of(self, at: int) -> _Cut:
        position = self._passages[at].start if at < len(self._passages) else TEXT_END
        return _Cut(self._starts[at], at, position)

    def _count(self, text_id: int, start: int, stop: int) -> int:
        inside = (words.c.text_id == text_id, words.c.position.between(start, stop - 1))
        return self._db.scalar(select(func.count()).where(*inside)) or 0
