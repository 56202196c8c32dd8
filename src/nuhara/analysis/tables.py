"""A report's table as plain data, for the window, the terminal and files."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal, TypeAlias

from nuhara import messages
from nuhara.analysis.figures import number
from nuhara.corpus.formats.spreadsheet.writer import Cell

Format: TypeAlias = Literal["text", "number", "percent", "thousandths", "probability"]


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    format: Format


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def texts(self) -> list[list[str]]:
        """Each cell in its column's format."""
        sizes = [
            median([abs(cell) for cell in cells if isinstance(cell, float) and cell] or [0.0])
            for cells in zip(*self.rows, strict=True)
        ]
        return [list(map(_formatted, row, self.columns, sizes)) for row in self.rows]

    def numeric_columns(self) -> list[int]:
        return [at for at, column in enumerate(self.columns) if column.format != "text"]


def text_columns(*headings: str) -> list[Column]:
    return [Column(heading, "text") for heading in headings]


def number_columns(*headings: str) -> list[Column]:
    return [Column(heading, "number") for heading in headings]


def percent(value: float | None) -> str:
    """Of a value that is in per cent already."""
    return messages.percent(value and value / 100)


def _formatted(cell: Cell, column: Column, usual_size: float) -> str:
    if cell is None or isinstance(cell, str):
        return "–" if cell is None else cell
    match column.format:
        case "percent":
            return percent(cell)
        case "probability" if cell > 0.999:
            return ">0.999"
        case "probability" | "thousandths":
            return "<0.001" if cell < 0.001 else f"{cell:.3f}"
    return f"{cell:,}" if isinstance(cell, int) else number(cell, like=usual_size)
