"""How many participants a design needs."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import scipy

from nuhara.errors import NuharaError

MOST_PARTICIPANTS = 10_000


@dataclass(frozen=True, slots=True)
class Plan:
    """A design in which every participant meets every sentence, the conditions rotating."""

    effect_percent: float = 15.0
    """The saving in time, against none, that the study should be able to show."""
    conditions: int = 16
    sentences: int = 30
    words_per_sentence: float = 5.0
    word_noise: float = 0.55
    """The standard deviation of a word's time about its expected time, as a share of that."""
    sentence_noise: float = 0.15
    """The same, for what one person's words in one sentence have in common."""
    power: float = 0.8

    def __post_init__(self) -> None:
        if not 0 < self.effect_percent < 100 or not 0 < self.power < 1:
            raise NuharaError(
                "The saving to detect and the power must lie between 0 and 100 per cent. "
                "Try a saving of 15 and a power of 80."
            )
        if self.conditions < 2 or self.sentences < 2 or not self.words_per_sentence >= 1:
            raise NuharaError(
                "A design needs at least two conditions, two sentences and one word a sentence. "
                "Raise whichever is lower."
            )


def power(plan: Plan, participants: int, corrected: bool = True) -> float:
    """The chance that one condition's saving is found, at the 5% level.

    `corrected` shares that level among the comparisons with none, by Šidák's rule.
    """
    freedom = (participants - 1) * (plan.sentences - 1) - (plan.conditions - 1)
    if freedom < 2:
        return 0.0
    variance = plan.sentence_noise**2 + plan.word_noise**2 / plan.words_per_sentence
    trials = participants * plan.sentences / plan.conditions
    shift = -math.log1p(-plan.effect_percent / 100) / math.sqrt(2 * variance / trials)
    level = 1 - 0.95 ** (1 / (plan.conditions - 1)) if corrected else 0.05
    critical = scipy.special.stdtrit(freedom, 1 - level / 2)
    missed = float(scipy.special.nctdtr(freedom, shift, critical))
    return 1.0 if math.isnan(missed) else 1 - missed  # SciPy gives up far out in the tail.


def participants_needed(plan: Plan, corrected: bool = True) -> int | None:
    """The fewest that reach the plan's power, unless that is beyond `MOST_PARTICIPANTS`."""
    counts = range(MOST_PARTICIPANTS + 1)
    found = bisect_left(counts, True, key=lambda n: power(plan, n, corrected) >= plan.power)
    return found if found <= MOST_PARTICIPANTS else None
