"""Questions about people's work: how far it is, what is left, and what was decided before."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, exists, func, select

from nuhara.corpus.document import UNANALYSABLE, Flag, Status
from nuhara.corpus.records import GOLD, SEDRA
from nuhara.corpus.store.analyses import decode_analysis
from nuhara.corpus.store.assigned_ranges import covers, own_ranges, within
from nuhara.corpus.store.precedence import IS_DECIDED, IS_SETTLED, is_done, makes_word_done
from nuhara.corpus.store.tables.annotation import analyses, annotations, suggestions
from nuhara.corpus.store.tables.editing import word_flags
from nuhara.corpus.store.tables.text import PRESENT, texts, words
from nuhara.corpus.store.texts import PRESENT_TEXT_IDS
from nuhara.morph.analysis import Analysis

# A form's latest decisions say enough, and keep the look-up as quick in a large project.
_LATEST_DECISIONS = 40

_PRECEDENTS = (
    select(words.c.form, analyses.c.content, annotations.c.word_id)
    .select_from(annotations)
    .join(analyses, analyses.c.id == annotations.c.analysis_id)
    .join(words, words.c.id == annotations.c.word_id)
    .where(
        annotations.c.spelling == bindparam("spelling"),
        annotations.c.author == bindparam("author"),
        IS_SETTLED,
        exists().where(texts.c.id == annotations.c.text_id, texts.c.state == PRESENT),
    )
    .order_by(annotations.c.made_at.desc())
    .limit(_LATEST_DECISIONS)
)


def list_authors(db: Connection) -> list[str]:
    query = select(annotations.c.author).where(annotations.c.text_id.in_(PRESENT_TEXT_IDS))
    return sorted(db.scalars(query.distinct()))


def decided_words(db: Connection, author: str | None = None) -> dict[int, int]:
    """For each text, how many words are done, by that author or by anyone."""
    query = (
        select(annotations.c.text_id, func.count(annotations.c.word_id.distinct()))
        .join_from(annotations, words, words.c.id == annotations.c.word_id)
        .where(makes_word_done(None if author is None else [author]))
        .group_by(annotations.c.text_id)
    )
    return {row[0]: row[1] for row in db.execute(query)}


def count_new_decisions(db: Connection, authors: Collection[str]) -> int:
    """Those authors' decisions, but for SEDRA's and those that only accept SEDRA's."""
    repeats = (annotations.c.model == SEDRA) & (annotations.c.status == Status.ACCEPTED.value)
    theirs = annotations.c.author.in_(set(authors) - {SEDRA})
    return db.scalar(select(func.count()).where(theirs, IS_DECIDED, ~repeats)) or 0


def texts_worked_on(db: Connection, authors: Collection[str] | None = None) -> list[int]:
    """Those in which these authors, or anyone, decided a word, the latest worked on first."""
    query = select(annotations.c.text_id).where(
        IS_DECIDED, annotations.c.text_id.in_(PRESENT_TEXT_IDS)
    )
    if authors is not None:
        query = query.where(annotations.c.author.in_(authors))
    order = func.max(annotations.c.made_at).desc(), annotations.c.text_id
    return list(db.scalars(query.group_by(annotations.c.text_id).order_by(*order)))


def precedents(
    db: Connection, author: str, spelling: str, hidden: Collection[int] = ()
) -> Counter[tuple[str, Analysis]]:
    """How often the gold, the author and SEDRA gave each form of that spelling each analysis.

    Colleagues' work is left out, so that suggestions never give away a blind second opinion.
    So is the gold of the `hidden` words, which may be questions put to the author.
    """
    found: dict[int, tuple[str, Analysis]] = {}
    for whose in dict.fromkeys((GOLD, author, SEDRA)):
        asked = {"spelling": spelling, "author": whose}
        for form, content, word_id in db.execute(_PRECEDENTS, asked):
            if whose == author or word_id not in hidden:
                found.setdefault(word_id, (form, decode_analysis(content)))
    return Counter(found.values())


def lens_authors(
    db: Connection, author: str, text_id: int, position: int | None = None
) -> tuple[str, ...]:
    """Whose analyses the author's lens shows. What is assigned to them is theirs to do afresh.

    Without a position, it holds for a text of which they have any part.
    """
    ranges = own_ranges(db, author, text_id)
    is_theirs = bool(ranges) if position is None else covers(ranges, position)
    return (author,) if is_theirs else (author, SEDRA)


def next_open_word(
    db: Connection,
    author: str,
    text_id: int,
    position: int | None = None,
    *,
    confidence_below: float | None = None,
    backwards: bool = False,
) -> int | None:
    """The nearest word past `position` that the author has not decided, or must review.

    If they were given ranges of the text, it is in one of those.
    """
    decided = is_done(lens_authors(db, author, text_id))
    unanalysable = exists().where(
        word_flags.c.word_id == words.c.id, word_flags.c.flag.in_(UNANALYSABLE)
    )
    query = select(words.c.id).where(words.c.text_id == text_id, ~decided, ~unanalysable)
    if ranges := own_ranges(db, author, text_id):
        query = query.where(within(words.c.position, ranges))
    if position is not None:
        query = query.where(
            words.c.position < position if backwards else words.c.position > position
        )
    if confidence_below is not None:
        query = query.join(suggestions, suggestions.c.word_id == words.c.id).where(
            suggestions.c.confidence < confidence_below
        )
    order = words.c.position.desc() if backwards else words.c.position.asc()
    found: int | None = db.scalar(query.order_by(order).limit(1))
    return found


def flagged_words(db: Connection, *flags: Flag) -> list[int]:
    return list(db.scalars(select(word_flags.c.word_id).where(word_flags.c.flag.in_(flags))))
