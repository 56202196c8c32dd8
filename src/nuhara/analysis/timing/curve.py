"""Smooths the conditions' means over the level of the suggestions, so that levels share strength.

This is the second stage of a two-stage dose-response analysis (Pinheiro and others, 2014). The
first estimates each condition on its own. Here those estimates, with their covariance, are the
data of a Gaussian process: a straight line plus bends, whose size and width the data choose.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import scipy

from nuhara.analysis.bayes.model import Floats
from nuhara.study.timing_table import ConditionLabel

_DRAWS = 4000
_VAGUE = 1.5
"""The prior sd of what is not smoothed, in logs or log odds."""
_BEND_SIZES = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64)
_BEND_WIDTHS = (8, 25, 75)
"""In points of level. The narrowest lets each level go its own way."""


@dataclass(frozen=True, slots=True)
class ConditionEstimates:
    """Each condition's mean on its own: in log seconds, or in log odds of a right decision."""

    is_time: bool
    conditions: Sequence[str]
    mean: Sequence[float]
    covariance: Sequence[Sequence[float]]

    @classmethod
    def of(cls, means: Mapping[str, Floats], is_time: bool) -> "ConditionEstimates":
        """From draws of seconds, or of per cent right."""
        draws = np.array(list(means.values()))
        linked = np.log(draws) if is_time else scipy.special.logit(draws / 100)
        covariance = np.atleast_2d(np.cov(linked))
        return cls(is_time, list(means), linked.mean(axis=1).tolist(), covariance.tolist())


def smoothed(estimates: ConditionEstimates, labels: Sequence[ConditionLabel]) -> Floats:
    """Draws (down) of seconds or per cent right, for each label (across).

    The labels begin with those of the estimates, in order. The rest are places between them.
    """
    rng, count = np.random.default_rng(0), len(estimates.conditions)
    mean, covariance = np.array(estimates.mean), np.array(estimates.covariance)
    # The first stage identifies only the differences between conditions.
    contrasts = np.eye(count)[1:] - np.eye(count)[0]
    seen, noise = contrasts @ mean, contrasts @ covariance @ contrasts.T
    observe = contrasts @ np.eye(count, len(labels))
    priors = _priors(labels)
    totals = observe @ priors @ observe.T + noise
    evidence = -(np.linalg.solve(totals, seen) @ seen + np.linalg.slogdet(totals)[1]) / 2
    parts = []
    for index, size in enumerate(rng.multinomial(_DRAWS, scipy.special.softmax(evidence))):
        if size:
            cross = observe @ priors[index]
            gain = np.linalg.solve(totals[index], cross).T
            root = np.linalg.cholesky(priors[index] - gain @ cross + 1e-9 * np.eye(len(labels)))
            parts.append(gain @ seen + rng.standard_normal((size, len(labels))) @ root.T)
    draws = np.concatenate(parts)
    draws += np.average(mean - draws[:, :count], axis=1, weights=1 / np.diag(covariance))[:, None]
    result: Floats = np.exp(draws) if estimates.is_time else 100 * scipy.special.expit(draws)
    return result


def _priors(labels: Sequence[ConditionLabel]) -> Floats:
    """A covariance for each width, size of the curve's bends, and size of propagation's bends."""
    on_curve = np.array([label.level is not None and not label.extras for label in labels], float)
    levels = np.array([label.level or 0 for label in labels], float)
    side = on_curve * [0.5 if label.propagation else -0.5 for label in labels]
    slope = on_curve * (levels - 60) / 50
    shared, propagated, sloped = (np.outer(v, v) for v in (on_curve, side, slope))
    vague = _VAGUE**2 * (np.diag(1 - on_curve) + shared + propagated + sloped)
    priors = []
    for width in _BEND_WIDTHS:
        apart = np.sqrt(3) * abs(levels[:, None] - levels) / width
        bends = (1 + apart) * np.exp(-apart)  # Matérn 3/2.
        priors += [
            vague + size**2 * shared * bends + of_cp**2 * propagated * (bends + sloped)
            for size, of_cp in product(_BEND_SIZES, repeat=2)
        ]
    return np.array(priors)
