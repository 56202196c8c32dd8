"""The passage whose parallels are sought: a sentence, a reference, or words that were typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from nuhara.corpus.citation import position_of
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.parallels.word_keys import WordKeys
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import load_lines
from nuhara.corpus.search.query import WordStatus
from nuhara.corpus.search.string_table import Mask
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.texts import list_texts, sentences_labelled
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Query
from nuhara.morph.scheme import Scheme

FEWEST_SHARED = 3
LONGEST_PASSAGE = 100
_UNCITED = {"the", "of", "to", "gospel", "according", "book", "epistle", "letter"}
_RANGE = re.compile(r"(.*\s)(\d+[:.])?(\d+)\s?[-–]\s?(\d+[:.])?(\d+)")
_TITLES_NAMED = 4


@dataclass(frozen=True)
class Passage:
    words: Sequence[str]
    """As written, each with its punctuation."""
    keys: NDArray[np.int32]
    is_reviewed: Mask
    rows: range = range(0)
    """Its own place in the index, which is no parallel."""
    title: str = ""
    reference: str = ""


def sentence_passage(db: Connection, keys: WordKeys, word_id: int, step: int = 0) -> Passage:
    """That word's sentence, or with a step of 1 or -1 what follows or precedes the word.

    Of a very long sentence it takes the part around the word.
    """
    return _passage_at(db, keys, _sentence_rows(keys.index, word_id, step))


def longer_passage(db: Connection, keys: WordKeys, first_id: int, last_id: int) -> Passage:
    """From the first word to the end of the sentence that follows the last."""
    start, stop = _row_of(keys.index, first_id), _sentence_rows(keys.index, last_id, 1).stop
    return _passage_at(db, keys, range(max(start, stop - LONGEST_PASSAGE), stop))


def cited_passage(db: Connection, keys: WordKeys, reference: str) -> Passage:
    """Such as "Matthew 5:3" or "Matthew 5:3-10"."""
    ends = _RANGE.fullmatch(reference.strip())
    if not ends or _texts_with(db, reference):
        return _passage_at(db, keys, _cited_rows(db, keys.index, reference)[:LONGEST_PASSAGE])
    name, division, first, own_division, last = ends.groups("")
    opening = _cited_rows(db, keys.index, name + division + first)
    closing = _cited_rows(db, keys.index, name + (own_division or division) + last)
    rows = range(opening.start, closing.stop)
    if len(set(np.searchsorted(keys.index.bounds, [rows.start, closing.start], "right"))) > 1:
        raise NuharaError(f"{reference!r} ends in another text. Give more words of the title.")
    if not 0 < len(rows) <= LONGEST_PASSAGE:
        raise NuharaError(
            f"{reference!r} has {len(rows):,} words. Give a range of at most {LONGEST_PASSAGE} "
            "words, with its beginning first."
        )
    return _passage_at(db, keys, rows)


def _texts_with(db: Connection, reference: str) -> list[tuple[str, list[int]]]:
    """Their titles and words, by a sentence's label, or words of a title and a place."""
    parts = reference.split()
    texts = {each.id: each.title for each in list_texts(db)}
    found = {
        head.text_id: _sentence_words(db, head.text_id, head.position)
        for head in sentences_labelled(db, " ".join(parts))
        if parts and head.text_id in texts
    } or {
        text_id: word_ids
        for text_id, name in texts.items()
        for cut in range(1, len(parts))
        if _title_words(" ".join(parts[:cut])) <= _title_words(name)
        if (word_ids := _words_at(db, text_id, " ".join(parts[cut:])))
    }
    names = [_name_words(" ".join(parts[:cut])) for cut in range(1, len(parts))]
    places = [(texts[key], word_ids) for key, word_ids in found.items()]
    return [each for each in places if _name_words(each[0]) in names] or places


def _cited_rows(db: Connection, index: Index, reference: str) -> range:
    if not (found := _texts_with(db, reference)):
        raise NuharaError(
            f"No text has the place {reference!r}. Give whole words of the text's title and then "
            "the verse or the sentence's number, as in Matthew 5:3 or Matthew 5:3-10."
        )
    if len(found) > 1:
        some = "; ".join(title for title, _ in found[:_TITLES_NAMED])
        raise NuharaError(
            f"{len(found):,} texts have the place {reference!r}, such as: {some}. Give more words "
            "of the title."
        )
    [(_, word_ids)] = found
    if len(word_ids) == 1:
        return _sentence_rows(index, word_ids[0], 0)
    return range(_row_of(index, word_ids[0]), _row_of(index, word_ids[-1]) + 1)


