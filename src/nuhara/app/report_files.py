"""Sections of findings as one web page, or as a file for each table and figure."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from nuhara.analysis.timing.findings import Section
from nuhara.corpus.formats.spreadsheet.writer import write_sheet
from nuhara.errors import NuharaError
from nuhara.progress import Progress


def write_page(
    path: Path,
    title: str,
    cautions: Sequence[str],
    sections: Mapping[str, Section],
    progress: Progress,
) -> None:
    from nuhara.analysis.timing.html_report import write_report
    from nuhara.ui.plots import figure_svg

    progress("Drawing", 0.9)
    write_report(path, title, cautions, sections, figure_svg)


def pieces(
    folder: Path, sections: Mapping[str, Section], figure_format: str, simulated: bool
) -> dict[Path, Callable[[Path], object]]:
    """A file named after its panel for every table and figure, with what writes it."""
    from nuhara.ui.plots import save_figure

    found: dict[Path, Callable[[Path], object]] = {}
    for heading, section in sections.items():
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
