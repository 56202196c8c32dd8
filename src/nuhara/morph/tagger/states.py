"""Analyses and constraints as states of a chain: one for each word, spans included."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import LENGTH, Scheme


class State(NamedTuple):
    tags: Analysis
    """The values of the fields that have a list to choose from."""
    inside: bool = False
    """The word continues a span."""


def tags_of(analysis: Analysis, scheme: Scheme) -> Analysis:
    return Analysis.of(_choices(analysis.as_dict(), scheme))


def states_of(sentence: Sentence, scheme: Scheme) -> list[list[tuple[State, float]]]:
    """Each word's weighted states, the weightiest first. A word that nobody decided has none."""
    known = [sorted(each.analyses, key=lambda pair: -pair[1]) for each in sentence]
    states = [[(State(tags_of(a, scheme)), weight) for a, weight in each] for each in known]
    if scheme.target != "span" or not any(known):
        return states
    # The lens marks each word outside a span. A table marks only the spans.
    if all(state.tags.pairs for each in states for state, _ in each):
        states = [each or [(State(Analysis()), 1.0)] for each in states]
    for start, analyses in enumerate(known):
        for analysis, weight in analyses[:1]:
            for inner in range(start + 1, min(start + int(analysis[LENGTH] or 1), len(known))):
                states[inner] = [(State(tags_of(analysis, scheme), inside=True), weight)]
    return states


def allowed_states(
    states: Sequence[State], constraints: Sequence[Constraints], scheme: Scheme
) -> NDArray[np.bool_]:
    """For each word, the states that its constraints and any span over it leave open."""
    inside = np.array([state.inside for state in states])
    is_span = np.array([bool(state.tags.pairs) for state in states])
    allowed = np.ones((len(constraints), len(states)), bool)
    covered = 0
    for at, fixed in enumerate(constraints):
        if fixed and at >= covered:
            wanted = _choices(fixed, scheme)
            allowed[at] &= ~inside & [state.tags.meets(wanted) for state in states]
            if LENGTH in fixed and (not wanted or any(wanted.values())):
                covered = at + int(fixed[LENGTH] or 1)
                allowed[at] &= is_span
                allowed[at + 1 : covered] = inside
                allowed[covered : covered + 1] = ~inside
    return allowed


def successions(states: Sequence[State]) -> NDArray[np.bool_]:
    """Which state may follow which. The last row is the start of a sentence."""
    rows = [[not new.inside or new.tags == old.tags for new in states] for old in states]
    return np.array([*rows, [not new.inside for new in states]])


def _choices(values: Constraints, scheme: Scheme) -> dict[str, str]:
    return {n: v for n, v in values.items() if n in scheme and scheme[n].kind == "choice"}
