"""Reading tables as people save them: TSV, CSV and XLSX, a row at a time."""

import csv
import math
import re
import unicodedata
from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias

from nuhara.corpus.formats.errors import reading
from nuhara.corpus.formats.limits import bounded_lines
from nuhara.corpus.formats.spreadsheet.writer import GUARDED
from nuhara.corpus.formats.text_files import open_text
from nuhara.errors import NuharaError
from nuhara.messages import closest

Row: TypeAlias = tuple[int, list[str]]
"""The number that the user sees beside a row, and its cells."""

HEADER_WITHIN = 50
"""The header is looked for in this many rows."""
_MISSPELT = 0.84
_OPENS_QUOTE = re.compile(r'(?:^|\t)"[^\t\n]')
# Direction marks, which typing between two scripts leaves behind, and byte-order marks.
_INVISIBLE = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


class Sheet:
    """The rows below a table's header. They can be gone through once."""

    def __init__(
        self, name: str, rows: Iterator[Row], required: Sequence[str], known: Collection[str]
    ) -> None:
        self.name = name
        top = list(islice(rows, HEADER_WITHIN))
        if not any(any(cells) for _, cells in top):
            raise NuharaError(f"{name} is empty. Choose a table with a header and rows.")
        expected = [*required, *known]
        at = max(range(len(top)), key=lambda row: _likeness(top[row][1], expected))
        header_row, self.headings = top[at]
        self.columns = [column_name(heading) for heading in self.headings]
        self._rows = chain(top[at + 1 :], rows)
        self._check_header(header_row, required, expected)

    def __iter__(self) -> Iterator[Row]:
        width, (first, *rest) = len(self.columns), self.headings
        for number, cells in self._rows:
            if len(cells) != width:
                if any(cells[width:]):
                    raise self.error(
                        number,
                        f"the row has {len(cells)} cells, but the header has {width}",
                        "Remove the extra cells, or put quotes around a cell with a separator",
                    )
                cells = cells[:width] + [""] * (width - len(cells))
            # Tables that were joined end to end repeat the header, with its byte-order mark.
            if any(cells) and not (cells[0].lstrip("\ufeff") == first and cells[1:] == rest):
                yield number, cells

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        return ((number, dict(zip(self.columns, cells, strict=True))) for number, cells in self)

    def error(self, row: int, cause: str, cure: str) -> NuharaError:
        return NuharaError(f"{self.name}, row {row}: {cause}. {cure.removesuffix('.')}.")

    def number(self, row: int, column: str, text: str) -> float:
        value = parse_number(text)
        if value is None:
            raise self.error(row, f"{column} is {text!r}, not a number", "Write one, such as 0.5")
        return value

    def _check_header(self, row: int, required: Sequence[str], expected: Sequence[str]) -> None:
        strangers = [name for name in self.columns if name and name not in expected]
        absent = [name for name in expected if name not in self.columns]
        for name in required:
            if name in absent:
                near = closest(name, strangers, 0.5)
                cure = f"Rename the column {near!r}, or add one" if near else "Add one"
                needs = f"{cure}: the header needs {', '.join(required)}"
                raise self.error(row, f"there is no column {name!r}", needs)
        for name in strangers:
            if meant := closest(name, absent, _MISSPELT):
                cure = f"Rename it {meant!r}, or to a very different name if it is your own"
                raise self.error(row, f"the column {name!r} looks misspelt", cure)
        for name in expected:
            if self.columns.count(name) > 1:
                raise self.error(row, f"there are two columns {name!r}", "Remove or rename one")


@contextmanager
def open_sheet(
    path: Path, required: Sequence[str] = (), known: Collection[str] = ()
) -> Iterator[Sheet]:
    """Open the table whose header has the `required` columns, and perhaps the `known` ones."""
    with closing(file_rows(path, required, [*required, *known])) as rows:
        yield Sheet(path.name, rows, required, known)


def has_header(lines: Iterable[str], required: Sequence[str]) -> bool:
    """Whether text begins like a table with these columns."""
    return any(
        _names(cell.strip('" ') for cell in re.split("[\t,;|]", line)) >= set(required)
        for line in islice(lines, HEADER_WITHIN)
    )


def parse_number(text: str) -> float | None:
    """A cell's number, which may have a decimal comma or be a percentage."""
    text = text if text.isascii() else visible(text)
    try:
        value = float(text.removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    if not math.isfinite(value):
        return None
    return value / 100 if text.endswith("%") else value


def visible(text: str) -> str:
    """The same for two cells that look the same."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\u00a0", " ").strip())


def column_name(heading: str) -> str:
    return "_".join(visible(heading).replace("-", " ").casefold().split())


def _names(cells: Iterable[str]) -> set[str]:
    return {column_name(cell) for cell in cells} - {""}


def _likeness(cells: Sequence[str], expected: Collection[str]) -> tuple[int, int]:
    """How much a row looks like the header."""
    names = _names(cells)
    return len(names.intersection(expected)), min(len(names), 2)


def file_rows(
    path: Path, required: Sequence[str], expected: Sequence[str]
) -> Generator[Row, None, None]:
    with reading(path):
        if path.suffix.lower() == ".xlsx":
            yield from _workbook_rows(path, required, expected)
        else:
            with open_text(path) as file:
                yield from text_rows(path.name, bounded_lines(file, path.name), expected)


def _workbook_rows(path: Path, required: Sequence[str], expected: Sequence[str]) -> Iterator[Row]:
    """Of the worksheet that has the likeliest header."""
    from nuhara.corpus.formats.spreadsheet.xlsx import worksheets

    sheets = worksheets(path)
    tops = {name: list(islice(rows, HEADER_WITHIN)) for name, rows in sheets.items()}
    tables = [
        name
        for name, top in tops.items()
        if required and any(_names(cells) >= set(required) for cells in top[:-1])
    ]
    if len(tables) > 1:
        raise NuharaError(
            f"{path.name} has a table on each of the worksheets {', '.join(map(repr, tables))}, "
            "so none was read. Put the rows on one worksheet, or save each as a file of its own."
        )

    def fit(name: str) -> tuple[int, int]:
        return max((_likeness(cells, expected) for cells in tops[name]), default=(0, 0))

    chosen = max(tables or tops, key=fit, default="")
    return enumerate(chain(tops.get(chosen, ()), sheets.get(chosen, ())), 1)


def text_rows(name: str, lines: Iterator[str], expected: Sequence[str]) -> Iterator[Row]:
    top = list(islice(lines, HEADER_WITHIN))

    def fit(separator: str) -> tuple[int, int]:
        rows = ([cell.strip('" \n') for cell in line.split(separator)] for line in top)
        return max((_likeness(cells, expected) for cells in rows), default=(0, 0))

    separator = max("\t,;|", key=fit)
    lines = chain(top, lines)
    for number, line in enumerate(lines, 1):
        # Between tabs, a quotation mark on its own is a word of the text.
        if '"' in line and (separator != "\t" or _OPENS_QUOTE.search(line)):
            cells = _quoted_cells(chain([line], lines), separator, f"{name}, row {number}")
        else:
            cells = line.split(separator)
        cells = list(map(str.strip, cells))
        if "'" in line:
            cells = [cell[1:] if GUARDED.match(cell) else cell for cell in cells]
        yield number, cells


def _quoted_cells(lines: Iterator[str], separator: str, place: str) -> list[str]:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise NuharaError(
            f"{place}: a cell opens with a quotation mark but does not end with one ({error}). "
            'Close it, and write "" for a quotation mark inside it.'
        ) from error
