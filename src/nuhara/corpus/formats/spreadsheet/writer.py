"""Writing TSV, CSV and XLSX, so that a spreadsheet shows each text as that text."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

from nuhara.errors import NuharaError
from nuhara.files import replacing

Cell: TypeAlias = str | int | float | None

SEPARATORS = {".tsv": "\t", ".csv": ","}
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = r"(?:\s*=|[\t\r]|(?![-+][\d.]+(?:e[-+]?\d+)?$)\s*[-+@].*\w)"
_NEEDS_GUARD = re.compile(f"'*{_FORMULA}", re.DOTALL)
_MAY_NEED_GUARD = re.compile(r"\n(?:[-+=@']|[^\S\n])")
GUARDED = re.compile(f"'+{_FORMULA}", re.DOTALL)


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write the kind of table that the extension names, whole or not at all."""
    extension = path.suffix.lower()
    if extension not in (*SEPARATORS, ".xlsx"):
        raise NuharaError(f"{path.name} is not a table's name. End it in .csv, .tsv or .xlsx.")
    with replacing(path) as draft:
        write_rows(draft, extension, header, rows)


def write_rows(
    path: Path, extension: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> None:
    if separator := SEPARATORS.get(extension):
        with path.open("w", encoding="utf-8", newline="") as file:
            file.write(header_line(header, separator))
            file.writelines(separator.join(as_cells(row, separator)) + "\n" for row in rows)
    else:
        from nuhara.corpus.formats.spreadsheet.xlsx import write_workbook

        write_workbook(path, header, rows)


def header_line(header: Sequence[str], separator: str) -> str:
    """Spreadsheets take CSV for UTF-8 only if it has a byte-order mark."""
    mark = "\ufeff" if separator == "," else ""
    return mark + separator.join(as_cells(header, separator)) + "\n"


def as_cells(values: Iterable[Cell], separator: str) -> list[str]:
    return [
        as_cell(value, separator) if isinstance(value, str) else "" if value is None else str(value)
        for value in values
    ]


def encoded_cells(texts: Sequence[str], separator: str) -> list[bytes]:
    """`as_cell` of each, in UTF-8. Most columns need no change, which one look at all shows."""
    lines = "\n".join(["", *texts])
    if not (separator in lines or '"' in lines or "\r" in lines or _MAY_NEED_GUARD.search(lines)):
        cells = lines.encode().split(b"\n")[1:]
        if len(cells) == len(texts):
            return cells
    written = {text: as_cell(text, separator).encode() for text in set(texts)}
    return list(map(written.__getitem__, texts))


def as_cell(text: str, separator: str) -> str:
    """The text as it stands between separators."""
    if _NEEDS_GUARD.match(text):
        text = "'" + text
    if separator in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
