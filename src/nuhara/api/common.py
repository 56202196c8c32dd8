"""What the public calls take and give."""

import warnings
from os import PathLike
from typing import Any, TypeAlias

PathName: TypeAlias = str | PathLike[str]
Row: TypeAlias = dict[str, Any]
"""A table's row, by the names of its columns."""


def warn_caller(notices: list[str]) -> None:
    """Issues Python warnings that point at the line which made the public call."""
    for notice in notices:
        warnings.warn(notice, stacklevel=3)
