"""Tables in the form of Felt's thesis: a row for each comparison, and a column for each level."""

from collections.abc import Mapping

from nuhara.analysis.tables import Table, number_columns, text_columns

Grid = Mapping[tuple[str, ...], Mapping[str, str]]
"""For the names that begin a row, its cell under each level."""


def cell(difference: float, marks: str) -> str:
    return f"{difference:+z.1f}{marks}".replace("-", "−")


def grid_table(headings: tuple[str, ...], grid: Grid) -> Table:
    """A level is such as "58", or "58 & 68" if two were pooled."""
    levels = sorted({level for row in grid.values() for level in row}, key=_first_number)
    return Table(
        [*text_columns(*headings), *number_columns(*(f"{level}%" for level in levels))],
        [[*names, *map(row.get, levels)] for names, row in grid.items() if row],
    )


def _first_number(level: str) -> int:
    return int(level.split()[0])
