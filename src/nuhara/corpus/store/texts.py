"""Finding texts and sentences."""

from collections import defaultdict
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, func, select

from nuhara.corpus.records import SentenceHead, TextInfo
from nuhara.corpus.store.rows import upsert
from nuhara.corpus.store.tables.text import PRESENT, sentences, text_sizes, texts, words
from nuhara.morph.analyzer import WORDS_BEFORE
from nuhara.morph.mark_levels import Marking
from nuhara.morph.recurring_names import SAMPLE_WORDS, TextSample
from nuhara.morph.scheme import Scheme
from nuhara.morph.text_context import TextContext

_MARKING_SAMPLE = 1000

PRESENT_TEXT_IDS = select(texts.c.id).where(texts.c.state == PRESENT)
"""A removed text keeps its rows, for undo and merging. Queries across texts filter by this."""


def list_texts(db: Connection) -> list[TextInfo]:
    query = (
        select(texts.c.id, texts.c.title, texts.c.before, texts.c.weight, text_sizes.c.words)
        .join(text_sizes, text_sizes.c.text_id == texts.c.id)
        .where(texts.c.state == PRESENT)
        .order_by(texts.c.added_at, texts.c.id)
    )
    return [TextInfo(*row) for row in db.execute(query)]


def count_units(db: Connection, scheme: Scheme) -> dict[int, int]:
    """For each text, how many words or sentences there are to decide."""
    query = select(text_sizes)
    if scheme.target == "sentence":
        query = select(sentences.c.text_id, func.count()).group_by(sentences.c.text_id)
    return defaultdict(int, dict(db.execute(query).all()))


def recount_words(db: Connection, text_id: int) -> None:
    count = db.scalar(select(func.count()).where(words.c.text_id == text_id))
    upsert(db, text_sizes, [{"text_id": text_id, "words": count}])


def context_of(db: Connection, text_id: int) -> TextContext:
    """At the text's start."""
    query = select(words.c.form).where(words.c.text_id == text_id).order_by(words.c.position)
    forms = db.scalars(query.limit(SAMPLE_WORDS)).all()
    return TextContext(Marking.of(forms[:_MARKING_SAMPLE]), TextSample(forms))


def context_at(db: Connection, head: SentenceHead, start: TextContext) -> TextContext:
    """At a sentence of the text whose `start` that is."""
    query = (
        select(words.c.form)
        .where(words.c.text_id == head.text_id, words.c.position < head.position)
        .order_by(words.c.position.desc())
    )
    return replace(start, before=tuple(db.scalars(query.limit(WORDS_BEFORE)))[::-1])


def find_sentence(db: Connection, sentence_id: int) -> SentenceHead | None:
    return next(iter(_heads(db, sentences.c.id == sentence_id, limit=1)), None)


def sentence_of(db: Connection, word_id: int) -> SentenceHead | None:
    """None if the word or its text is gone."""
    query = select(words.c.text_id, words.c.position).where(
        words.c.id == word_id, words.c.text_id.in_(PRESENT_TEXT_IDS)
    )
    word = db.execute(query).first()
    if word is None:
        return None
    return next(iter(sentences_before(db, word.text_id, word.position + 1, 1)), None)


def sentences_after(
    db: Connection, text_id: int, position: int | None = None, limit: int | None = None
) -> list[SentenceHead]:
    """Those that begin after `position`, in order. With no position, from the first."""
    where = [] if position is None else [sentences.c.position > position]
    return _heads(db, sentences.c.text_id == text_id, *where, limit=limit)


def sentences_before(db: Connection, text_id: int, position: int, limit: int) -> list[SentenceHead]:
    """The last `limit` that begin before `position`, in order."""
    where = (sentences.c.text_id == text_id, sentences.c.position < position)
    return _heads(db, *where, limit=limit, backwards=True)[::-1]


def sentences_labelled(db: Connection, label: str) -> list[SentenceHead]:
    return _heads(db, sentences.c.label == label, sentences.c.text_id.in_(PRESENT_TEXT_IDS))


def _heads(
    db: Connection, *where: ColumnElement[bool], limit: int | None = None, backwards: bool = False
) -> list[SentenceHead]:
    order = sentences.c.position.desc() if backwards else sentences.c.position.asc()
    query = select(sentences).where(*where).order_by(order).limit(limit)
    return [SentenceHead(*row) for row in db.execute(query)]
