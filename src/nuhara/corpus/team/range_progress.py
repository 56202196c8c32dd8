"""What assigned ranges are called, how large they are, and how much of them is done."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from nuhara.corpus.citation import position_of
from nuhara.corpus.ranges import Assignment, Range
from nuhara.corpus.store.assigned_ranges import within
from nuhara.corpus.store.precedence import IS_SETTLED
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import sentences_before
from nuhara.messages import counted
from nuhara.morph.scheme import Scheme

_WORD = (
    select(words.c.ref, words.c.position).where(words.c.text_id == bindparam("text_id")).limit(1)
)
_BEFORE = _WORD.where(words.c.position < bindparam("position")).order_by(words.c.position.desc())
_FROM = _WORD.where(words.c.position >= bindparam("position")).order_by(words.c.position)


def count_in_ranges(db: Connection, scheme: Scheme, text_id: int, ranges: Sequence[Range]) -> int:
    """How many words or sentences there are to decide."""
    table = sentences if scheme.target == "sentence" else words
    query = select(func.count()).where(table.c.text_id == text_id)
    return db.scalar(query.where(within(table.c.position, ranges))) or 0


def count_decided(db: Connection, person: str, text_id: int, part: Range) -> int:
    query = select(func.count()).join_from(words, annotations, annotations.c.word_id == words.c.id)
    inside = (words.c.text_id == text_id, within(words.c.position, [part]))
    return db.scalar(query.where(*inside, annotations.c.author == person, IS_SETTLED)) or 0


def describe_range(db: Connection, text_id: int, part: Range) -> str:
    """Such as "3:1 to 7:20", or "sentences 4 to 19" where references cannot say it."""
    if part.is_whole:
        return "the whole text"
    (before, first), (last, after) = (_words_around(db, text_id, end) for end in part[:2])
    if not (first and last and first.position <= last.position):
        return "a deleted passage"
    ends = [position_of(each.ref) for each in (first, last)]
    beyond = [position_of(each.ref) if each else None for each in (before, after)]
    is_exact = all(end and end != other for end, other in zip(ends, beyond, strict=True))
    if is_exact or (ends[0] != ends[1] and all(":" in each for each in ends)):
        kind = "section"
    else:
        heads = (sentences_before(db, text_id, each.position + 1, 1)[0] for each in (first, last))
        kind, ends = "sentence", [head.label for head in heads]
    ends = list(dict.fromkeys(ends))
    name = f"{kind}{'s' * (len(ends) > 1)} " if all(map(str.isdecimal, ends)) else ""
    return name + " to ".join(ends)


def _words_around(db: Connection, text_id: int, position: int) -> list[Any]:
    """The last before the position and the first from it on. Either may be None."""
    asked = {"text_id": text_id, "position": position}
    return [db.execute(query, asked).first() for query in (_BEFORE, _FROM)]


def summarise_ranges(db: Connection, scheme: Scheme, given: Assignment) -> tuple[int, str]:
    """Their size together, and the longest's name with the number of others."""
    sizes = {each: count_in_ranges(db, scheme, given.text_id, [each]) for each in given.ranges}
    name, others = (
        describe_range(db, given.text_id, max(sizes, key=sizes.__getitem__)),
        len(sizes) - 1,
    )
    return sum(sizes.values()), name + f" and {counted(others, 'other passage')}" * (others > 0)
