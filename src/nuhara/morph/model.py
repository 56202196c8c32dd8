"""The trained analyzer."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query, Ranking
from nuhara.morph.engine.decoding.decoder import Decoder
from nuhara.morph.engine.lexicon.letter_codes import text_keys
from nuhara.morph.engine.lexicon.lexicon import Lexicon
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.weight_shapes import enlarged
from nuhara.morph.engine.scoring.weights import Weights, packed
from nuhara.morph.script import consonants


class Model:
    """An `Analyzer`. It caches words between calls, so one thread may use it at a time."""

    def __init__(
        self,
        lexicon: Lexicon,
        weights: Weights,
        features: FeatureSet,
        added: Sequence[Analysis] = (),
    ) -> None:
        self.lexicon, self.weights, self.features = lexicon, weights, features
        self._added = added

    def with_lexemes(self, words: Iterable[Analysis]) -> "Model":
        """The same model, by name and when saved, which also reads the forms of these lexemes.

        A headword that it knows in the same category stays as it is.
        """
        known = {
            (headword, "noun" if kind == "proper" else kind)
            for headword, _, kind in self.lexicon.lexemes
        }
        added = [each for each in words if (each["headword"], each["category"]) not in known]
        return Model(self.lexicon, self.weights, self.features, added).ready() if added else self

    @cached_property
    def name(self) -> str:
        """Derived from its content, so equal models have equal names on any machine."""
        digest = hashlib.sha256(repr(self.lexicon.lexemes).encode())
        for array in (self.lexicon.entries, *(self.weights[name] for name in sorted(self.weights))):
            digest.update(np.ascontiguousarray(array).view(np.uint8).data)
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
    def _words(self) -> frozenset[int]:
        return frozenset(self.lexicon.entries["word"].tolist())

    def ready(self) -> "Model":
        """Index the lexicon and try each step now, so that the first analysis is no slower."""
        self.analyse([Query(["ܐ"], [{"category": "verb"}])])
        return self

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        return self._decoder.analyse(queries, max(limit, 1))

    def knows(self, word: str) -> bool:
        """Whether the training data had a word with these consonants."""
        return int(text_keys([consonants(word)])[0]) in self._words

    def __reduce__(self) -> tuple[type["Model"], tuple[object, ...]]:
        """A child process gets the model without its cache."""
        return Model, (self.lexicon, self.weights, self.features, self._added)
