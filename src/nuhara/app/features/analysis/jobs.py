"""The cost analysis as the command and the window's child process both run it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path

from nuhara.analysis.timing import forecast_panels
from nuhara.analysis.timing.covariates import offered
from nuhara.analysis.timing.findings import DataSummary, Section
from nuhara.analysis.timing.options import ForecastOptions, Options
from nuhara.analysis.timing.saved_posterior import SavedPosterior
from nuhara.analysis.timing.sections import TITLES, analyse, first_look
from nuhara.app.features.analysis.sources import Source, load_source
from nuhara.app.report_files import write_page
from nuhara.errors import NuharaError
from nuhara.progress import Progress

_HEADINGS = TITLES | {"forecast": "Forecast", "planning": "Planning", "prediction": "Prediction"}


@lru_cache(maxsize=1)
def _loaded(location: str | None, cache_key: int, further: bool) -> Source:
    """The window changes `cache_key` to have the data read again."""
    return load_source(location, further)


def compute_section(
    location: str | None, cache_key: int, key: str, options: Options, *, progress: Progress
) -> tuple[DataSummary, Section]:
    progress("Reading", 0.0)
    source = _loaded(location, cache_key, options.further)
    data = source.data
    heading = DataSummary(
        source.title,
        len(data),
        source.cautions,
        # Only the forecast needs it, and the other tabs should not wait for it.
        remaining_words(source, options) if key == "trends" else None,
        data.simulated,
        offered(data),
    )
    return heading, _with_projects_pace(
        source, key, first_look(data, key, options, progress), options
    )


def fit_exactly(
    location: str | None, cache_key: int, key: str, options: Options, *, progress: Progress
) -> Section:
    return analyse(_loaded(location, cache_key, options.further).data, key, options, progress)


def save_report(
    location: str | None,
    cache_key: int,
    options: Options,
    ahead: ForecastOptions,
    path: Path,
    *,
    progress: Progress,
) -> Path:
    source = _loaded(location, cache_key, options.further)
    sections = headed(gather(source, TITLES, options, ahead, progress))
    write_page(path, f"Cost analysis: {source.title}", source.cautions, sections, progress)
    return path


def save_round(
    location: str | None, cache_key: int, options: Options, path: Path, *, progress: Progress
) -> Path:
    source = _loaded(location, cache_key, options.further)
    round_of(analyse(source.data, "additive", options, progress), source.title).save(path)
    return path


def earlier_round(location: str, further: bool = False, *, progress: Progress) -> SavedPosterior:
    """A saved posterior, or that of a whole earlier table or study."""
    if Path(location).suffix.lower() == ".json":
        return SavedPosterior.load(Path(location))
    source = load_source(location, further)
    return round_of(analyse(source.data, "additive", progress=progress), source.title)


def round_of(additive: Section, title: str) -> SavedPosterior:
    if "round" not in additive.kept:
        raise NuharaError(f"{title} gives no posterior. {additive.panels[0].sentence}")
    return SavedPosterior(**additive.kept["round"])


def gather(
    source: Source,
    keys: Iterable[str],
    options: Options,
    ahead: ForecastOptions,
    progress: Progress,
) -> dict[str, Section]:
    sections = {
        key: _with_projects_pace(source, key, analyse(source.data, key, options, progress), options)
        for key in keys
    }
    if all(key in sections for key in forecast_panels.NEEDS):
        sections["forecast"] = forecast_panels.forecast(sections, ahead.words, ahead.hourly_rate)
        sections["planning"] = forecast_panels.participants(
            forecast_panels.plan_like(sections["speed"], ahead.plan)
        )
    return sections


def remaining_words(source: Source, options: Options) -> int | None:
    """In a project, those that nobody has decided."""
    return source.outlook(options.cap_breaks).words if source.project else None


def _with_projects_pace(source: Source, key: str, section: Section, options: Options) -> Section:
    """A project's forecast is that of Planning, which changes with more than the timed words."""
    if key != "trends" or not source.project:
        return section
    outlook = source.outlook(options.cap_breaks)
    return replace(section, kept={"paces": [asdict(outlook.pace)], "basis": outlook.basis})


def headed(sections: Mapping[str, Section]) -> dict[str, Section]:
    return {_HEADINGS[key]: section for key, section in sections.items()}
