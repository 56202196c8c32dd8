"""Reading analysed sentences from a table or a project, and telling which are gold."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sqlalchemy import Connection

from nuhara.corpus.document import Document, Label, Sentence, Word
from nuhara.corpus.formats import read_documents
from nuhara.corpus.records import GOLD, StoredWord
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.own_cells import Cells, stored_cells
from nuhara.corpus.store.precedence import opinions
from nuhara.corpus.store.progress_queries import decided_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables import text as text_tables
from nuhara.corpus.store.texts import list_texts
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme, with_length
from nuhara.study.design.locations import Location, is_project, name_of


def read_source(source: Location, scheme: Scheme) -> list[Document]:
    """The texts with everyone's analyses. Of a project, only texts that someone has worked on."""
    if isinstance(source, Path) and not is_project(source):
        return read_documents(source, scheme)
    name = name_of(source)
    with Store.open(source) as store, store.read() as db:
        if store.scheme.name != scheme.name:
            raise NuharaError(
                f"{name} is annotated for {store.scheme.title}, and the study for "
                f"{scheme.title}. Choose a project with the study's task."
            )
        if not (worked_on := decided_words(db)):
            raise NuharaError(f"{name} has no accepted analyses yet. Annotate some sentences.")
        return [
            Document(text.title, _sentences(db, text.id))
            for text in list_texts(db)
            if text.id in worked_on
        ]


def has_gold_layer(documents: Iterable[Document]) -> bool:
    words = (word for document in documents for word in document.words())
    return any(label.annotator == GOLD for word in words for label in word.labels)


def gold_answers(
    words: Sequence[Word], scheme: Scheme, *, gold_layer: bool
) -> tuple[Analysis, ...] | None:
    """None unless all is decided: in the gold layer if there is one, and else without dissent."""
    units = words[:1] if scheme.target == "sentence" else words
    votes = [
        {
            with_length(scheme, label.analysis, label.length)
            for label in word.labels
            if label.status.is_decided and (label.annotator == GOLD or not gold_layer)
        }
        for word in units
    ]
    if not any(votes) or any(len(each) > 1 for each in votes):
        return None
    answers = tuple(min(each, default=Analysis()) for each in votes)
    # Most words begin no span, and a table says nothing of those.
    return answers if scheme.target == "span" or all(map(scheme.is_complete, answers)) else None


def _sentences(db: Connection, text_id: int) -> list[Sentence]:
    cells = stored_cells(db, text_tables.words.c.text_id == text_id)
    return [
        Sentence(each.head.label, [_word(word, cells.get(word.id, ())) for word in each.words])
        for each in stream_text(db, text_id)
        if each.words
    ]


def _word(word: StoredWord, cells: Cells) -> Word:
    labels = tuple(
        Label(each.analysis, each.status, each.author, length=each.length)
        for each in opinions(word)
    )
    return Word(word.form, word.after, word.ref, labels=labels, extra=cells)
