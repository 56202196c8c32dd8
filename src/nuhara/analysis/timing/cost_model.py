"""The linear model of a sentence's cost of Carroll and others, its variables chosen by BIC."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import scipy  # Its parts load when first used, which the window never does.

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.timing.data import NotEstimableError, Timings

_FEWEST_SENTENCES = 5


@dataclass(frozen=True, slots=True)
class CostModel:
    """Seconds for a sentence."""

    overhead: float
    per_word: float
    per_correction: float

    def seconds(self, words: Any, corrections: Any = 0) -> Any:
        """Takes numbers or arrays."""
        return self.overhead + self.per_word * words + self.per_correction * corrections


CARROLL = CostModel(overhead=12.57, per_word=3.795, per_correction=5.387)
"""As published, for English parts of speech. A Syriac word takes many times as long."""


@dataclass(frozen=True, slots=True)
class Candidate:
    bic: float
    coefficients: dict[str, float]
    margins: dict[str, float]
    """Half the width of each coefficient's 95% interval."""
    fitted: Floats


def candidates(data: Timings, covariates: Mapping[str, Floats] | None = None) -> list[Candidate]:
    """Least squares on every subset of the variables, the lowest BIC first.

    `covariates` are further variables, with a value for each annotator.
    """
    seconds, variables = data.trial.sums(data.seconds), _variables(data)
    for name, values in (covariates or {}).items():
        variables[name] = values[data.annotator.codes[data.trial.firsts]]
    found = []
    for size in range(min(len(variables), seconds.size - 3) + 1):
        for chosen in combinations(variables, size):
            design = np.column_stack([np.ones(seconds.size), *(variables[v] for v in chosen)])
            solution, _, rank, _ = np.linalg.lstsq(design, seconds)
            if rank <= size:
                continue
            fitted, freedom = design @ solution, seconds.size - size - 1
            # The floor lets the simplest of several perfect fits win.
            squares = max(((seconds - fitted) ** 2).sum(), 1e-12 * (seconds @ seconds), 1e-12)
            errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * squares / freedom)
            margins, names = errors * scipy.special.stdtrit(freedom, 0.975), ["overhead", *chosen]
            bic = seconds.size * np.log(squares / seconds.size) + (size + 1) * np.log(seconds.size)
            found.append(
                Candidate(
                    float(bic),
                    dict(zip(names, solution.tolist(), strict=True)),
                    dict(zip(names, margins.tolist(), strict=True)),
                    fitted,
                )
            )
    return sorted(found, key=lambda candidate: candidate.bic)


def _variables(data: Timings) -> dict[str, Floats]:
    if len(data.trial) < _FEWEST_SENTENCES:
        raise NotEstimableError(
            f"A cost model needs at least {_FEWEST_SENTENCES} timed sentences, "
            f"and the data has {len(data.trial)}."
        )
    unaided = np.array([row.condition.startswith("none") for row in data.rows])
    corrected = np.array([bool(row.corrected) for row in data.rows])
    variables = {
        "words": data.trial.counts.astype(float),
        "corrections": data.trial.sums(corrected & ~unaided),
        "words without a suggestion": data.trial.sums(unaided),
        "links shown": data.trial.sums(data.links_shown),
        "links clicked": data.trial.sums(data.links_clicked),
        "doublings of practice": np.log2(data.trial_order + 1.0),
    }
    return {name: values for name, values in variables.items() if np.ptp(values) > 0}
