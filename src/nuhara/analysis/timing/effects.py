"""From a posterior to what people ask: means by condition, and their differences."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from nuhara.analysis.bayes.model import Floats, Posterior

_TYPICAL_WORDS = 100
_LEVERAGE_DRAWS = 100
_MOST_LEVERAGE = 0.9


@dataclass(frozen=True, slots=True)
class Summary:
    """A posterior's mean, standard deviation and central 95% interval."""

    mean: float
    sd: float
    low: float
    high: float

    @classmethod
    def of(cls, draws: Floats) -> "Summary":
        low, high = np.quantile(draws, [0.025, 0.975]).tolist()
        return cls(float(draws.mean()), float(draws.std()), low, high)

    def times(self, factor: float) -> "Summary":
        return Summary(*(factor * x for x in (self.mean, self.sd, self.low, self.high)))

    def json(self) -> dict[str, float]:
        return asdict(self)


def condition_means(posterior: Posterior) -> dict[str, Floats]:
    """Draws of the mean that these same words and people would have under each condition."""
    model, draws = posterior.model, posterior.of("condition")
    effect = model.effect("condition")
    # Only differences between conditions are identified, so each draw loses its common level.
    shares = np.bincount(effect.codes, minlength=len(effect.labels)) / effect.codes.size
    relative = draws - (draws @ shares)[:, None]
    relative += (skew_allowance(posterior) - 1) * (relative - relative.mean(axis=0))
    linear = posterior.mean_linear()
    rest = np.sort(linear - relative.mean(axis=0)[effect.codes]) + level_shift(posterior, linear)
    typical = np.array(
        [part.mean() for part in np.array_split(rest, min(_TYPICAL_WORDS, rest.size))]
    )
    sizes = np.array([part.size for part in np.array_split(rest, typical.size)]) / rest.size
    return {
        label: model.expected(relative[:, [index]] + typical) @ sizes
        for index, label in enumerate(effect.labels)
    }


def level_shift(posterior: Posterior, linear: Floats) -> float:
    """What to add to the shrunken linear predictor for its mean to be the observed one."""
    model, shift = posterior.model, 0.0
    for _ in range(8 * (model.family != "normal")):
        mean = model.expected(linear + shift)
        slope = mean if model.family == "gamma" else mean * (1 - mean)
        shift += float(np.clip((model.y - mean).sum() / slope.sum(), -1, 1))
    return shift


def skew_allowance(posterior: Posterior) -> float:
    """The factor by which the doubt about a condition's mean time exceeds the posterior's.

    A very slow word is partly put down to its own word and trial effects. It then steadies the
    conditions' effects less than the fit assumes. This is a correction for that in the manner of
    Huber's for robust regression, with each word's leverage taken from the draws.
    """
    model = posterior.model
    if model.family != "gamma":
        return 1.0
    doubt = posterior.linear(posterior.thinned(_LEVERAGE_DRAWS)).var(axis=0)
    leverage = np.minimum(doubt / posterior.variance(model.noise).mean(), _MOST_LEVERAGE)
    ratio = model.y / model.expected(posterior.mean_linear())
    return max(1.0, float(ratio.mean() / np.mean(ratio / (1 + leverage * (ratio - 1)))))


def joint_reach(differences: Sequence[Floats]) -> float:
    """The standard deviations that intervals must reach to hold all at once, 95% of the time."""
    draws = np.column_stack(differences)
    scores = np.abs(draws - draws.mean(axis=0)) / draws.std(axis=0)
    return float(np.quantile(scores.max(axis=1), 0.95))


def clear_differences(differences: Mapping[str, Floats]) -> set[str]:
    """Those whose joint intervals exclude zero."""
    reach = joint_reach(list(differences.values())) if differences else 0.0
    return {name for name, each in differences.items() if abs(each.mean()) > reach * each.std()}
