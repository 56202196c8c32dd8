"""Loading words and sentences with their suggestions and annotations."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, starmap
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, bindparam, select, union

from nuhara.corpus.document import Status
from nuhara.corpus.records import (
    Annotation,
    SentenceHead,
    StoredSentence,
    StoredWord,
    Suggestion,
    WordGloss,
)
from nuhara.corpus.store.analyses import decode_analysis
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.annotation import (
    NEEDS_REVIEW,
    analyses,
    annotations,
    commits,
    suggestions,
)
from nuhara.corpus.store.tables.dictionary import word_glosses
from nuhara.corpus.store.tables.editing import word_vowels
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import sentences_after
from nuhara.morph.letter_marks import with_marks_of
from nuhara.morph.manuscripts.marks import may_stand_for

_SENTENCES_AT_ONCE = 1000
_shown = analyses.alias("shown")

_WORDS = (
    select(
        *words.c["id", "text_id", "position", "form", "after", "ref", "place"],
        analyses.c.content,
        *suggestions.c["confidence", "model", "guessed", "length"],
    )
    .select_from(words)
    .outerjoin(suggestions, suggestions.c.word_id == words.c.id)
    .outerjoin(analyses, analyses.c.id == suggestions.c.analysis_id)
    .order_by(words.c.text_id, words.c.position, words.c.id)
)
_ANNOTATIONS = (
    select(
        *annotations.c[
            "word_id", "author", "slot", "status", "fixed", "entry", "length", "made_at"
        ],
        NEEDS_REVIEW,
        analyses.c.content,
        _shown.c.content,
        *annotations.c["confidence", "model"],
    )
    .select_from(words)
    .join(annotations, annotations.c.word_id == words.c.id)
    .join(analyses, analyses.c.id == annotations.c.analysis_id)
    .outerjoin(_shown, _shown.c.id == annotations.c.shown_id)
)
_GLOSSES = (
    select(
        *word_glosses.c["word_id", "author", "text", "headword", "entry", "conjugation", "typed"]
    )
    .join_from(words, word_glosses, word_glosses.c.word_id == words.c.id)
    .order_by(word_glosses.c.made_at, word_glosses.c.author)
)
_VOWELS = (
    select(*word_vowels.c["word_id", "author", "form"], words.c.form)
    .join_from(words, word_vowels, word_vowels.c.word_id == words.c.id)
    .order_by(word_vowels.c.made_at)
)
_IN_TEXT = words.c.text_id == bindparam("text")
_COLUMNS = (
    select(
        *words.c["id", "position", "form", "after", "ref", "place"],
        *suggestions.c["analysis_id", "confidence", "length"],
    )
    .outerjoin_from(words, suggestions, suggestions.c.word_id == words.c.id)
    .where(_IN_TEXT)
    .order_by(words.c.position, words.c.id)
)
_FORMS = (
    select(*words.c["position", "id", "form"], suggestions.c.word_id.is_not(None))
    .outerjoin_from(words, suggestions, suggestions.c.word_id == words.c.id)
    .order_by(words.c.position, words.c.id)
)
_WORKED_ON = union(
    *(
        select(table.c.word_id)
        .join_from(words, table, table.c.word_id == words.c.id)
        .where(_IN_TEXT)
        for table in (annotations, word_glosses, word_vowels)
    )
)
_STARTS = (
    select(*sentences.c["position", "label"])
    .where(sentences.c.text_id == bindparam("text"))
    .order_by(sentences.c.position)
)


class SentenceForms(NamedTuple):
    ids: Sequence[int]
    forms: Sequence[str]
    have_suggestions: Sequence[bool]


class TextColumns(NamedTuple):
    """A text's words in order, a column at a time. The last three are of their suggestions."""

    ids: Sequence[int] = ()
    positions: Sequence[int] = ()
    forms: Sequence[str] = ()
    afters: Sequence[str] = ()
    refs: Sequence[str] = ()
    places: Sequence[str] = ()
    analysis_ids: Sequence[int | None] = ()
    confidences: Sequence[float | None] = ()
    lengths: Sequence[int] = ()


def load_columns(db: Connection, text_id: int) -> TextColumns:
    """Several times as fast as `stream_text`, but without people's work."""
    return TextColumns(*zip(*db.execute(_COLUMNS, {"text": text_id}).all(), strict=True))


def sentence_slices(
    db: Connection, text_id: int, positions: Sequence[int]
) -> list[tuple[str, slice]]:
    """The label of each sentence that has words, and its part of the text's columns."""
    starts = db.execute(_STARTS, {"text": text_id}).all()
    cuts = _cuts([position for position, _ in starts], positions)
    return [
        (label, cut) for (_, label), cut in zip(starts, cuts, strict=True) if cut.start < cut.stop
    ]


def _cuts(starts: Sequence[int], positions: Sequence[int]) -> list[slice]:
    """Which words, by their positions, belong to each of the sentences that start so."""
    firsts = [bisect_left(positions, start) for start in starts]
    return list(starmap(slice, pairwise([*firsts, len(positions)])))


def texts_with_rows_in(db: Connection, tables: Iterable[Table]) -> set[int]:
    """For tables that say something of few words. It is quicker than asking of each text."""
    named = union(*(select(table.c.word_id) for table in tables))
    return set(db.scalars(select(words.c.text_id).where(words.c.id.in_(named)).distinct()))


