"""Telling whether a row that says `suggested` was edited, where it has no fingerprint.

People edit the tags and leave the confidence, which then shows whose suggestion the row was.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from sqlalchemy import Connection

from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.document import Label, Status, Word
from nuhara.corpus.records import StoredWord, Suggestion
from nuhara.corpus.reimport.annotation_history import RowContent
from nuhara.corpus.store.loading import load_sentence
from nuhara.corpus.store.texts import context_at, context_of, sentence_of
from nuhara.morph.any_model import AnyModel, starting_model
from nuhara.morph.model import Model
from nuhara.morph.scheme import Scheme

_ROUNDING = 0.6e-4
"""Files give a confidence to four places."""


class SuggestionEditDetector:
    def __init__(
        self,
        db: Connection,
        scheme: Scheme,
        merges: Merges,
        pairs: Sequence[tuple[StoredWord, Word]],
        absent_columns: Sequence[str],
    ) -> None:
        self._absent_columns = absent_columns
        self._db, self._scheme, self._merges = db, scheme, merges
        self._rows = [
            (word, label)
            for word, given in pairs
            for label in given.labels
            if label.status is Status.SUGGESTED and label.confidence is not None
        ]

    def was_edited(self, word: StoredWord, label: Label) -> bool | None:
        """None if it cannot be told."""
        if (offer := self._source.get(word.id)) and _has_confidence_of(label, offer):
            return not self._says(label, offer)
        return False if any(self._says(label, each) for each in known_suggestions(word)) else None

    def _says(self, label: Label, offer: Suggestion) -> bool:
        offered = RowContent(*self._merges.follow(offer.analysis), offer.length)
        label = offered.fill(label, self._absent_columns)
        return (*self._merges.follow(label.analysis, label.entry), label.length) == offered

    @cached_property
    def _source(self) -> Mapping[int, Suggestion]:
        """The suggestions that the file was written from: those stored, or the shipped model's."""
        stored = {word.id: word.suggestion for word, _ in self._rows if word.suggestion}
        if self._explains_most(stored):
            return stored
        model = starting_model(self._scheme)
        # The tables of Nuhara 0.1.0 have the same model's confidences, before it was calibrated.
        models = [model, model.with_calibrator(None)] if isinstance(model, Model) else [model]
        return next(filter(self._explains_most, map(self._suggest_afresh, models)), {})

    def _explains_most(self, offers: Mapping[int, Suggestion]) -> bool:
        """One equal confidence among many rows is chance."""
        rows = ((label, offers[word.id]) for word, label in self._rows if word.id in offers)
        return 2 * sum(_has_confidence_of(*row) for row in rows) >= len(self._rows)

    def _suggest_afresh(self, model: AnyModel) -> dict[int, Suggestion]:
        queries, word_ids = [], dict[int, None]()
        starts = {key: context_of(self._db, key) for key in {w.text_id for w, _ in self._rows}}
        for word, _ in self._rows:
            if word.id not in word_ids and (head := sentence_of(self._db, word.id)):
                words = load_sentence(self._db, head, ()).words
                context = context_at(self._db, head, starts[word.text_id])
                queries.append(context.query([w.form for w in words]))
                word_ids.update(dict.fromkeys(each.id for each in words))
        rankings = (ranking for answer in model.analyse(queries) for ranking in answer)
        return {
            key: Suggestion.of(ranking[0], model.name)
            for key, ranking in zip(word_ids, rankings, strict=False)
            if ranking
        }


def known_suggestions(word: StoredWord) -> Iterator[Suggestion]:
    """The word's suggestion, and those that its annotators were shown."""
    shown = (each.shown for each in word.annotations if not each.reviews_published)
    return filter(None, (word.suggestion, *shown))


def _has_confidence_of(label: Label, offer: Suggestion) -> bool:
    if label.confidence is None or offer.confidence is None:
        return False
    return abs(label.confidence - offer.confidence) < _ROUNDING
