"""Where timings come from: a table, a study, a project's log, or the simulated example."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nuhara.analysis.planning.budget_forecast import Forecast
from nuhara.analysis.planning.budget_report import pace_basis
from nuhara.analysis.planning.costs import HOUR
from nuhara.analysis.planning.workload import Way
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.forecast import Pace
from nuhara.analysis.timing.sections import cautions
from nuhara.app.features.planning.project_forecast import forecast_project
from nuhara.corpus.editor import default_author
from nuhara.corpus.store.store import Store
from nuhara.study.survey_table import read_surveys
from nuhara.study.timing.sources import read_source

_LATEST_ONLY = "The log is long, so only each person's latest work is analysed."


class Outlook(NamedTuple):
    """What reading the rest of a project once will take."""

    words: int
    pace: Pace
    basis: str


@dataclass(frozen=True, slots=True)
class Source:
    title: str
    data: Timings
    project: str | None = None
    """Its location, if it is one."""
    is_latest_only: bool = False
    _outlooks: dict[bool, Outlook] = field(default_factory=dict)

    @property
    def cautions(self) -> list[str]:
        return cautions(self.data) + [_LATEST_ONLY] * self.is_latest_only

    def outlook(self, cap_breaks: bool) -> Outlook:
        """For a project."""
        if cap_breaks not in self._outlooks:
            with Store.open(str(self.project)) as store:
                found = forecast_project(store, default_author(), cap_breaks=cap_breaks)
            self._outlooks[cap_breaks] = _outlook(found)
        return self._outlooks[cap_breaks]


def _outlook(forecast: Forecast) -> Outlook:
    words, seconds = forecast.undecided, np.mean([each.seconds for each in forecast.people], axis=0)
    basis = pace_basis(forecast)
    if words and (once := forecast.courses.get(Way.ONCE)):
        words = round(once.words[0, -1])
        seconds = once.hours[:, -1] * HOUR / words
        basis += (
            f" This is “{Way.ONCE.label}” in Planning › Budget, which gives 80% intervals, each "
            "person's cost, and other ways of working. It counts what the analyzer will learn."
        )
    return Outlook(words, Pace.of_draws(seconds), basis)


def load_source(location: str | None, further: bool = False, surveys: Path | None = None) -> Source:
    """`None` gives the whole example. `surveys` is a table that replaces the source's answers."""
    answers = read_surveys(surveys) if surveys else None
    if location is None:
        from nuhara.analysis.timing.simulation import simulate

        example = simulate()
        return Source("Simulated example", Timings(example.rows, answers or example.surveys))
    found = read_source(location)
    data = Timings(found.rows, answers or found.surveys, further=further)
    return Source(found.title, data, location if found.is_project else None, found.is_latest_only)
