"""Invented timings whose true effects are known: the example, and the proof of the methods."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import compress
from typing import Any, Literal

import numpy as np
from scipy import special

from nuhara.analysis.bayes.model import Codes, Floats
from nuhara.study.survey_table import SurveyColumn
from nuhara.study.timing_table import ConditionLabel, TimingRow

LEVELS = (25, 36, 47, 58, 68, 79, 90)
CONDITIONS = ("none", *(f"{level}{cp}" for level in LEVELS for cp in ("", "+cp")), "100")
# Each category's share of words, and its time relative to a noun's.
_CATEGORIES = {
    "noun": (0.33, 1.0),
    "verb": (0.27, 1.4),
    "particle": (0.22, 0.55),
    "pronoun": (0.10, 0.8),
    "adjective": (0.05, 1.0),
    "numeral": (0.03, 1.3),
}
_FIELD_SHARES = {"segmentation": 0.2, "category": 0.15, "tags": 0.35, "headword": 0.3}
_LINK_RATE = 0.3
_ANCHORING = {"prefix": 0.05, "category": 0.1, "state": 0.3, "headword": 0.2}
"""The chance that a wrong suggestion for the field is accepted."""


def _rising_with_level(at_zero: float, at_hundred: float) -> dict[str, float]:
    levels = {name: ConditionLabel.parse(name).level for name in CONDITIONS}
    step = (at_hundred - at_zero) / 100
    return {name: 0 if level is None else at_zero + step * level for name, level in levels.items()}


@dataclass(frozen=True)
class Scenario:
    """By default, the size of the published study. Spreads and time effects are in logs."""

    participants: int = 9
    sentences: int = 30
    words: int = 152
    extra_words: int = 169
    seconds: float = 60.0
    time_effects: Mapping[str, float] = field(default_factory=lambda: _rising_with_level(0.3, -0.5))
    accuracy_effects: Mapping[str, float] = field(
        default_factory=lambda: _rising_with_level(-0.2, 1)
    )
    link_cost: float = 0.2
    """The share by which a word that shows links takes longer."""
    word_noise: float = 0.5
    sentence_noise: float = 0.15
    shape: Literal["lognormal", "gamma"] = "lognormal"


@dataclass(frozen=True)
class Simulated:
    rows: list[TimingRow]
    seconds: dict[str, float]
    """The true mean under each condition, links included."""
    accuracy: dict[str, float]
    surveys: dict[str, SurveyColumn]


def simulate(scenario: Scenario | None = None, seed: int = 0) -> Simulated:
    plan, rng = scenario or Scenario(), np.random.default_rng(seed)
    conditions = list(plan.time_effects)
    labels = [ConditionLabel.parse(name) for name in conditions]
    who, sentence, position, assigned = _schedule(plan, conditions, rng)
    count = who.size
    word = np.unique(sentence * 1000 + position, return_inverse=True)[1]
    trial = np.unique(who * (sentence.max() + 1) + sentence, return_inverse=True)[1]

    def shared(groups: Codes, sd: float) -> Any:
        return rng.normal(0, sd, groups.max() + 1)[groups]

    shares, costs = np.array(list(_CATEGORIES.values())).T
    category = rng.choice(shares.size, word.max() + 1, p=shares)[word]
    practice = -0.05 * np.log2(np.minimum(sentence, plan.sentences) + 1)
    base = np.exp(shared(who, 0.3) + shared(sentence, 0.12) + shared(word, 0.25) + practice)
    base *= costs[category] * np.where(position == 0, 1.3, 1)
    base *= plan.seconds / base.mean()
    ratios = np.exp(list(plan.time_effects.values()))
    link_rates = _LINK_RATE * np.array([label.propagation for label in labels])
    shown = rng.random(count) < link_rates[assigned]
    seconds = base * ratios[assigned] * (1 + plan.link_cost * shown) * _noise(plan, count, rng)
    seconds *= np.exp(shared(trial, plan.sentence_noise) - plan.sentence_noise**2 / 2)

    odds = 1.9 + shared(who, 0.3) + shared(word, 0.5) + shared(trial, 0.2)
    lifts = np.array([plan.accuracy_effects.get(name, 0.0) for name in conditions])
    decisions, chance = (
        rng.integers(3, 11, word.max() + 1)[word],
        special.expit(odds + lifts[assigned]),
    )
    # Mistakes come together within a word: a wrong category takes its tags with it.
    accuracy = rng.binomial(decisions, rng.beta(8 * chance, 8 * (1 - chance))) / decisions
    quality = np.array([1.0 if label.level is None else label.level / 100 for label in labels])
    corrected = rng.random(count) > quality[assigned] ** 2
    clicked = shown & (rng.random(count) < 0.5)
    parts = rng.dirichlet(20 * np.array(list(_FIELD_SHARES.values())), count) * seconds[:, None]
    wrong = rng.random((count, len(_ANCHORING))) > quality[assigned, None]
    accepted = wrong & (rng.random(wrong.shape) < list(_ANCHORING.values()))
    years = rng.integers(0, 15, plan.participants)
    categories, start = list(_CATEGORIES), datetime(2025, 1, 6, 9, tzinfo=UTC)
    rows = [
        TimingRow(
            f"P{who[i] + 1:02}",
            f"S{sentence[i] + 1:02}",
            int(position[i]),
            conditions[assigned[i]],
            categories[category[i]],
            float(seconds[i]),
            float(accuracy[i]),
            int(shown[i]),
            int(clicked[i]),
            corrected=bool(corrected[i]),
            phase="main" if sentence[i] < plan.sentences else "extra",
            simulated=True,
            started=(start + timedelta(days=int(sentence[i] * 6 // plan.sentences))).isoformat(),
            field_seconds=dict(zip(_FIELD_SHARES, parts[i].tolist(), strict=True)),
            wrong_suggested=tuple(compress(_ANCHORING, wrong[i])),
            wrong_accepted=tuple(compress(_ANCHORING, accepted[i])),
        )
        for i in range(count)
    ]
    totals = plan.seconds * ratios * (1 + plan.link_cost * link_rates)
    return Simulated(
        rows,
        dict(zip(conditions, totals.tolist(), strict=True)),
        {
            c: float(special.expit(odds + lift).mean())
            for c, lift in zip(conditions, lifts, strict=True)
        },
        {
            "entrance_years": SurveyColumn(
                "For how many years have you studied Syriac?",
                {f"P{at + 1:02}": str(each) for at, each in enumerate(years)},
            )
        },
    )


def _schedule(plan: Scenario, conditions: list[str], rng: np.random.Generator) -> list[Any]:
    """Annotator, sentence, position and condition of each word, from a shuffled Latin square."""
    size = len(conditions)
    square = (rng.permutation(size)[:, None] + rng.permutation(size)) % size
    spare = rng.multinomial(plan.words - plan.sentences, [1 / plan.sentences] * plan.sentences)
    words = [
        (who, sentence, position, square[sentence % size, who % size])
        for who in range(plan.participants)
        for sentence in range(plan.sentences)
        for position in range(spare[sentence] + 1)
    ]
    favourite = conditions.index("90+cp") if "90+cp" in conditions else size - 1
    words += [
        (extra // 5 % plan.participants, plan.sentences + extra // 5, extra % 5, favourite)
        for extra in range(plan.extra_words)
    ]
    return list(np.array(sorted(words)).T)


def _noise(plan: Scenario, count: int, rng: np.random.Generator) -> Floats:
    """Positive, with a mean of 1 and a standard deviation of `word_noise`."""
    if plan.shape == "gamma":
        return rng.gamma(plan.word_noise**-2, plan.word_noise**2, count)
    variance = np.log1p(plan.word_noise**2)
    return rng.lognormal(-variance / 2, np.sqrt(variance), count)
