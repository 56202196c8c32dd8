"""Reading and writing XLSX. It is apart so that TSV and CSV do not import its library."""

import datetime
import io
import math
import re
import traceback
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from nuhara.corpus.formats.limits import WORKSHEET_ROWS, check_archive, damaged_archive
from nuhara.errors import NuharaError

MAX_CELL = 32_767
# A cell with contents, beyond column CZ.
_FAR_CELL = re.compile(rb"""r=["']((?:[D-Z][A-Z]|[A-Z]{3})\d+)["'][^<>/]*>""")
_LABEL_HEADING = re.compile(r"(?i)\W*(?:sentence|ref|reference|verse|sent.id)\W*")
_FIXED_DECIMALS = re.compile(r"0\.(0+)")
_DAY_ZERO = datetime.datetime(1899, 12, 31)


def worksheets(path: Path) -> dict[str, Iterator[list[str]]]:
    """Each one's name and rows."""
    check_archive(path)
    try:
        _check_extent(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            return {
                name: _rows(
                    book.get_sheet_by_name(name, load_merged_cells=False),
                    cache(partial(_decimal_places, path, name)),
                )
                for name in book.sheet_names
            }
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise damaged_archive(path) from error


def write_workbook(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[str | float | None]]
) -> None:
    with _new_workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        # Cells formatted as text keep a label such as 1:2 from becoming a time when it is edited.
        sheet.set_column(0, len(header) - 1, 14, book.add_format({"num_format": "@"}))
        bold, plain = book.add_format({"bold": True}), book.add_format()
        for column, heading in enumerate(header):
            sheet.write_string(0, column, heading, bold)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    # The library would take <r>…</r> for markup. Readers drop the added space.
                    text = cell + " " if cell.endswith("</r>") else cell
                    refused = cell and sheet.write_string(row, column, text)
                else:
                    is_number = cell is not None and math.isfinite(cell)
                    refused = is_number and sheet.write_number(row, column, cell, plain)
                if refused:
                    raise NuharaError(
                        f"Row {row + 1:,} does not fit a worksheet, which holds {WORKSHEET_ROWS:,} "
                        f"rows and {MAX_CELL:,} characters in a cell. Write .csv or .tsv instead."
                    )


@contextmanager
def _new_workbook(path: Path) -> Iterator[Any]:
    # An archive that a full disk cuts short would print a traceback as it is collected.
    packed = io.BytesIO()
    try:
        with TemporaryDirectory() as scratch:
            options = {"constant_memory": True, "tmpdir": scratch}
            with xlsxwriter.Workbook(packed, options) as book:
                yield book
    except xlsxwriter.exceptions.FileCreateError as error:
        cause: OSError = error.args[0]
        traceback.clear_frames(cause.__traceback__)  # Closes the archive while it still can be.
        raise cause from None
    path.write_bytes(packed.getbuffer())


def _check_extent(path: Path) -> None:
    """The library keeps room for every cell up to the last, so a far-off one could fill memory."""
    with zipfile.ZipFile(path) as archive:
        for part in archive.namelist():
            with archive.open(part) as file:
                while chunk := file.read(1 << 22):
                    if far := _FAR_CELL.search(chunk):
                        raise NuharaError(
                            f"{path.name} has something in cell {far[1].decode()}, past the limit "
                            "of 104 columns (CZ). Delete those columns, or save the table as CSV."
                        )


def _rows(
    sheet: CalamineSheet, decimal_places: Callable[[], dict[tuple[int, int], int]]
) -> Iterator[list[str]]:
    above: dict[int, str] = {}
    """The latest cell in each column of labels."""
    for row, values in enumerate(sheet.iter_rows() if sheet.height else ()):
        cells = [value.strip() if isinstance(value, str) else _text(value) for value in values]
        if not above:
            above = {at: "" for at, cell in enumerate(cells) if _LABEL_HEADING.fullmatch(cell)}
        for at, previous in above.items():
            if isinstance(number := values[at], float) and not number.is_integer():
                column = at + (sheet.end or (0, 0))[1] + 1 - len(values)
                cells[at] = _decimal_label(number, decimal_places().get((row, column)), previous)
            above[at] = cells[at] or previous
        yield cells


def _decimal_label(number: float, places: int | None, previous: str) -> str:
    """A spreadsheet stores the label 1.10 as 1.1. Its format tells them apart, or the 1.9 above."""
    if places:
        return f"{number:.{places}f}"
    whole, _, part = previous.partition(".")
    if part.isdecimal() and len(previous) < 12:
        for label in (previous, f"{whole}.{int(part) + 1}"):
            if label.rstrip("0") == str(number):
                return label
    return str(number)


def _decimal_places(path: Path, name: str) -> dict[tuple[int, int], int]:
    """Of each cell that shows a fixed number of them. The quicker library reads no formats."""
    import openpyxl

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            sheet = openpyxl.load_workbook(file, read_only=True, data_only=True)[name]
            sheet.reset_dimensions()
            return {
                (row, column): len(fixed[1])
                for row, cells in enumerate(sheet.iter_rows())
                for column, cell in enumerate(cells)
                if (fixed := _FIXED_DECIMALS.match(cell.number_format or ""))
            }
    except (KeyError, IndexError, TypeError, ValueError, SyntaxError) as error:
        raise damaged_archive(path) from error


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # A spreadsheet takes a typed chapter and verse for hours and minutes.
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value.minute}" + f":{value.second}" * bool(value.second)
    if isinstance(value, datetime.date) and value.year == 1900:
        value = datetime.datetime.fromisoformat(value.isoformat()) - _DAY_ZERO
    if isinstance(value, datetime.timedelta) and not value.seconds % 60:
        return "{}:{}".format(*divmod(int(value.total_seconds()) // 60, 60))
    return str(value)