def load_worked_words(
    db: Connection, text_id: int, authors: Collection[str] | None = None
) -> dict[int, StoredWord]:
    """Those of a text that someone has analysed, glossed or pointed."""
    return load_words(db, db.scalars(_WORKED_ON, {"text": text_id}).all(), authors)


def load_words(
    db: Connection, word_ids: Collection[int], authors: Collection[str] | None = None
) -> dict[int, StoredWord]:
    """With the annotations of `authors`, or of everyone."""
    return {
        word.id: word
        for batch in batches(word_ids)
        for word in load_words_where(db, words.c.id.in_(batch), authors=authors)
    }


def load_sentence(
    db: Connection, head: SentenceHead, authors: Collection[str] | None = None
) -> StoredSentence:
    return load_sentences(db, [head], authors)[0]


def load_sentences(
    db: Connection, heads: Sequence[SentenceHead], authors: Collection[str] | None = None
) -> list[StoredSentence]:
    """`heads` are consecutive sentences of one text."""
    if not heads:
        return []
    loaded = load_words_where(db, *_inside(db, heads), authors=authors)
    cuts = _cuts([head.position for head in heads], [word.position for word in loaded])
    committers = defaultdict(set)
    for row in db.execute(select(commits).where(commits.c.sentence_id.in_([h.id for h in heads]))):
        committers[row.sentence_id].add(row.author)
    return [
        StoredSentence(head, tuple(loaded[cut]), frozenset(committers[head.id]))
        for head, cut in zip(heads, cuts, strict=True)
    ]


def stream_text(
    db: Connection, text_id: int, authors: Collection[str] | None = None
) -> Iterator[StoredSentence]:
    """A text's sentences in order, with only a few in memory at once."""
    for heads in _batches_of_heads(db, text_id):
        yield from load_sentences(db, heads, authors)


def stream_forms(db: Connection, text_id: int) -> Iterator[SentenceForms]:
    """As `stream_text`, with only what an analyzer needs."""
    for heads in _batches_of_heads(db, text_id):
        if rows := db.execute(_FORMS.where(*_inside(db, heads))).all():
            positions, ids, forms, suggested = zip(*rows, strict=True)
            for cut in _cuts([head.position for head in heads], positions):
                yield SentenceForms(ids[cut], forms[cut], suggested[cut])


def _batches_of_heads(db: Connection, text_id: int) -> Iterator[list[SentenceHead]]:
    position = None
    while heads := sentences_after(db, text_id, position, _SENTENCES_AT_ONCE):
        yield heads
        position = heads[-1].position


def _inside(db: Connection, heads: Sequence[SentenceHead]) -> list[ColumnElement[bool]]:
    where = [words.c.text_id == heads[0].text_id, words.c.position >= heads[0].position]
    for following in sentences_after(db, heads[-1].text_id, heads[-1].position, 1):
        where.append(words.c.position < following.position)
    return where


def load_words_where(
    db: Connection, *where: ColumnElement[bool], authors: Collection[str] | None = None
) -> list[StoredWord]:
    """`where` speaks of the table `words`."""
    by_word: dict[int, list[Annotation]] = defaultdict(list)
    for word_id, author, *rest in db.execute(_ANNOTATIONS.where(*where)).all():
        if authors is None or author in authors:
            by_word[word_id].append(_annotation(author, rest))
    vowels: dict[int, tuple[tuple[str, str], ...]] = {}
    expansions: dict[int, str] = {}
    pointings: Sequence[Sequence[Any]] = db.execute(_VOWELS.where(*where)).all()
    for word_id, author, pointed, form in pointings:
        if authors is None or author in authors:
            # The word may have gained or lost brackets since it was pointed.
            if own := with_marks_of(form, pointed):
                vowels[word_id] = (*vowels.get(word_id, ()), (author, own))
            elif may_stand_for(form, pointed):
                expansions[word_id] = pointed
    glosses: dict[int, tuple[tuple[str, WordGloss], ...]] = {}
    for row in db.execute(_GLOSSES.where(*where)).all():
        word_id, author = row.word_id, row.author
        if authors is None or author in authors:
            glosses[word_id] = (*glosses.get(word_id, ()), (author, WordGloss(*row[2:])))
    return [
        StoredWord(
            word_id,
            text_id,
            position,
            form,
            after,
            ref,
            place,
            content and Suggestion(decode_analysis(content), *rest),
            tuple(by_word.get(word_id, ())),
            vowels=vowels.get(word_id, ()),
            expansion=expansions.get(word_id, ""),
            glosses=glosses.get(word_id, ()),
        )
        for word_id, text_id, position, form, after, ref, place, content, *rest in db.execute(
            _WORDS.where(*where)
        ).all()
    ]


def _annotation(author: str, row: Sequence[Any]) -> Annotation:
    # Unpacking a row is several times as fast as reading its columns by name.
    slot, status, fixed, entry, length, made_at, review, content, shown, confidence, model = row
    return Annotation(
        analysis=decode_analysis(content),
        status=Status(status),
        fixed=frozenset(fixed.split()),
        shown=shown and Suggestion(decode_analysis(shown), confidence, model),
        entry=entry,
        length=length,
        review=bool(review),
        author=author,
        slot=slot,
        made_at=made_at,
    )
