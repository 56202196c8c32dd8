"""Queries for faults in a text's structure: word positions and sentence breaks."""

from typing import Any

from sqlalchemy import Connection, Select, exists, func, select

from nuhara.corpus.store.tables.text import sentences, texts, words

_PAST_ALL = (1 << 63) - 1


def shared_positions(text_id: int | None = None) -> Select[Any]:
    place = words.c["text_id", "position"]
    query = select(words.c.position).group_by(*place).having(func.count() > 1)
    return query if text_id is None else query.where(words.c.text_id == text_id)


def empty_sentences(text_id: int | None = None) -> Select[Any]:
    following = func.lead(sentences.c.position, 1, _PAST_ALL).over(
        partition_by=sentences.c.text_id, order_by=(sentences.c.position, sentences.c.id)
    )
    query = select(sentences, following.label("stop"))
    spans = (query if text_id is None else query.where(sentences.c.text_id == text_id)).subquery()
    inside = (words.c.position >= spans.c.position, words.c.position < spans.c.stop)
    return select(spans.c.id).where(~exists().where(words.c.text_id == spans.c.text_id, *inside))


def unopened_texts(text_id: int | None = None) -> Select[Any]:
    """The position of the first word, for each text where no sentence has begun by then."""
    own_words = words.c.text_id == texts.c.id
    first = select(func.min(words.c.position)).where(own_words).correlate(texts).scalar_subquery()
    begun = exists().where(sentences.c.text_id == texts.c.id, sentences.c.position <= first)
    query = select(first).select_from(texts).where(first.is_not(None), ~begun)
    return query if text_id is None else query.where(texts.c.id == text_id)


def is_faulty(db: Connection, text_id: int) -> bool:
    faults = (shared_positions, empty_sentences, unopened_texts)
    return any(db.scalar(each(text_id).limit(1)) is not None for each in faults)
