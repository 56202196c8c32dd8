"""The trained analyzer."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial

import numpy as np
from threadpoolctl import ThreadpoolController

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Doubt, Query, Ranking, Reading
from nuhara.morph.dictionary_words import Homograph
from nuhara.morph.doubt.assessor import Assessor
from nuhara.morph.doubt.calibrator import PREDICTORS, Calibrator, Predictors
from nuhara.morph.doubt.foreign_text import ForeignText
from nuhara.morph.doubt.homograph_entries import HomographEntries
from nuhara.morph.doubt.predictors import PredictorReader
from nuhara.morph.engine.arrays import Bools, Floats, Keys
from nuhara.morph.engine.decoding.decoder import Decoder, RankedWords
from nuhara.morph.engine.lexicon.letter_codes import text_keys
from nuhara.morph.engine.lexicon.lexicon import Lexicon
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.weight_shapes import enlarged
from nuhara.morph.engine.scoring.weights import Weights, packed
from nuhara.morph.manuscripts.reader import ManuscriptReader
from nuhara.morph.script import consonants

_thread_pools = cache(ThreadpoolController)
"""A program that imports Nuhara may have BLAS threads, which only spin on such small matrices."""


class Model:
    """An `Analyzer`. It caches words between calls, so one thread may use it at a time."""

    def __init__(
        self,
        lexicon: Lexicon,
        weights: Weights,
        features: FeatureSet,
        calibrator: Calibrator | None = None,
        added: Sequence[Analysis] = (),
        homographs: Sequence[Homograph] = (),
    ) -> None:
        """Without a calibrator, its probabilities are the engine's own."""
        self.lexicon, self.weights, self.features = lexicon, weights, features
        self.calibrator, self._added, self._homographs = calibrator, added, homographs
        self._manuscripts = ManuscriptReader(lexicon)
        self._entries = HomographEntries(homographs)
        self._foreign_text = ForeignText()

    def with_calibrator(self, calibrator: Calibrator | None) -> "Model":
        return Model(
            self.lexicon, self.weights, self.features, calibrator, self._added, self._homographs
        )

    def with_lexemes(
        self, words: Iterable[Analysis], homographs: Sequence[Homograph] = ()
    ) -> "Model":
        """The same model, by name and when saved, which also reads the forms of these lexemes.

        A headword that it knows in the same category stays as it is. If it is calibrated, it also
        doubts the homographs that nothing settles.
        """
        known = {
            (headword, "noun" if kind == "proper" else kind)
            for headword, _, kind in self.lexicon.lexemes
        }
        added = [each for each in words if (each["headword"], each["category"]) not in known]
        if not added and not homographs:
            return self
        return Model(
            self.lexicon, self.weights, self.features, self.calibrator, added, homographs
        ).ready()

    @cached_property
    def name(self) -> str:
        """Derived from its content, so equal models have equal names on any machine."""
        digest = hashlib.sha256(repr(self.lexicon.lexemes).encode())
        for array in (self.lexicon.entries, *(self.weights[name] for name in sorted(self.weights))):
            digest.update(np.ascontiguousarray(array).view(np.uint8).data)
        if self.calibrator:
            digest.update(repr(self.calibrator).encode())
        return digest.hexdigest()[:12]

    @cached_property
    def _decoder(self) -> Decoder:
        lexicon, weights = self.lexicon, self.weights
        if self._added:
            lexicon = lexicon.copy()
            lexicon.add_words(self._added)
            weights = packed(enlarged(weights, lexicon, self.features))
        return Decoder(lexicon, weights, self.features)

    @cached_property
    def _assessor(self) -> Assessor | None:
        return Assessor(self.calibrator, self._decoder.cache) if self.calibrator else None

    @cached_property
    def _words(self) -> Keys:
        return np.sort(self.lexicon.entries["word"])

    def ready(self) -> "Model":
        """Index the lexicon and try each step now, so that the first analysis is no slower."""
        self.analyse([Query(["ܐ"], [{"category": "verb"}])])
        return self

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        analyse = partial(self._manuscripts.analyse, self)
        if self.calibrator and self._homographs:
            analyse = partial(self._entries.analyse, analyse)
        answers = analyse(queries, max(limit, 1))
        if self.calibrator:
            self._foreign_text.doubt(queries, answers)
        return answers

    def analyse_as_written(self, queries: Sequence[Query], limit: int) -> list[list[Ranking]]:
        """Taking every word to be Syriac, and written out."""
        with _thread_pools().limit(limits=1):
            return self._decoder.analyse(queries, limit, self._assessor)

    def predictors(self, queries: Sequence[Query]) -> tuple[list[Reading], Predictors]:
        """What a calibrator is fitted on: each word's best reading, and its predictors of error."""
        reader = PredictorReader(self._decoder.cache.generator)
        parts: list[Predictors] = [np.zeros((len(PREDICTORS), 0), np.float32)]

        def record(ranked: RankedWords, guessed: Bools) -> tuple[Floats, dict[int, Doubt]]:
            parts.append(reader.read(ranked))
            return np.zeros(len(guessed)), {}

        answers = self._decoder.analyse(queries, 1, record)
        return [each[0] for sentence in answers for each in sentence], np.hstack(parts)

    def knows(self, word: str) -> bool:
        """Whether the training data had a word with these consonants."""
        [key] = text_keys([consonants(word)])
        return bool(self._words.searchsorted(key) < self._words.searchsorted(key, "right"))

    def __reduce__(self) -> tuple[type["Model"], tuple[object, ...]]:
        """A child process gets the model without its cache."""
        return Model, (
            self.lexicon,
            self.weights,
            self.features,
            self.calibrator,
            self._added,
            self._homographs,
        )
