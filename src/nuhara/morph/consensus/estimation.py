"""Expectation maximisation over who is how able, and which analyses are true.

A person who is shown a suggestion may take it unchecked. Otherwise they are right with their own
probability, or make one of the kinds of mistake in their own proportions.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.analysis import Analysis
from nuhara.morph.consensus.cases import Case, Evidence
from nuhara.morph.scheme import WHOLE, Scheme

# Priors, as if so many words had been seen: right and each kind of mistake; unchecked and checked.
_OUTCOMES_BEFORE = np.array([8.5, 0.8, 0.5, 0.2])
_RELIANCE_BEFORE = np.array([3.0, 7.0])
_MOST_ROUNDS, _SETTLED = 40, 1e-3
_NEGLIGIBLE = 0.005

Skill: TypeAlias = Sequence[float]
"""A person's share of suggestions taken unchecked, and then their share of each outcome."""


@dataclass(frozen=True, slots=True)
class Ability:
    """The share of a person's answers that are right, with its 95% interval."""

    mean: float
    low: float
    high: float
    words: int


class Consensus:
    def __init__(
        self, cases: Sequence[Case], scheme: Scheme, skills: Mapping[str, Skill] | None = None
    ) -> None:
        """Each case has at least one opinion, and there is at least one case.

        `skills` are those that other cases showed, for cases that are no fair sample of the work.
        """
        self._scheme = scheme
        self._evidence = evidence = Evidence(cases, scheme)
        people = len(evidence.people)
        person, took = (each[evidence.pair_opinion] for each in (evidence.person, evidence.took))
        chances = np.column_stack([evidence.pair_is_right, evidence.pair_mistakes])
        outcomes = np.tile(_OUTCOMES_BEFORE / _OUTCOMES_BEFORE.sum(), (people, 1))
        reliance = np.full(people, _RELIANCE_BEFORE[0] / _RELIANCE_BEFORE.sum())
        if skills is not None:
            for at, name in enumerate(evidence.people):
                if name in skills:
                    reliance[at], outcomes[at] = skills[name][0], skills[name][1:]
        offers = np.bincount(evidence.person, evidence.took >= 0, people)
        for _ in range(_MOST_ROUNDS):
            unchecked = reliance[person] * (took == 1)
            ways = chances * outcomes[person] * (1 - unchecked)[:, None]
            likelihood = unchecked + ways.sum(axis=1)
            self._posterior = self._weigh(np.bincount(evidence.pair_truth, np.log(likelihood)))
            if skills is not None:
                break
            share = self._posterior[evidence.pair_truth] / likelihood
            counts = np.column_stack([np.bincount(person, way * share, people) for way in ways.T])
            counts += _OUTCOMES_BEFORE
            before, outcomes = outcomes, counts / counts.sum(axis=1, keepdims=True)
            taken = np.bincount(person, unchecked * share, people) + _RELIANCE_BEFORE[0]
            reliance = taken / (offers + _RELIANCE_BEFORE.sum())
            if np.abs(outcomes - before).max() < _SETTLED:
                break
        found = np.column_stack([reliance, outcomes]).tolist()
        self.skills: dict[str, Skill] = dict(zip(evidence.people, found, strict=True))

    @cached_property
    def truths(self) -> list[list[tuple[Analysis, float]]]:
        """For each case, the analyses that may be true, the likeliest first.

        What their probabilities leave is the chance that it is none of them.
        """
        evidence = self._evidence
        posterior = np.where(evidence.analysis > 0, self._posterior, -1.0)
        likeliest = np.maximum.reduceat(posterior, evidence.starts)[evidence.word]
        kept = np.flatnonzero(posterior >= np.minimum(likeliest, _NEGLIGIBLE))
        truths: list[list[tuple[Analysis, float]]] = [[] for _ in evidence.starts]
        for at in kept[np.argsort(-posterior[kept], kind="stable")].tolist():
            truth = evidence.analyses[evidence.analysis[at]]
            truths[evidence.word[at]].append((truth, float(posterior[at])))
        return truths

    def abilities(self) -> dict[str, dict[str, Ability]]:
        """For each person, by step. A step counts the words to which it truly applies."""
        from scipy.special import betaincinv

        evidence, scheme = self._evidence, self._scheme
        person = evidence.person[evidence.pair_opinion]
        found: dict[str, dict[str, Ability]] = {name: {} for name in evidence.people}
        for step in (*scheme.steps, WHOLE):
            fields = [each for each in scheme.fields if step in (each.step, WHOLE)]
            applies = np.array([any(f.applies_to(a) for f in fields) for a in evidence.analyses])
            applies[0] = step == WHOLE
            weight = (self._posterior * applies[evidence.analysis])[evidence.pair_truth]
            is_right = evidence.differing([evidence.names.index(f.name) for f in fields]) == 0
            if step == WHOLE:
                is_right = evidence.pair_is_right
            rights, totals = (np.bincount(person, each) for each in (weight * is_right, weight))
            for name, right, total in zip(evidence.people, rights, totals, strict=True):
                if total >= 1:
                    a, b = right + 0.5, total - right + 0.5
                    low, high = betaincinv(a, b, [0.025, 0.975]).tolist()
                    found[name][step] = Ability(float(a / (a + b)), low, high, round(total))
        return found

    def _weigh(self, log_likelihood: NDArray[np.number[Any]]) -> NDArray[np.float64]:
        evidence = self._evidence
        scores = evidence.log_prior + log_likelihood
        weights = np.exp(scores - np.maximum.reduceat(scores, evidence.starts)[evidence.word])
        posterior: NDArray[np.float64] = weights / evidence.sums(weights)
        return posterior
