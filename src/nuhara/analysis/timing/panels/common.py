"""Panels and phrases that every fitted model uses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from nuhara.analysis.bayes import diagnostics
from nuhara.analysis.bayes.model import Floats, Posterior
from nuhara.analysis.figures import (
    CONDITION_KEY,
    Densities,
    Estimate,
    Lines,
    Series,
    density,
    number,
)
from nuhara.analysis.tables import Column, Table, number_columns, text_columns
from nuhara.analysis.timing.effects import Summary
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.messages import percent

MOST_LABELS = 40
_TRACED_DRAWS = 200
_MOST_CURVES = 16


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def interval(summary: Summary, unit: str, signed: bool = True) -> str:
    ends = summary.mean, summary.low, summary.high
    mean, low, high = (number(x, signed, like=summary.high - summary.low) for x in ends)
    return f"{mean}{unit} (95% interval {low} to {high})"


def sampler_note(sampler: str, is_exact: bool) -> str:
    return f"{'Exact fit' if is_exact else 'Quick approximation'} (sampler: {sampler})."


def replication_note(source: str) -> str:
    return (
        f"This is a replication of {source}, for comparison with the published results. Where it "
        "differs from the Summary, rely on the Summary."
    )


def estimate(label: str, draws: Floats, group: str = "", note: str = "") -> Estimate:
    summary = Summary.of(draws)
    return Estimate(label, summary.mean, summary.low, summary.high, group, note)


def densities(
    axis: str, draws: Mapping[str, Floats], reference: float | None = 0.0, **words: str
) -> Densities:
    """`words` are the figure's title, caption and baseline."""
    shown = list(draws)[:_MOST_CURVES]
    return Densities(axis, [density(name, draws[name]) for name in shown], reference, **words)


def estimates_table(heading: str, unit: str, estimates: Sequence[Estimate]) -> Table:
    rows = [(e.group, e.label, e.mean, e.low, e.high) for e in estimates]
    return Table([*text_columns(heading, "Label"), *number_columns(unit, "Low", "High")], rows)


def predictive_panel(posterior: Posterior, observed: Floats, seed: int) -> Panel:
    rng, model = np.random.default_rng(seed), posterior.model
    draws, rows = posterior.thinned(50), slice(None, None, observed.size // 4000 + 1)
    mean = model.expected(posterior.linear(draws, rows))
    variance = posterior.variance(model.noise)[draws, None]
    if model.family == "gamma":
        predicted = rng.gamma(1 / variance, mean * variance)
    else:
        predicted = rng.normal(mean, np.sqrt(variance))
    low, high = np.quantile(predicted, [0.025, 0.975], axis=0)
    inside = np.mean((low <= observed[rows]) & (observed[rows] <= high))
    sentence = f"{percent(inside, 0)} of words fall inside their own 95% predictive range"
    if (negative := np.mean(predicted < 0)) >= 0.005:
        sentence += f", but {negative:.0%} of the predicted times are below zero"
    longest = max(np.quantile(observed, 0.99), np.quantile(predicted, 0.99))
    curves = {"Observed": observed, "Predicted": predicted}
    figure = densities(
        "Seconds a word",
        {n: c[c <= longest] for n, c in curves.items()},
        None,
        caption="The times that were recorded, and those that the fitted model predicts for the "
        "same words. The slowest 1% are left out.",
    )
    return Panel("The model against the data", sentence + ".", {"Densities": figure})


def checked(posterior: Posterior, section: Section) -> Section:
    """The section with the sampler's diagnostics, and with no conclusion if they fail."""
    found = diagnostics.diagnose(posterior)
    worst, fewest = max(d.r_hat for d in found), min(d.effective_draws for d in found)
    chains = diagnostics.monitored(posterior)
    names = [*posterior.unknowns, *[name for name in chains if name.startswith("condition")][:3]]
    panel = Panel(
        "Did the sampler converge?",
        f"Yes: over {len(found)} quantities, R-hat is at most {worst:.3f} and there are at least "
        f"{fewest:,.0f} effective draws (sampler: {posterior.sampler}).",
        {name: _trace(name, chains[name]) for name in names},
        Table(
            [
                Column("Quantity", "text"),
                Column("R-hat", "thousandths"),
                *number_columns("Effective draws", "Geweke z", "Raftery-Lewis factor"),
            ],
            [[d.name, d.r_hat, round(d.effective_draws), d.geweke, d.raftery_lewis] for d in found],
        ),
    )
    trouble = diagnostics.trouble(posterior, found)
    summary = {"sampler": posterior.sampler, "r_hat": worst, "effective_draws": fewest}
    results = {"converged": not trouble, "diagnostics": summary}
    section = replace(
        section, panels=[*section.panels, panel], results={**section.results, **results}
    )
    return unconverged(section, trouble) if trouble else section


def unconverged(section: Section, trouble: str) -> Section:
    notice = (
        f"The fit has not converged, so no conclusion is drawn: {trouble}. "
        "Try another seed or the other sampler."
    )
    panels = [replace(panel, sentence=notice, warning=True) for panel in section.panels]
    return replace(section, panels=panels, kept={})


def _trace(name: str, chains: Floats) -> Lines:
    steps = np.arange(0, chains.shape[1], chains.shape[1] // _TRACED_DRAWS or 1)
    series = [
        Series(f"Chain {index + 1}", steps.tolist(), chain[steps].tolist())
        for index, chain in enumerate(chains)
    ]
    return Lines(
        "Draw",
        name.capitalize(),
        series,
        title=f"The sampler's chains for {name}",
        caption="Each line is one chain's draws in turn. Chains that have converged overlap, and "
        "do not drift." + f" {CONDITION_KEY}" * name.startswith("condition"),
    )
