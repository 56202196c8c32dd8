"""The cost analysis as the command and the window's child process both run it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from pathlib import Path

from nuhara.analysis.timing import forecast_panels
from nuhara.analysis.timing.covariates import offered
from nuhara.analysis.timing.findings import DataSummary, Section
from nuhara.analysis.timing.options import ForecastOptions, Options
from nuhara.analysis.timing.saved_posterior import SavedPosterior
from nuhara.analysis.timing.sections import TITLES, analyse, cautions, first_look
from nuhara.app.features.analysis.sources import Source, load_source
from nuhara.corpus.formats.spreadsheet.writer import write_sheet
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
        cautions(data),
        source.remaining_words,
        data.simulated,
        offered(data),
    )
    return heading, first_look(data, key, options, progress)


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
    write_page(path, source, gather(source, TITLES, options, ahead, progress), progress)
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
    sections = {key: analyse(source.data, key, options, progress) for key in keys}
    if all(key in sections for key in forecast_panels.NEEDS):
        sections["forecast"] = forecast_panels.forecast(sections, ahead.words, ahead.hourly_rate)
        sections["planning"] = forecast_panels.participants(
            forecast_panels.plan_like(sections["speed"], ahead.plan)
        )
    return sections


def headed(sections: Mapping[str, Section]) -> dict[str, Section]:
    return {_HEADINGS[key]: section for key, section in sections.items()}


def write_page(
    path: Path, source: Source, sections: Mapping[str, Section], progress: Progress
) -> None:
    from nuhara.analysis.timing.html_report import write_report
    from nuhara.ui.plots import figure_svg

    progress("Drawing", 0.9)
    write_report(path, source.title, cautions(source.data), headed(sections), figure_svg)


def pieces(
    folder: Path, sections: Mapping[str, Section], figure_format: str, simulated: bool
) -> dict[Path, Callable[[Path], object]]:
    """A file named after its panel for every table and figure, with what writes it."""
    from nuhara.ui.plots import save_figure

    found: dict[Path, Callable[[Path], object]] = {}
    for heading, section in headed(sections).items():
        for panel in section.panels:
            caption = panel.caption(simulated)
            if table := panel.table:
                path = folder / f"{_file_name(heading, caption)}.csv"
                found[path] = partial(write_sheet, header=table.headings, rows=table.rows)
            for view in panel.figures:
                path = folder / f"{_file_name(heading, caption, view)}.{figure_format}"
                found[path] = partial(save_figure, panel.figure(view, simulated))
    return found


def write_pieces(folder: Path, writers: Mapping[Path, Callable[[Path], object]]) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise NuharaError(
            f"The folder {folder} could not be made: {error.strerror}. Choose another."
        ) from error
    for path, write in writers.items():
        write(path)


def _file_name(*parts: str) -> str:
    return "-".join(re.findall(r"\w+", " ".join(parts).casefold().replace("'", "")))
