"""What assigned ranges are called, how large they are, and how much of them is done."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from nuhara.corpus.citation import position_of
from nuhara.corpus.ranges import Assignment, Range
from nuhara.corpus.store.assigned_ranges import within
from nuhara.corpus.store.precedence import IS_SETTLED
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import sentences_before
from nuhara.morph.scheme import Scheme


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
    """Such as "3:1 to 7:20", or "sentences 4 to 19" where the words have no references."""
    if part.is_whole:
        return "the whole text"
    query = select(words.c.ref, words.c.position).where(
        words.c.text_id == text_id, within(words.c.position, [part])
    )
    orders = (words.c.position.asc(), words.c.position.desc())
    ends = [row for order in orders for row in db.execute(query.order_by(order).limit(1))]
    if not ends:
        return "a deleted passage"
    first, last = (position_of(each.ref) for each in ends)
    if first and last and first != last:
        return f"{first} to {last}"
    first, last = (sentences_before(db, text_id, each.position + 1, 1)[0].label for each in ends)
    if not (first.isdecimal() and last.isdecimal()):
        return first if first == last else f"{first} to {last}"
    return f"sentence {first}" if first == last else f"sentences {first} to {last}"


def summarise_ranges(db: Connection, given: Assignment) -> str:
    longest = max(given.ranges, key=lambda each: each.stop - each.start)
    others = len(given.ranges) - 1
    return describe_range(db, given.text_id, longest) + f" and {others} more" * (others > 0)
