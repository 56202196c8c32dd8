"""Loading what the planner must know of each word: its doubt, its weight, and who may do it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from nuhara.corpus.records import SEDRA
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.query import WordStatus
from nuhara.corpus.search.units import unit_rows
from nuhara.corpus.store.assigned_ranges import list_assignments, within
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.assignments import assigned_words
from nuhara.corpus.team.plan import Plan
from nuhara.learning.dataset import load_dataset, sentences_of
from nuhara.learning.gold_leakage import known_answers
from nuhara.learning.team_consensus import team_consensus
from nuhara.morph.examples import Sentence
from nuhara.progress import Progress

MOST_OPINIONS = 3
_MOST_FOR_COMMITTEE = 10_000
"""Words of the latest work, on which three models are trained at each ranking."""


class ProjectWords:
    """Arrays with an entry for each row of the search index. It does not keep the store.

    The rows between texts are no words, so they weigh nothing and cannot be done.
    """

    def __init__(self, store: Store, author: str, progress: Progress) -> None:
        self.scheme, self.plan = store.scheme, Plan.load(store)
        # First, so that its working memory is free again before the arrays below are made.
        work = team_consensus(store, progress)
        self.index = index = current_index(store, progress)
        rows = index.places.rows_of(work.word_ids)
        decided, found = rows[rows >= 0], rows >= 0
        self.opinions, self.is_gold = np.zeros(len(index), np.int16), np.zeros(len(index), bool)
        self.opinions[decided], self.is_gold[decided] = work.opinions[found], work.is_gold[found]
        self.error = 1 - np.fmax(index.best.confidence, 0)
        self.error[decided] = work.error[found]
        self.opens = index.wording.opens
        is_unit = unit_rows(store, index)
        if store.scheme.target == "sentence":
            # Sentences that begin with the same word teach nothing about each other.
            self.forms = np.cumsum(self.opens, dtype=np.int32) * self.opens
        else:
            self.forms = index.vocabulary.forms.spelling[index.wording.form]
        self.lexemes = self._lexemes()
        with store.read() as db:
            self.weight = self._weights(db)
            self.is_assigned, self.is_permitted = self._shares(db, author)
            self.is_own = self._done_by(db, author)
        self.weight *= is_unit
        self.could_be_done = is_unit & ~self.is_gold & (self.opinions < MOST_OPINIONS)
        """By anyone."""

    def places(self, word_ids: Iterable[int]) -> np.ndarray:
        """Of those that are in the pool."""
        rows = self.index.places.rows_of(np.fromiter(word_ids, np.int64))
        return rows[rows >= 0]

    def ids_at(self, places: np.ndarray) -> list[int]:
        ids: list[int] = self.index.places.ids_at(places).tolist()
        return ids

    def is_suggested(self, place: int) -> bool:
        return not np.isnan(self.index.best.confidence[place])

    def _weights(self, db: Connection) -> np.ndarray:
        weights = {text.id: text.weight for text in list_texts(db)}
        by_text = [0, *(weights.get(each, 0) for each in self.index.text_ids.tolist())]
        return np.repeat(np.array(by_text, np.float32), np.diff(self.index.bounds, prepend=0))

    def _shares(self, db: Connection, author: str) -> tuple[np.ndarray, np.ndarray]:
        """The rows that are assigned to the author, and those that are not someone else's alone."""
        ids, owner = self.index.text_ids.tolist(), np.zeros(len(self.index), np.int8)
        of_text = dict(zip(ids, np.split(owner, self.index.bounds)[1:], strict=False))
        for text_id, part, is_own in assigned_words(db, author):
            if text_id in of_text:
                of_text[text_id][part] = 1 if is_own else -1
        return owner > 0, owner >= 0

    def _done_by(self, db: Connection, author: str) -> np.ndarray:
        """As their lens shows it: with SEDRA's words, unless those are assigned or begun afresh."""
        is_done = np.zeros(len(self.index), bool)
        published, is_settled = self._annotated_by(SEDRA)
        is_done[published] = is_settled
        texts = self.index.text_ids[np.searchsorted(self.index.bounds, published, "right") - 1]
        with_sedra = set(np.unique(texts).tolist())
        for each in list_assignments(db, person=author) if with_sedra else ():
            if each.text_id in with_sedra:
                is_given = within(words.c.position, each.ranges)
                given = select(words.c.id).where(words.c.text_id == each.text_id, is_given)
                is_done[self.places(db.scalars(given))] = False
        own, is_settled = self._annotated_by(author)
        is_done[own] = is_settled
        return is_done

    def _annotated_by(self, author: str) -> tuple[np.ndarray, np.ndarray]:
        """The rows with a first choice of theirs, and whether each is settled."""
        best, others, names = (
            self.index.best,
            self.index.others,
            self.index.vocabulary.authors.texts,
        )
        if author not in names:
            return np.zeros(0, int), np.zeros(0, bool)
        rows = np.flatnonzero(best.author == names.index(author))
        lesser = (others.author == names.index(author)) & (others.status != WordStatus.SECOND)
        status = np.append(best.status[rows], others.status[lesser])
        return np.append(rows, others.row[lesser]), status >= WordStatus.ACCEPTED

    def _lexemes(self) -> np.ndarray:
        if "headword" not in self.scheme:
            return self.forms
        readings = self.index.vocabulary.readings
        lexemes: np.ndarray = readings.column("headword")[self.index.best.reading]
        np.add(self.forms, len(readings.values["headword"]), out=lexemes, where=lexemes == 0)
        return lexemes


def usual_sentence(index: Index) -> tuple[float, float]:
    """Its length, and the chance that the suggestion for an undecided word is wrong."""
    gaps = len(index.bounds)
    length = (len(index) - gaps) / max(int(np.count_nonzero(index.wording.opens)) - gaps, 1)
    sample = slice(None, None, len(index) // 100_000 + 1)
    status, confidence = index.best.status[sample], index.best.confidence[sample]
    known = confidence[status == WordStatus.SUGGESTED]
    return length, 1 - float(np.fmax(known, 0).mean()) if len(known) else 1.0


class OfferInputs(NamedTuple):
    """What only the filling of a queue needs, and only at times."""

    known_answers: Callable[[], set[int]]
    forms: Callable[[list[int]], dict[int, str]]
    """Of those words that still exist, by id."""
    training_sentences: Callable[[], list[Sentence]]


def load_offer_inputs(store: Store, author: str) -> OfferInputs:
    def known() -> set[int]:
        with store.read() as db:
            return known_answers(db, author)

    def forms(word_ids: list[int]) -> dict[int, str]:
        with store.read() as db:
            return {key: word.form for key, word in load_words(db, word_ids, ()).items()}

    def training_sentences() -> list[Sentence]:
        return sentences_of(load_dataset(store, None, most_words=_MOST_FOR_COMMITTEE).whole)

    return OfferInputs(known, forms, training_sentences)
