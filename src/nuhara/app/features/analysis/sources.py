"""Where timings come from: a table, a study, a project's log, or the simulated example."""

from dataclasses import dataclass

from nuhara.analysis.timing.data import Timings
from nuhara.study.timing.sources import read_source


@dataclass(frozen=True, slots=True)
class Source:
    title: str
    data: Timings
    remaining_words: int | None = None
    """In a project, those that nobody has decided."""


def load_source(location: str | None) -> Source:
    """`None` gives the example."""
    if location is None:
        from nuhara.analysis.timing.simulation import simulate

        return Source("Simulated example", Timings(simulate().rows))
    title, rows, remaining_words = read_source(location)
    return Source(title, Timings(rows), remaining_words)
