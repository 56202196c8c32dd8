"""Where timings come from: a table, a study, a project's log, or the simulated example."""

from dataclasses import dataclass
from pathlib import Path

from nuhara.analysis.timing.data import Timings
from nuhara.study.survey_table import read_surveys
from nuhara.study.timing.sources import read_source


@dataclass(frozen=True, slots=True)
class Source:
    title: str
    data: Timings
    remaining_words: int | None = None
    """In a project, those that nobody has decided."""


def load_source(location: str | None, further: bool = False, surveys: Path | None = None) -> Source:
    """`None` gives the whole example. `surveys` is a table that replaces the source's answers."""
    answers = read_surveys(surveys) if surveys else None
    if location is None:
        from nuhara.analysis.timing.simulation import simulate

        example = simulate()
        return Source("Simulated example", Timings(example.rows, answers or example.surveys))
    found = read_source(location)
    data = Timings(found.rows, answers or found.surveys, further=further)
    return Source(found.title, data, found.remaining_words)
