"""Getting the public corpora, from their publishers or from a folder. Every file is verified."""

import hashlib
import os
import tarfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

from requests import Session

from nuhara.corpus.sources.catalogue import Corpus, PublishedFile, corpora, corpora_folder
from nuhara.corpus.sources.fetching import NotFoundError, new_session, opened
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.progress import Progress, silent

_FILES, _ARCHIVES = "https://raw.githubusercontent.com", "https://github.com"
_MOST_FETCHED_SINGLY = 20
"""GitHub limits the number of requests, so more come from the repository's archive."""

_Arrivals: TypeAlias = Iterator[tuple[PublishedFile, bytes]]
_Source: TypeAlias = Callable[[Corpus, Sequence[PublishedFile]], _Arrivals]


def download(names: Sequence[str], folder: Path | None = None, progress: Progress = silent) -> Path:
    """Files that are there already stay, so a second attempt goes on where the first stopped.

    `NUHARA_MIRROR` names a server to use instead, with files at REPOSITORY/COMMIT/PATH.
    """
    with new_session() as session:
        return _gather(names, partial(_fetch_all, session), folder, "Downloading", progress)


def copy_from(
    source: Path, names: Sequence[str], folder: Path | None = None, progress: Progress = silent
) -> Path:
    """`source` is a folder of corpora, one corpus's own folder, or a clone of its repository."""
    return _gather(names, partial(_read_all, source), folder, "Copying", progress)


def _gather(
    names: Sequence[str], source: _Source, folder: Path | None, stage: str, progress: Progress
) -> Path:
    folder = folder or corpora_folder()
    with _explaining():
        lacking = {each: _lacking(each, folder / each.name) for each in map(_corpus, names)}
        total = sum(corpus.size for corpus in lacking)
        done = total - sum(file.size for files in lacking.values() for file in files)
        progress(stage, done / max(total, 1))
        for corpus, files in lacking.items():
            for file, content in source(corpus, files):
                target = folder / corpus.name / file.name
                target.parent.mkdir(parents=True, exist_ok=True)
                with replacing(target) as draft:
                    draft.write_bytes(content)
                done += file.size
                progress(stage, done / total)
    return folder


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NuharaError(
            f"{error.filename} could not be used: {error.strerror}. Choose a folder of your own."
        ) from error


def _corpus(name: str) -> Corpus:
    if name not in corpora():
        raise NuharaError(f"There is no corpus {name!r}. Choose among {', '.join(corpora())}.")
    return corpora()[name]


def _lacking(corpus: Corpus, home: Path) -> list[PublishedFile]:
    return [
        file
        for file in corpus.files
        if not (
            (path := home / file.name).is_file()
            and _is_genuine(corpus.kept(path.read_bytes()), file)
        )
    ]


def _is_genuine(content: bytes, file: PublishedFile) -> bool:
    return hashlib.sha256(content).hexdigest() == file.sha256


def _fetch_all(session: Session, corpus: Corpus, files: Sequence[PublishedFile]) -> _Arrivals:
    mirror = os.environ.get("NUHARA_MIRROR", "").rstrip("/")
    lacking = {corpus.within + file.name: file for file in files}
    if len(lacking) > _MOST_FETCHED_SINGLY:
        url = f"{mirror or _ARCHIVES}/{corpus.repository}/archive/{corpus.commit}.tar.gz"
        # A mirror need not have archives.
        with suppress(NotFoundError, tarfile.TarError):
            yield from _unpack(session, url, corpus, lacking)
    for name, file in lacking.items():
        url = f"{mirror or _FILES}/{corpus.repository}/{corpus.commit}/{quote(name)}"
        yield file, _fetch(session, url, corpus, file)


def _unpack(
    session: Session, url: str, corpus: Corpus, lacking: dict[str, PublishedFile]
) -> _Arrivals:
    """Takes each genuine file off `lacking`. The archive's own names never reach the disk."""
    with opened(session, url) as stream, tarfile.open(fileobj=stream, mode="r|gz") as archive:
        while lacking and (member := archive.next()):
            name = member.name.partition("/")[2]
            if name in lacking and member.isfile() and (packed := archive.extractfile(member)):
                content = corpus.kept(packed.read(2 * lacking[name].size))
                if _is_genuine(content, lacking[name]):
                    yield lacking.pop(name), content


def _fetch(session: Session, url: str, corpus: Corpus, file: PublishedFile) -> bytes:
    with opened(session, url) as stream:
        content = corpus.kept(stream.read(2 * file.size))
    if not _is_genuine(content, file):
        raise NuharaError(
            f"What arrived from {url} does not match its checksum, and was not kept. Try again, "
            "on another network if this one asks you to sign in."
        )
    return content


def _read_all(source: Path, corpus: Corpus, files: Sequence[PublishedFile]) -> _Arrivals:
    return ((file, _read(source, corpus, file)) for file in files)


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
