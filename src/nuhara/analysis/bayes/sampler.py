"""Chooses the sampler for a model, and imports only that one."""

from typing import Literal, TypeAlias

import numpy as np

from nuhara.analysis.bayes.model import Model, Posterior
from nuhara.progress import Progress, silent

Sampler: TypeAlias = Literal["numpy", "pymc"]
_LARGEST_DENSE = 1500


def fit(
    model: Model,
    seed: int = 0,
    sampler: Sampler = "numpy",
    progress: Progress = silent,
    draws: int | None = None,
) -> Posterior:
    rng = np.random.default_rng(seed)
    if sampler == "pymc":
        progress("Loading PyMC", 0.0)
        from nuhara.analysis.bayes import nuts

        return nuts.sample(model, draws or 3000, rng, progress)
    small = sum(model.sizes) <= _LARGEST_DENSE or model.joint_prior is not None
    if model.family == "normal" and len(model.unknowns) == 1 and small:
        from nuhara.analysis.bayes import spectral

        return spectral.sample(model, draws or 8000, rng)
    from nuhara.analysis.bayes import metropolis

    return metropolis.sample(model, draws or 2000, rng, progress)
