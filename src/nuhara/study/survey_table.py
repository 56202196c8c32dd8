"""Survey answers as columns, one for each question, to be used as covariates."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.formats.spreadsheet.reader import open_sheet


class SurveyColumn(NamedTuple):
    question: str
    answers: Mapping[str, str]
    """By annotator. Whoever gave none is absent."""


def read_surveys(path: Path) -> dict[str, SurveyColumn]:
    """From a table with a row for each annotator. Each column's name stands for its question."""
    people: dict[str, dict[str, str]] = {}
    with open_sheet(path, ["annotator"]) as sheet:
        names = [n for n in sheet.columns if n and n not in ("annotator", "standing", "simulated")]
        for number, cells in sheet.records():
            if people.setdefault(cells["annotator"], cells) is not cells:
                cause = f"the annotator {cells['annotator']!r} has a row already"
                raise sheet.error(number, cause, "Keep one row for each person")
    return {
        name: SurveyColumn(name, {who: cells[name] for who, cells in people.items() if cells[name]})
        for name in names
    }
