"""`*` and `?` in the names of files, which Windows's shells leave to each program."""

import glob
import os
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path


def expand(names: Iterable[str]) -> list[str]:
    """A name that exists, or that matches nothing, stays as it is."""
    return [match for name in names for match in _matches(name) or [name]]


def expand_paths(args: Namespace) -> None:
    """In each argument that is a list of paths. An output or a search term is never a pattern."""
    for name, value in vars(args).items():
        if isinstance(value, list) and value and all(isinstance(each, Path) for each in value):
            setattr(args, name, list(map(Path, expand(map(str, value)))))


def _matches(name: str) -> list[str]:
    if os.path.lexists(name):
        return []
    # Brackets are common in names, and are no wildcards on Windows.
    return sorted(glob.glob(name.replace("[", "[[]")))  # noqa: PTH207 - it may be absolute
