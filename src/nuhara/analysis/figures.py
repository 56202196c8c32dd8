"""Figures as plain data. `nuhara.ui.plots` draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

KINDS = SUGGESTED, PROPAGATED, UNAIDED, OTHER_AIDS = (
    "Suggestions",
    "With propagation",
    "No suggestions",
    "With other aids",
)
"""The groups of conditions. Each keeps its colour and its shape from figure to figure."""
CONDITION_KEY = (
    "A condition's number is the accuracy of its suggestions in per cent, +cp means that "
    "corrections propagate, and none means no suggestions."
)
INTERVALS = "Marks are estimates, and bars are 95% intervals."
_DENSITY_POINTS = 120
_MOST_OUTLIERS = 40


@dataclass(frozen=True, slots=True)
class Series:
    """A curve, inside a band from `low` to `high` if those are given."""

    name: str
    x: Sequence[float]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    style: Literal["line", "points", "both"] = "line"


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value and its interval. Those of one `group` share a colour."""

    label: str
    mean: float
    low: float
    high: float
    group: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Box:
    label: str
    count: int
    mean: float
    quartiles: Sequence[float]
    whiskers: Sequence[float]
    outliers: Sequence[float] = ()
    group: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Described:
    """The words that let a figure be read without the page that it came from."""

    title: str = ""
    caption: str = ""
    """What is drawn, and what the marks mean."""
    finding: str = ""
    """Ends the caption of a saved figure. On a page it stands apart."""
    baseline: str = ""
    """The legend's name for the dashed line at `reference`."""

    @property
    def whole_caption(self) -> str:
        return f"{self.caption} {self.finding}".strip()


@dataclass(frozen=True, slots=True)
class Lines(Described):
    x_label: str
    y_label: str
    series: Sequence[Series]
    reference: float | None = None
    """A height at which to rule a dashed line."""


@dataclass(frozen=True, slots=True)
class Densities(Described):
    x_label: str
    series: Sequence[Series]
    reference: float | None = None
    y_label: str = "Probability density"


@dataclass(frozen=True, slots=True)
class Forest(Described):
    x_label: str
    estimates: Sequence[Estimate]
    reference: float | None = 0.0
    y_label: str = "Condition"


@dataclass(frozen=True, slots=True)
class Boxes(Described):
    x_label: str
    boxes: Sequence[Box]
    reference: float | None = None
    y_label: str = "Condition"


@dataclass(frozen=True, slots=True)
class Bars(Described):
    x_label: str
    labels: Sequence[str]
    parts: Mapping[str, Sequence[float]]
    """For each group, its part of each bar. They are stacked in this order."""
    notes: Sequence[str]
    reference: float | None = None
    y_label: str = ""


Figure: TypeAlias = Lines | Densities | Forest | Boxes | Bars


def density(name: str, sample: ArrayLike) -> Series:
    """A Gaussian kernel estimate over the middle 99.8% of the sample, with Silverman's width."""
    values = np.ravel(np.asarray(sample, dtype=float))
    low, first, third, high = np.quantile(values, [0.001, 0.25, 0.75, 0.999])
    spread = min(values.std(), (third - first) / 1.34) or values.std() or 1e-3
    width = max(1.06 * spread * values.size**-0.2, (high - low) / _DENSITY_POINTS)
    counts, edges = np.histogram(values, _DENSITY_POINTS, (low - 3 * width, high + 3 * width))
    x = (edges[:-1] + edges[1:]) / 2
    kernel = np.exp(-0.5 * ((x[:, None] - x) / width) ** 2) / (width * np.sqrt(2 * np.pi))
    # Smoothing must not suggest that something which is never negative can be.
    shown = x >= (0 if values.min() >= 0 else -np.inf)
    return Series(name, x[shown].tolist(), (kernel @ counts / values.size)[shown].tolist())


def box(label: str, sample: ArrayLike, group: str = "") -> Box:
    """Tukey's box: the whiskers reach the last values within 1.5 times its height."""
    values = np.sort(np.asarray(sample, dtype=float))
    first, median, third = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
    reach = 1.5 * (third - first)
    inside = (values >= first - reach) & (values <= third + reach)
    outliers = np.unique(values[~inside])
    if outliers.size > _MOST_OUTLIERS:
        outliers = outliers[np.linspace(0, outliers.size - 1, _MOST_OUTLIERS).astype(int)]
    return Box(
        label,
        values.size,
        float(values.mean()),
        [first, median, third],
        values[inside][[0, -1]].tolist(),
        outliers.tolist(),
        group,
    )


def number(value: float, signed: bool = False, like: float | None = None) -> str:
    """About three figures, never in exponent form: 12,345, 27.6, 0.42.

    Numbers that are read together take their decimal places from the one that they are `like`.
    """
    size = abs(value if like is None else like)
    places = 0 if size >= 100 or size == 0 else 1 if size >= 3 else 2 if size >= 0.1 else 3
    return f"{value:{'+' if signed else ''},.{places}f}".replace("-", "−")
