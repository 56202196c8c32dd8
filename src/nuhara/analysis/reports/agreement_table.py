"""Agreement by step as a table of numbers, for a file."""

from collections.abc import Mapping
from pathlib import Path

from nuhara.analysis.agreement import Agreement
from nuhara.corpus.formats.spreadsheet.writer import write_sheet

_HEADER = (
    *("texts", "people", "step", "compared", "sentences"),
    *(score + end for score in ("raw", "kappa", "alpha") for end in ("", "_low", "_high")),
)


def write_agreement(path: Path, texts: str, people: str, scores: Mapping[str, Agreement]) -> None:
    """A score or an end of its 95% interval is empty where it is undefined."""
    rows = (
        [
            *(texts, people, step, each.compared, each.sentences),
            *(
                None if number is None else round(number, 6)
                for score in (each.raw, each.kappa, each.alpha)
                for number in score or (None,) * 3
            ),
        ]
        for step, each in scores.items()
    )
    write_sheet(path, _HEADER, rows)
