"""What a caller can choose about an analysis."""

from dataclasses import dataclass, field

from nuhara.analysis.bayes.sampler import Sampler
from nuhara.analysis.timing.power import Plan
from nuhara.analysis.timing.saved_posterior import SavedPosterior


@dataclass(frozen=True, slots=True)
class Options:
    seed: int = 0
    sampler: Sampler = "numpy"
    earlier: SavedPosterior | None = None
    """The prior of the published word model, in place of the published one."""
    cap_breaks: bool = True
    """In the default model of time, the trends and the forecast."""
    exact: bool = False
    """Use PyMC for a study wherever `numpy` would only approximate."""
    further: bool = False
    """Count the sentences that participants chose to do after the main ones."""
    covariates: tuple[str, ...] = ()
    """Survey columns, for the cost model."""


@dataclass(frozen=True, slots=True)
class ForecastOptions:
    """What to forecast, and what study to plan."""

    words: int = 1_000_000
    hourly_rate: float = 0.0
    plan: Plan = field(default_factory=Plan)
