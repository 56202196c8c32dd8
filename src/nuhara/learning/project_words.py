"""Loading what the planner must know of each word: its doubt, its weight, and who may do it."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from nuhara.corpus.document import UNANALYSABLE
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import settled_annotation
from nuhara.corpus.store.progress_queries import flagged_words, lens_authors
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.assignments import texts_of_others
from nuhara.corpus.team.plan import Plan
from nuhara.learning.dataset import load_dataset, sentences_of
from nuhara.learning.gold_leakage import known_answers
from nuhara.learning.project_consensus import project_consensus
from nuhara.morph.examples import Sentence
from nuhara.progress import Progress

MOST_OPINIONS = 3


class ProjectWords:
    """Arrays with an entry for each word, in text order. It does not keep the store."""

    def __init__(self, store: Store, author: str, progress: Progress) -> None:
        self.scheme, self.author, self.plan = store.scheme, author, Plan.load(store)
        self._index = index = current_index(store, progress)
        all_ids = index.places.ids_at(np.arange(len(index)))
        self._rows = np.flatnonzero(all_ids >= 0)
        self.word_ids = all_ids[self._rows]
        size = len(self._rows)
        self.opinions = np.zeros(size, int)
        """How many people have decided each word."""
        self.is_gold, self.is_own = np.zeros(size, bool), np.zeros(size, bool)
        confidence = index.best.confidence[self._rows].astype(float)
        self.is_suggested = ~np.isnan(confidence)
        error = 1 - np.nan_to_num(confidence)
        self.suggestion_error = float(error.mean()) if size else 0.0
        self._apply_consensus(store, error, progress)
        weight, self.is_permitted = self._by_text(store)
        forms: np.ndarray = index.vocabulary.forms.spelling[index.wording.form[self._rows]]
        opens = index.wording.opens[self._rows]
        with store.read() as db:
            flagged = self.places(flagged_words(db, *UNANALYSABLE))
        is_unit = np.ones(size, bool)
        if store.scheme.target == "sentence":
            # Sentences that begin with the same word teach nothing about each other.
            is_unit, forms = opens.copy(), np.arange(size)
        is_unit[flagged] = False
        self.could_be_done = is_unit & ~self.is_gold & (self.opinions < MOST_OPINIONS)
        """By anyone."""
        self.opens, self.forms, self.lexemes = opens, forms, self._lexemes(forms)
        self.weight, self.error = weight * is_unit, error

    def places(self, word_ids: Iterable[int]) -> np.ndarray:
        """Of those that are in the pool."""
        rows = self._index.places.rows_of(np.fromiter(word_ids, np.int64))
        return np.searchsorted(self._rows, rows[rows >= 0])

    def _apply_consensus(self, store: Store, error: np.ndarray, progress: Progress) -> None:
        work = project_consensus(store, progress)
        self.consensus = work.result
        with store.read() as db:
            authors_in = cache(partial(lens_authors, db, self.author))
            words = (word for each in work.sentences for word in each.words)
            own = {w.id for w in words if settled_annotation(w, authors_in(w.text_id))}
        rows = self._index.places.rows_of(np.fromiter(work.said, np.int64))
        places = np.searchsorted(self._rows, rows).tolist()
        for row, at, (word_id, word) in zip(rows, places, work.said.items(), strict=True):
            if (truths := work.truths[word_id]) and row >= 0:
                self.opinions[at], self.is_gold[at] = len(word.opinions), word.gold is not None
                self.is_own[at] = word_id in own
                # The corpus holds what people said, even where the analyzer is likelier right.
                held = word.given
                error[at] = 1 - max((p for truth, p in truths if truth in held), default=0.0)

    def _by_text(self, store: Store) -> tuple[np.ndarray, np.ndarray]:
        with store.read() as db:
            weights = {text.id: text.weight for text in list_texts(db)}
            others = texts_of_others(db, self.author)
        ids, sizes = self._index.text_ids.tolist(), np.diff(self._index.bounds) - 1
        weight = np.repeat(np.array([weights.get(each, 0.0) for each in ids], float), sizes)
        return weight, np.repeat(np.array([each not in others for each in ids], bool), sizes)

    def _lexemes(self, forms: np.ndarray) -> np.ndarray:
        if "headword" not in self.scheme:
            return forms
        readings = self._index.vocabulary.readings
        headwords = readings.column("headword")[self._index.best.reading[self._rows]]
        return np.where(headwords > 0, headwords, len(readings.values["headword"]) + forms)


class OfferInputs(NamedTuple):
    """What only the filling of a queue needs. The callbacks load what is too large to preload."""

    known_answers: set[int]
    forms: Callable[[list[int]], dict[int, str]]
    """Of those words that still exist, by id."""
    training_sentences: Callable[[], list[Sentence]]


def load_offer_inputs(store: Store, author: str) -> OfferInputs:
    def forms(word_ids: list[int]) -> dict[int, str]:
        with store.read() as db:
            return {key: word.form for key, word in load_words(db, word_ids, ()).items()}

    with store.read() as db:
        known = known_answers(db, author)
    return OfferInputs(known, forms, lambda: sentences_of(load_dataset(store, None).whole))
