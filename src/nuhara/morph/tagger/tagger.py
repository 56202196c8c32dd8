"""A trained tagger, as an analyzer."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import Query, Ranking, Reading
from nuhara.morph.scheme import LENGTH, Scheme
from nuhara.morph.tagger.features import after_state, sentence_features, word_features
from nuhara.morph.tagger.states import State, allowed_states, successions, tags_of

_PRECEDENT_SCORE = 5.0
_NEGLIGIBLE = 1e-4


Floats: TypeAlias = NDArray[np.float64]

# What a constraint rules out stays barely possible, so that no constraints can empty the chain.
_RULED_OUT = 1e-30


class Chain:
    """Each word's state is a softmax of its own scores and those of the state before it."""

    def __init__(self, scores: Floats, following: Floats, allowed: NDArray[np.bool_]) -> None:
        """`following` holds exponentiated scores, with a last row for the start."""
        own = np.exp(scores - scores.max(axis=1, keepdims=True))
        self._following = following
        self._totals = own @ following.T
        self._own = own * np.where(allowed, 1.0, _RULED_OUT)
        self._behind = np.ones_like(own)
        for at in range(len(own) - 2, -1, -1):
            ahead = following[:-1] @ (self._own[at + 1] * self._behind[at + 1])
            ahead /= self._totals[at + 1, :-1]
            self._behind[at] = ahead / ahead.max()
        self.marginals = np.empty_like(own)
        reaching = following[-1]
        for at in range(len(own)):
            forward = reaching * self._own[at]
            forward /= forward.sum()
            both = forward * self._behind[at]
            self.marginals[at] = both / both.sum()
            if at + 1 < len(own):
                reaching = (forward / self._totals[at + 1, :-1]) @ following[:-1]

    def step(self, at: int, old: int, new: int) -> float:
        """That the word after `at` is in state `new`, if the word at `at` is in state `old`."""
        if at + 1 == len(self._own):
            return 0.0
        weights = self._following[old] * self._own[at + 1] * self._behind[at + 1]
        return float(weights[new] / weights.sum())


@dataclass(frozen=True)
class Tagger:
    scheme: Scheme
    states: Sequence[State]
    features: Mapping[str, int]
    weights: NDArray[np.float32]
    """A row for each feature and a last one for the bias, with a column for each state."""
    typed: Mapping[str, Sequence[Analysis]]
    """Each word's analyses that have typed fields, commonest first. Those are looked up."""

    @classmethod
    def untrained(cls, scheme: Scheme) -> "Tagger":
        """It offers only what people have chosen for the same words."""
        return cls(scheme, [], {}, np.zeros((1, 0), np.float32), {})

    @cached_property
    def name(self) -> str:
        content = self.weights.tobytes() + repr((self.states, self.typed)).encode()
        return f"{self.scheme.name}-{hashlib.sha256(content).hexdigest()[:8]}"

    def knows(self, word: str) -> bool:
        return f"word {word.casefold()}" in self.features

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        return [self._analyse(query, limit) for query in queries]

    def _analyse(self, query: Query, limit: int) -> list[Ranking]:
        words = query.words
        units = min(len(words), 1) if self.scheme.target == "sentence" else len(words)
        constraints = query.constraints[:units] or [{}] * units
        precedents = query.precedents[:units] or [()] * units
        chain = None
        if self.states and words:
            allowed = allowed_states(self.states, constraints, self.scheme)
            chain = Chain(self._scores(words, precedents), self._following, allowed)
        rankings: list[Ranking] = []
        for at, fixed in enumerate(constraints):
            readings = list(self._readings(chain, at, limit)) if chain else []
            rankings.append(self._rank(words[at], readings, fixed, precedents[at])[:limit])
        return rankings + [()] * (len(words) - units)

    @cached_property
    def _following(self) -> Floats:
        rows = [self._score([after_state(state)]) for state in (*range(len(self.states)), -1)]
        return np.exp(np.array(rows)) * successions(self.states)

    @cached_property
    def _numbers(self) -> dict[State, int]:
        return {state: number for number, state in enumerate(self.states)}

    def _score(self, features: Sequence[str]) -> Floats:
        rows = [row for each in features if (row := self.features.get(each)) is not None]
        score: Floats = self.weights[rows].sum(axis=0, dtype=np.float64)
        return score

    def _scores(self, words: Sequence[str], precedents: Sequence[Sequence[Analysis]]) -> Floats:
        whole = self.scheme.target == "sentence"
        seen = [sentence_features(words)] if whole else word_features(words)
        scores: Floats = np.array([self._score(each) for each in seen]) + self.weights[-1]
        for at, earlier in enumerate(precedents):
            for state in {State(tags_of(each, self.scheme)) for each in earlier} & {*self._numbers}:
                scores[at, self._numbers[state]] += _PRECEDENT_SCORE
        return scores

    def _readings(self, chain: Chain, at: int, limit: int) -> Iterator[Reading]:
        shares = chain.marginals[at]
        if self.scheme.target != "span":
            for state in np.argsort(-shares, kind="stable")[:limit]:
                yield Reading(self.states[state].tags, float(shares[state]))
            return
        starts = [n for n, state in enumerate(self.states) if state.tags.pairs and not state.inside]
        yield Reading(Analysis(), max(0.0, 1 - float(shares[starts].sum())))
        for state in starts:
            tags = self.states[state].tags
            inside = self._numbers[State(tags, inside=True)]
            reached, length = float(shares[state]), 1
            while reached > _NEGLIGIBLE:
                onward = reached * chain.step(
                    at + length - 1, inside if length > 1 else state, inside
                )
                yield Reading(tags.replace({LENGTH: str(length)}), reached - onward)
                reached, length = onward, length + 1

    def _rank(
        self, word: str, readings: list[Reading], fixed: Constraints, earlier: Sequence[Analysis]
    ) -> list[Reading]:
        readings.sort(key=lambda each: -each.probability)
        # A person's earlier choice is offered even if the model has never met its tags.
        unmet = [a for a in earlier if State(tags_of(a, self.scheme)) not in self._numbers]
        if unmet:
            rest = [each._replace(probability=each.probability / 2) for each in readings]
            readings = [*(Reading(each, 0.5 / len(unmet)) for each in unmet), *rest]
        tags = {name: value for name, value in fixed.items() if name not in self._typed_fields}
        meeting = [each for each in readings if each.analysis.meets(tags)]
        if fixed and not meeting:
            meeting = [Reading(readings[0].analysis if readings else Analysis(), 0.0, guessed=True)]
        return [
            each._replace(analysis=self._with_typed(word, each.analysis, earlier).replace(fixed))
            for each in meeting
        ]

    @cached_property
    def _typed_fields(self) -> set[str]:
        return {each.name for each in self.scheme.fields if each.kind != "choice"}

    def _with_typed(self, word: str, tags: Analysis, earlier: Sequence[Analysis]) -> Analysis:
        known = (*earlier, *self.typed.get(word.casefold(), ())) if self._typed_fields else ()
        return next((each for each in known if tags_of(each, self.scheme) == tags), tags)