def typed_passage(keys: WordKeys, text: str, scheme: Scheme, analyzer: Analyzer | None) -> Passage:
    """Without an analyzer its words are found by their spelling alone."""
    typed = [word for each in read_pasted(text, scheme) for word in each.words()]
    if len(typed) > LONGEST_PASSAGE:
        raise NuharaError(
            f"The passage has {len(typed):,} words. Give at most {LONGEST_PASSAGE} at a time."
        )
    if sum(any(map(str.isalpha, word.form)) for word in typed) < FEWEST_SHARED:
        raise NuharaError(
            f"A parallel shares at least {FEWEST_SHARED} words, and this passage has fewer. Give "
            "more words, or give its reference instead of the words."
        )
    forms, analyses = [word.form for word in typed], [Analysis()] * len(typed)
    if analyzer and len(keys.kinds) > 1:
        [rankings] = analyzer.analyse([Query(forms)])
        analyses = [each[0].analysis if each else Analysis() for each in rankings]
    written = [as_written(word.form, word.after) for word in typed]
    return Passage(written, keys.of_words(forms, analyses), np.zeros(len(forms), bool))


def as_written(form: str, after: str) -> str:
    return " ".join((form + after).split())


def is_reviewed(index: Index, rows: NDArray[np.int64]) -> Mask:
    return index.best.status[rows] >= WordStatus.ACCEPTED


def _passage_at(db: Connection, keys: WordKeys, rows: range) -> Passage:
    index, numbers = keys.index, np.array(rows)
    [line] = load_lines(db, Hits(index, np.zeros(0, bool), len(rows)), numbers[:1], context=0)
    written = [as_written(word.form, word.after) for word in line.words]
    cited = line.title, line.reference
    return Passage(written, keys.at(numbers), is_reviewed(index, numbers), rows, *cited)


def _row_of(index: Index, word_id: int) -> int:
    if (row := int(index.places.rows_of(np.array([word_id]))[0])) < 0:
        raise NuharaError("That sentence is no longer in the project. Choose another.")
    return row


def _sentence_rows(index: Index, word_id: int, step: int) -> range:
    """A step begins at the word beside this one, and never leaves the text."""
    row = _row_of(index, word_id)
    text = int(np.searchsorted(index.bounds, row, "right"))
    first, stop = int(index.bounds[text - 1]), int(index.bounds[text]) - 1
    step *= first <= row + step < stop
    row += step
    opens = np.flatnonzero(index.wording.opens[first:stop]) + first
    starts = np.concatenate([[first], opens, [stop]])
    after = int(np.searchsorted(starts, row, "right"))
    start, end = int(starts[after - 1]), int(starts[after])
    if step:
        start, end = (row, end) if step > 0 else (start, row + 1)
    start = max(start, min(row - LONGEST_PASSAGE // 2, end - LONGEST_PASSAGE))
    return range(start, min(end, start + LONGEST_PASSAGE))


def _title_words(title: str) -> set[str]:
    return {each.strip(",.:;()") for each in title.casefold().split()}


def _name_words(title: str) -> set[str]:
    """What it is cited by: "John" for the gospel, "1 John" for the letter."""
    return _title_words(re.split(r" - | \(", title)[0]) - _UNCITED


def _words_at(db: Connection, text_id: int, place: str) -> list[int]:
    """The words that have that reference, or else the first of the sentence with that label."""
    cited = (
        select(words.c.id, words.c.ref)
        .where(words.c.text_id == text_id, words.c.ref.startswith(place, autoescape=True))
        .order_by(words.c.position)
    )
    if found := [word_id for word_id, ref in db.execute(cited) if place in (ref, position_of(ref))]:
        return found
    labelled = select(sentences.c.position).where(
        sentences.c.text_id == text_id, sentences.c.label == place
    )
    position = db.scalar(labelled.order_by(sentences.c.position).limit(1))
    return [] if position is None else _sentence_words(db, text_id, position)


def _sentence_words(db: Connection, text_id: int, position: int) -> list[int]:
    """Its first word stands for it."""
    following = select(words.c.id).where(words.c.text_id == text_id, words.c.position >= position)
    return list(db.scalars(following.order_by(words.c.position).limit(1)))
