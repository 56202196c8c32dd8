"""Loading what the planner must know of each word: its doubt, its weight, and who may do it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from nuhara.corpus.document import UNANALYSABLE
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.progress_queries import flagged_words, words_done_by
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.assignments import words_of_others
from nuhara.corpus.team.plan import Plan
from nuhara.learning.dataset import load_dataset, sentences_of
from nuhara.learning.gold_leakage import known_answers
from nuhara.learning.team_consensus import team_consensus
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
        self.consensus = work = team_consensus(store, progress)
        rows = self._index.places.rows_of(work.word_ids)
        at, found = np.searchsorted(self._rows, rows[rows >= 0]), rows >= 0
        self.opinions[at], self.is_gold[at] = work.opinions[found], work.is_gold[found]
        error[at] = work.error[found]
        with store.read() as db:
            self.is_own[self.places(words_done_by(db, self.author))] = True
        self.is_own &= self.is_gold | (self.opinions > 0)

    def _by_text(self, store: Store) -> tuple[np.ndarray, np.ndarray]:
        ids, sizes = self._index.text_ids.tolist(), np.diff(self._index.bounds) - 1
        is_permitted = np.ones(sizes.sum(), bool)
        of_text = dict(zip(ids, np.split(is_permitted, np.cumsum(sizes)), strict=False))
        with store.read() as db:
            weights = {text.id: text.weight for text in list_texts(db)}
            for text_id, barred in words_of_others(db, self.author):
                if text_id in of_text:
                    of_text[text_id][barred] = False
        weight = np.repeat(np.array([weights.get(each, 0.0) for each in ids], float), sizes)
        return weight, is_permitted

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
