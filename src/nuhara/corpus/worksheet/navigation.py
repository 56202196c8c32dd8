"""Finding the sentence or the word to go to next."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, select

from nuhara.corpus.records import SentenceHead, StoredWord
from nuhara.corpus.store.assigned_ranges import covers, list_assignments, own_ranges
from nuhara.corpus.store.progress_queries import next_open_word
from nuhara.corpus.store.tables.text import texts, words
from nuhara.corpus.store.texts import list_texts, sentence_of, sentences_after
from nuhara.corpus.worksheet.worksheet import Worksheet
from nuhara.morph.analyzer import DOUBT_BELOW


def title_of(db: Connection, text_id: int) -> str:
    return db.scalar(select(texts.c.title).where(texts.c.id == text_id)) or ""


def neighbour(db: Connection, head: SentenceHead, step: int) -> tuple[SentenceHead, int] | None:
    """The next or previous sentence that has words, and its word nearest to this one."""
    if step < 0:
        return _with_sentence(db, _word_from(db, head.text_id, head.position, backwards=True))
    following = sentences_after(db, head.text_id, head.position, 1)
    word_id = _word_from(db, head.text_id, following[0].position) if following else None
    return _with_sentence(db, word_id)


def next_doubt(sheet: Worksheet) -> int | None:
    """The first doubtful word of a later sentence."""
    editor, last = sheet.editor, sheet.drafts.words[-1]
    with editor.store.read() as db:
        return next_open_word(
            db, editor.author, last.text_id, last.position, confidence_below=DOUBT_BELOW
        )


def start_of(db: Connection, author: str, text_id: int) -> tuple[SentenceHead, int] | None:
    """Where the author's work on a text stops, or else its beginning."""
    return _with_sentence(db, next_open_word(db, author, text_id) or _word_from(db, text_id))


def first_assigned(db: Connection, author: str) -> int | None:
    """The word at which the author's first passage begins."""
    own = {each.text_id: each.ranges[0].start for each in list_assignments(db, person=author)}
    return next((_word_from(db, t.id, own[t.id]) for t in list_texts(db) if t.id in own), None)


def next_passage(db: Connection, author: str, head: SentenceHead) -> int | None:
    """Likewise their next in the text, if this sentence ends one."""
    own = own_ranges(db, author, head.text_id)
    later = [each.start for each in own if each.start > head.position]
    following = later and covers(own, head.position) and neighbour(db, head, 1)
    if following and not covers(own, following[0].position):
        return _word_from(db, head.text_id, later[0])
    return None


def nearest(
    db: Connection, word_ids: Iterable[int | None], old: StoredWord | None = None
) -> tuple[SentenceHead, int] | None:
    """The first of those words that still exists, or one near where `old` stood, or any."""

    def candidates() -> Iterator[int | None]:
        yield from word_ids
        if old is not None:
            yield _word_from(db, old.text_id, old.position)
            yield _word_from(db, old.text_id, old.position, backwards=True)
        yield from (_word_from(db, text.id) for text in list_texts(db))

    return next(filter(None, (_with_sentence(db, each) for each in candidates())), None)


def _word_from(
    db: Connection, text_id: int, position: int | None = None, *, backwards: bool = False
) -> int | None:
    """The first word at or after the position, or backwards the last before it."""
    query = select(words.c.id).where(words.c.text_id == text_id).limit(1)
    if position is not None:
        is_before = words.c.position < position
        query = query.where(is_before if backwards else ~is_before)
    order = words.c.position.desc() if backwards else words.c.position.asc()
    found: int | None = db.scalar(query.order_by(order))
    return found


def _with_sentence(db: Connection, word_id: int | None) -> tuple[SentenceHead, int] | None:
    head = sentence_of(db, word_id) if word_id else None
    return (head, word_id) if head and word_id else None
