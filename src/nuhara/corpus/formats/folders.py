"""The files in a folder and its subfolders, in the order of their names."""

from collections.abc import Iterator
from pathlib import Path

from nuhara.corpus.formats.errors import reading
from nuhara.corpus.formats.word_table.row_order import natural_order

DATASET = "otype.tf"
"""The file that stands for a whole Text-Fabric dataset."""
# What systems and office programs put beside people's files, unseen.
_HIDDEN = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


def files_under(folder: Path) -> Iterator[Path]:
    return _walk(folder, set())


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    with reading(folder):
        # A link may lead back to a folder that was read already.
        if (real := folder.resolve()) in visited:
            return
        visited.add(real)
        # A dataset's repository keeps each version in tf/VERSION.
        for pattern in (DATASET, f"tf/*/{DATASET}", f"[0-9]*/{DATASET}"):
            if versions := list(folder.glob(pattern)):
                yield max(versions, key=_natural_order)
                return
        paths = [path for path in folder.iterdir() if not path.name.startswith(_HIDDEN)]
    for path in sorted(paths, key=_natural_order):
        if path.is_dir():
            yield from _walk(path, visited)
        else:
            yield path


def _natural_order(path: Path) -> str:
    return natural_order(str(path))
