"""Words on which the clock ran while the annotator was away."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.figures import number
from nuhara.analysis.tables import Column, Table
from nuhara.analysis.timing.data import Factor, Timings
from nuhara.analysis.timing.findings import Panel, Section

_SHORTEST_BREAK = 120.0
_COLUMNS = {
    "annotator": Column("Annotator", "text"),
    "sentence": Column("Sentence", "text"),
    "position": Column("Position", "number"),
    "condition": Column("Condition", "text"),
    "seconds": Column("Seconds", "number"),
    "counted_seconds": Column("Counted seconds", "number"),
}
"""By their keys in the JSON output."""


def without_breaks(data: Timings) -> Floats:
    return capped_at_breaks(data.seconds, data.annotator, data.condition)


def capped_at_breaks(seconds: Floats, *kinds: Factor) -> Floats:
    """Each word's time, capped where it is so far beyond its kind that it must include a break."""
    timed = seconds > 0
    if not timed.any():
        return seconds
    logs = np.log(seconds[timed])
    usual = np.zeros(logs.size)
    for factor in (kind.at(timed) for kind in kinds):
        usual += np.array([np.median(part) for part in factor.split(logs - usual)])[factor.codes]
    spread = np.quantile(logs - usual, 0.95) / NormalDist().inv_cdf(0.95)
    # A few hard words among many quick ones are real work, and often most of it.
    hardest = np.quantile(logs - usual, 0.99, method="lower") + np.log(3)
    cap = np.maximum(np.exp(usual + max(3.5 * spread, hardest, np.log(10))), _SHORTEST_BREAK)
    capped = seconds.copy()
    capped[timed] = np.minimum(capped[timed], cap)
    return capped


def with_capped_words(section: Section, data: Timings, counted: Floats) -> Section:
    """The section with an account of each word that it counted as shorter than it was."""
    rows = [
        (row.annotator, row.sentence, row.position, row.condition, row.seconds, seconds)
        for row, seconds in zip(data.rows, counted.tolist(), strict=True)
        if seconds < row.seconds
    ]
    capped = [dict(zip(_COLUMNS, row, strict=True)) for row in rows]
    section = replace(section, results={**section.results, "capped_words": capped})
    if not rows:
        return section
    lost = data.seconds.sum() - counted.sum()
    note = (
        f"Words that took so long that they probably include a break: {len(rows):,}. They are "
        f"capped here, which takes off {number(lost)} s, or {lost / data.seconds.sum():.1%} of "
        "the time."
    )
    panel = Panel(
        "Words that were capped",
        "These words count here as shorter than recorded. To count them in full, use Options › "
        "Count Long Words in Full, or --no-cap.",
        table=Table(list(_COLUMNS.values()), rows),
    )
    return replace(section, panels=[*section.panels, panel], notes=[*section.notes, note])
