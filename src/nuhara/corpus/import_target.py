"""Giving each imported document its text: one that the project has, or a new one."""

import json
import time
import zlib
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection, select

from nuhara.corpus.document import Document, Word
from nuhara.corpus.formats import fingerprints
from nuhara.corpus.records import TextInfo, spelling_of
from nuhara.corpus.reimport.first_reading import id_of_words, match_first_reading
from nuhara.corpus.reimport.text_matcher import Match, Matcher
from nuhara.corpus.store.rows import batches, insert_new
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import (
    LOADING,
    POSITION_STEP,
    PRESENT,
    REMOVED,
    sentences,
    sources,
    texts,
    words,
)
from nuhara.corpus.store.text_metadata import encode_metadata
from nuhara.corpus.store.texts import recount_words
from nuhara.errors import NuharaError


class OnEdition(Enum):
    """What to do with a document that is nearly a text of the project."""

    ADD = auto()
    """As a separate text."""
    REFUSE = auto()
    """With `EditionError`, or if it is a part with analyses, take the words that match."""


class EditionError(NuharaError):
    """A document is nearly a text of the project, and the user must say what it is."""

    def __init__(self, number: int, title: str, text: TextInfo) -> None:
        super().__init__(
            f"“{title}” looks like a corrected edition of “{text.title}”, which the project has, "
            "so nothing was imported."
        )
        self.number, self.text = number, text


class Placed(NamedTuple):
    text_id: int
    word_ids: Sequence[int | None]
    is_fresh: bool
    """It has only now been stored, and is still hidden."""
    is_plain: bool
    is_cut_otherwise: bool = False


def match_all(
    store: Store, documents: Iterable[Document], on_edition: OnEdition
) -> list[Match | None]:
    """None for a document that its own id places. Nothing is stored until all are known."""
    matches: list[Match | None] = []
    with store.read() as db:
        matcher = Matcher(db)
        for number, document in enumerate(documents):
            match = None
            if matcher.has_texts:
                state = None if document.mixed else text_state(db, _id_of(document))
                if state not in (PRESENT, REMOVED) and (
                    earlier := match_first_reading(db, document)
                ):
                    match = earlier
                elif state == REMOVED:
                    # It comes back, unless another text has since been given just its words.
                    match = matcher.match(document)
                    match = match if match and matcher.is_whole(match) else None
                elif state != PRESENT:
                    match = _match(matcher, number, document, on_edition)
            if document.mixed and match is None:
                raise NuharaError(
                    f"{document.title} has the rows of several texts sorted together, and the "
                    "project does not have those texts, so nothing was imported. Import it into "
                    "the project that it came from, or put its rows back in their first order."
                )
            matches.append(match)
    return matches


def _match(
    matcher: Matcher, number: int, document: Document, on_edition: OnEdition
) -> Match | None:
    match = matcher.match(document)
    if on_edition is OnEdition.ADD and match and _is_plain(document) and not document.mixed:
        # An excerpt with no analyses would otherwise bring nothing at all.
        return match if matcher.is_whole(match) else None
    if document.mixed or (match and None not in match.word_ids):
        return match
    if on_edition is OnEdition.ADD:
        return None
    if text := matcher.corrected_by(document):
        raise EditionError(number, document.title, text)
    # Without analyses, the words that did not match are all that it brings.
    return None if _is_plain(document) else match


def place_document(store: Store, document: Document, match: Match | None) -> Placed:
    """A new text is now stored, but hidden."""
    if match:
        return Placed(
            match.text_id, match.word_ids, False, _is_plain(document), match.is_cut_otherwise
        )
    text_id = _id_of(document)
    with store.read() as db:
        is_fresh = text_state(db, text_id) is None
    if is_fresh:
        _store_hidden(store, document, text_id)
    return Placed(text_id, range(text_id, text_id + document.size), is_fresh, _is_plain(document))


def _is_plain(document: Document) -> bool:
    return not any(
        word.labels or word.gloss or word.translation or word.notes or word.flags
        for word in document.words()
    )


def _id_of(document: Document) -> int:
    return id_of_words(word.form for word in document.words())


def text_state(db: Connection, text_id: int) -> str | None:
    state: str | None = db.scalar(select(texts.c.state).where(texts.c.id == text_id))
    return state


def _own_cells(word: Word) -> str:
    cells = [cell for cell in word.extra if cell[0] != fingerprints.HEADING]
    return json.dumps(cells, ensure_ascii=False) if cells else ""


def _store_hidden(store: Store, document: Document, text_id: int) -> None:
    word_rows = (
        {
            "id": text_id + index,
            "text_id": text_id,
            "position": index * POSITION_STEP,
            "form": word.form,
            "after": word.after,
            "ref": word.ref,
            "place": word.place,
            "spelling": spelling_of(word.form),
            "extra": _own_cells(word) if word.extra else "",
        }
        for index, word in enumerate(document.words())
    )
    filled = [sentence for sentence in document.sentences if sentence.words]
    starts = accumulate((len(sentence.words) for sentence in filled), initial=0)
    sentence_rows = [
        {"id": text_id + at, "text_id": text_id, "position": at * POSITION_STEP, "label": s.label}
        for at, s in zip(starts, filled, strict=False)
    ]
    for batch in batches(word_rows):
        with store.write() as db:
            insert_new(db, words, batch)
    text = {"id": text_id, "title": document.title, "before": document.before, "weight": 1.0}
    source = {"format": document.source_format, "compressed": zlib.compress(document.source, 1)}
    source["header"] = encode_metadata(document.metadata)
    with store.write() as db:
        # The text's row comes last, so a text that has one has all its words.
        if text_state(db, text_id) is None:
            insert_new(db, sentences, sentence_rows)
            insert_new(db, sources, [{"text_id": text_id, **source}])
            insert_new(db, texts, [{**text, "state": LOADING, "added_at": time.time_ns()}])
            recount_words(db, text_id)
