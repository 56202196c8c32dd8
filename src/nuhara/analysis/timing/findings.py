"""What an analysis found, ready for the window, the terminal and the report to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any

from nuhara.analysis import figures
from nuhara.analysis.figures import Figure
from nuhara.analysis.tables import Column, Table


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    sentence: str
    """What it shows, in plain words."""
    figures: Mapping[str, Figure] = field(default_factory=dict)
    """Views of the same thing, of which the reader picks one."""
    table: Table | None = None
    warning: bool = False
    """The sentence says why there is no conclusion."""

    def caption(self, simulated: bool) -> str:
        """The title of a figure or table that is saved on its own."""
        return self.title + " (simulated data)" * simulated

    def figure(self, view: str, simulated: bool = False) -> Figure:
        """That figure with the panel's title, unless it has its own, and with its sentence."""
        figure = self.figures[view]
        title = (figure.title or self.title) + " (simulated data)" * simulated
        return replace(figure, title=title, finding=self.sentence)


@dataclass(frozen=True, slots=True)
class Section:
    panels: Sequence[Panel]
    results: Mapping[str, Any] = field(default_factory=dict)
    """Its part of the JSON output."""
    kept: Mapping[str, Any] = field(default_factory=dict)
    """What predictions, forecasts, plans and later rounds need from the fit."""
    notes: Sequence[str] = ()
    is_provisional: bool = False
    """A quick approximation, shown until the exact fit is ready."""


@dataclass(frozen=True, slots=True)
class DataSummary:
    """What stands above every section."""

    title: str
    words: int
    cautions: Sequence[str]
    remaining_words: int | None
    simulated: bool
    covariates: Mapping[str, str]
    """The survey columns that can be covariates, each with its question."""


_KINDS = {
    kind.__name__: kind
    for kind in (
        *(Section, Panel, Table, Column, figures.Series, figures.Estimate, figures.Box),
        *(figures.Lines, figures.Densities, figures.Forest, figures.Boxes),
    )
}


def to_json(value: Any) -> dict[str, Any]:
    """For `json.dumps(default=...)`."""
    if not is_dataclass(value):
        raise TypeError(f"{type(value).__name__} is not a finding")
    return {"$kind": type(value).__name__} | {f.name: getattr(value, f.name) for f in fields(value)}


def from_json(value: dict[str, Any]) -> Any:
    """For `json.loads(object_hook=...)`."""
    kind = value.get("$kind")
    if not isinstance(kind, str):
        return value
    return _KINDS[kind](**{name: part for name, part in value.items() if name != "$kind"})
