"""Work on the public corpora, for a child process. The window never loads its libraries."""

from collections.abc import Sequence
from pathlib import Path

from nuhara.progress import Progress


def get(names: Sequence[str], source: Path | None, progress: Progress) -> Path:
    from nuhara.corpus.sources.download import copy_from, download

    if source:
        return copy_from(source, names, progress=progress)
    return download(names, progress=progress)


def catalogue(progress: Progress) -> list[tuple[str, str, Path]]:
    from nuhara.corpus.sources.titles import list_downloaded

    return [(entry.title, entry.author, entry.path) for entry in list_downloaded(progress)]
