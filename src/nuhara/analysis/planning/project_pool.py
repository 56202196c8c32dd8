"""A project as a pool for one person: what is in doubt, what they may do, and what it costs."""

from collections.abc import Iterable
from functools import cache, cached_property, partial

import numpy as np
from sqlalchemy import select

from nuhara.analysis.planning import costs
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.timing.cost_model import CostModel, cost_models_by_annotator
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.store.precedence import settled_annotation
from nuhara.corpus.store.progress_queries import lens_authors
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.editing import word_flags
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.assignments import texts_of_others
from nuhara.corpus.team.plan import Plan
from nuhara.learning.project_consensus import project_consensus
from nuhara.progress import Progress
from nuhara.study.timing.rows import everyday_rows
from nuhara.study.timing_table import away_caution

MOST_OPINIONS = 3


class ProjectPool:
    def __init__(self, store: Store, author: str, progress: Progress) -> None:
        self.store, self.author, self.plan = store, author, Plan.load(store)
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
        self._weigh_work(error, progress)
        weight, self.is_permitted = self._by_text()
        forms: np.ndarray = index.vocabulary.forms.spelling[index.wording.form[self._rows]]
        opens = index.wording.opens[self._rows]
        with store.read() as db:
            flagged = self.places(db.scalars(select(word_flags.c.word_id)))
        is_unit, labels_sentences = np.ones(size, bool), store.scheme.target == "sentence"
        if labels_sentences:
            # Sentences that begin with the same word teach nothing about each other.
            is_unit, forms = opens.copy(), np.arange(size)
        is_unit[flagged] = False
        self.could_be_done = is_unit & ~self.is_gold & (self.opinions < MOST_OPINIONS)
        """By anyone."""
        self.pool = Pool(
            opens=opens,
            form=forms,
            lexeme=self._lexemes(forms),
            weight=weight * is_unit,
            error=error,
            is_done=(self.opinions > 0) | self.is_gold,
            is_open=self.could_be_done & self.is_permitted & ~self.is_own,
            labels_sentences=labels_sentences,
        )

    def places(self, word_ids: Iterable[int]) -> np.ndarray:
        """Of those that are in the pool."""
        rows = self._index.places.rows_of(np.fromiter(word_ids, np.int64))
        return np.searchsorted(self._rows, rows[rows >= 0])

    @cached_property
    def timing(self) -> tuple[CostModel, int, str]:
        """This person's seconds, from how many timed sentences they come, and any caution."""
        length = max(len(self.pool), 1) / max(len(self.pool.starts), 1)
        assumed = costs.at_pace(self.plan.seconds_a_word, length, self.suggestion_error)
        rows = everyday_rows(self.store)
        if (fitted := cost_models_by_annotator(rows).get(self.author)) is None:
            return assumed, 0, ""
        own = [row for row in rows if row.annotator == self.author]
        timed = len({row.sentence for row in own})
        caution = away_caution([row.includes_away for row in own])
        return costs.blended(assumed, fitted, costs.trust_in_log(timed)), timed, caution

    @property
    def cost(self) -> CostModel:
        return costs.pay_model(Pay(self.plan.pay), self.timing[0])

    def _weigh_work(self, error: np.ndarray, progress: Progress) -> None:
        work = project_consensus(self.store, progress)
        self.weighed = work.result
        with self.store.read() as db:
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

    def _by_text(self) -> tuple[np.ndarray, np.ndarray]:
        with self.store.read() as db:
            weights = {text.id: text.weight for text in list_texts(db)}
            others = texts_of_others(db, self.author)
        ids, sizes = self._index.text_ids.tolist(), np.diff(self._index.bounds) - 1
        weight = np.repeat(np.array([weights.get(each, 0.0) for each in ids], float), sizes)
        return weight, np.repeat(np.array([each not in others for each in ids], bool), sizes)

    def _lexemes(self, forms: np.ndarray) -> np.ndarray:
        if "headword" not in self.store.scheme:
            return forms
        readings = self._index.vocabulary.readings
        headwords = readings.column("headword")[self._index.best.reading[self._rows]]
        return np.where(headwords > 0, headwords, len(readings.values["headword"]) + forms)
