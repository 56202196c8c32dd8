"""Getting the public corpora, from their publishers or from a folder. Every file is verified."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote
from urllib.request import urlopen

from nuhara.corpus.sources.catalogue import Corpus, PublishedFile, corpora, corpora_folder
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.progress import Progress, silent

_PUBLISHER = "https://raw.githubusercontent.com"
_AT_ONCE = 6
_PATIENCE_SECONDS = 30

_Source: TypeAlias = Callable[[Corpus, PublishedFile], bytes]


def download(names: Sequence[str], folder: Path | None = None, progress: Progress = silent) -> Path:
    """Files that are there already stay, so a second attempt goes on where the first stopped.

    `NUHARA_MIRROR` names a server to use instead, with files at REPOSITORY/COMMIT/PATH.
    """
    server = os.environ.get("NUHARA_MIRROR", _PUBLISHER).rstrip("/")
    return _gather(names, partial(_fetch, server), folder, "Downloading", progress)


def copy_from(
    source: Path, names: Sequence[str], folder: Path | None = None, progress: Progress = silent
) -> Path:
    """`source` is a folder of corpora, one corpus's own folder, or a clone of its repository."""
    return _gather(names, partial(_read, source), folder, "Copying", progress)


def _gather(
    names: Sequence[str], source: _Source, folder: Path | None, stage: str, progress: Progress
) -> Path:
    folder = folder or corpora_folder()
    wanted = [(corpus, file) for corpus in map(_corpus, names) for file in corpus.files]
    total, done = sum(file.size for _, file in wanted), 0
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        for size in pool.map(lambda each: _store(source, folder, *each), wanted):
            done += size
            progress(stage, done / total)
    finally:
        pool.shutdown(cancel_futures=True)
    return folder


def _corpus(name: str) -> Corpus:
    if name not in corpora():
        raise NuharaError(f"There is no corpus {name!r}. Choose among {', '.join(corpora())}.")
    return corpora()[name]


def _store(source: _Source, folder: Path, corpus: Corpus, file: PublishedFile) -> int:
    target = folder / corpus.name / file.name
    try:
        if target.is_file() and _is_genuine(corpus.kept(target.read_bytes()), file):
            return file.size
        content = source(corpus, file)
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NuharaError(
            f"{error.filename} could not be used: {error.strerror}. Choose a folder of your own."
        ) from error
    with replacing(target) as draft:
        draft.write_bytes(content)
    return file.size


def _is_genuine(content: bytes, file: PublishedFile) -> bool:
    return hashlib.sha256(content).hexdigest() == file.sha256


def _fetch(server: str, corpus: Corpus, file: PublishedFile) -> bytes:
    url = f"{server}/{corpus.repository}/{corpus.commit}/{quote(corpus.within + file.name)}"
    try:
        with urlopen(url, timeout=_PATIENCE_SECONDS) as response:
            content = corpus.kept(response.read(2 * file.size))
    except (OSError, HTTPException, ValueError) as error:
        raise NuharaError(
            f"{url} could not be downloaded: {getattr(error, 'reason', error)}. Check the "
            "connection and try again, which keeps the files that have arrived, or take the "
            "corpora from a folder instead."
        ) from error
    if not _is_genuine(content, file):
        raise NuharaError(
            f"What arrived from {url} does not match its checksum, and was not kept. Try again, "
            "on another network if this one asks you to sign in."
        )
    return content


def _read(source: Path, corpus: Corpus, file: PublishedFile) -> bytes:
    homes = (source / corpus.name, source / corpus.within, source)
    places = [*(home / file.name for home in homes), source / Path(file.name).name]
    # Unpacking an old archive may put its names in lower case.
    places += [place.with_name(place.name.lower()) for place in places]
    path = next((place for place in places if place.is_file()), None)
    cure = f"Choose a folder that holds {corpus.repository} as of commit {corpus.commit[:7]}"
    if path is None:
        raise NuharaError(f"{source} has no {file.name} of “{corpus.title}”. {cure}.")
    content = path.read_bytes()
    # Git and archivers change line ends, either way.
    bare = content.replace(b"\r\n", b"\n")
    for candidate in map(corpus.kept, (content, bare, bare.replace(b"\n", b"\r\n"))):
        if _is_genuine(candidate, file):
            return candidate
    raise NuharaError(f"{path} does not match the published file's checksum. {cure}, unaltered.")
