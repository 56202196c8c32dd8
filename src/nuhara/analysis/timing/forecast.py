"""The hours that the remaining words need."""

import math
from dataclasses import dataclass
from statistics import NormalDist, fmean
from typing import Self

import numpy as np
import scipy

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.timing.data import Factor, Timings
from nuhara.analysis.timing.effects import Summary
from nuhara.analysis.timing.pace_model import PaceModel
from nuhara.corpus.team.plan import Plan
from nuhara.study.timing.recent_work import work_of_rows

_Z = NormalDist().inv_cdf(0.975)
_DRAWS = 4000
RECENT = "recent work"


@dataclass(frozen=True, slots=True)
class Pace:
    label: str
    seconds: float
    doubt: float
    """The standard deviation of the logarithm of `seconds`."""
    scatter: float
    """The standard deviation of single words, as a share of `seconds`."""

    @classmethod
    def of_draws(cls, seconds: Floats, scatter: float = 0.0) -> Self:
        return cls(RECENT, float(np.median(seconds)), float(np.log(seconds).std()), scatter)

    def hours(self, words: int) -> Summary:
        middle = words * self.seconds / 3600
        doubt = math.sqrt(self.doubt**2 + math.log1p(self.scatter**2 / max(words, 1)))
        reach = math.exp(_Z * doubt)
        return Summary(middle, middle * doubt, middle / reach, middle * reach)


def observed_pace(label: str, seconds: Floats, groups: Factor) -> Pace | None:
    """The mean, with the doubt shown by the differences between groups, such as days."""
    mean = float(seconds.mean())
    if len(groups) < 3 or not mean:
        return None
    excess = groups.sums(seconds - mean) / seconds.sum()
    error = math.sqrt(excess @ excess * len(groups) / (len(groups) - 1))
    widening = float(scipy.special.stdtrit(len(groups) - 1, 0.975)) / _Z
    return Pace(label, mean, error * widening, float(seconds.std()) / mean)


def recent_pace(data: Timings, cap_breaks: bool = True) -> Pace | None:
    """Of a log's people together, on sentences like those that they did."""
    work = work_of_rows(data.rows)
    corrected = fmean(bool(row.corrected) for row in data.rows)
    length = len(data) / len(data.trial)
    model = PaceModel(work, Plan().seconds_a_word, length, corrected, cap_breaks=cap_breaks)
    if not model.timed_sentences:
        return None
    paces = model.draws(list(work), _DRAWS, np.random.default_rng(0))[1]
    shares = np.array([len(own) for own in work.values()]) / len(data)
    return Pace.of_draws(paces @ shares, float(data.seconds.std() / data.seconds.mean()))
