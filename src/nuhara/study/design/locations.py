"""Where a design's sentences are: in a file, or in a project on a server."""

from pathlib import Path
from typing import TypeAlias

from sqlalchemy import make_url

from nuhara.corpus.store.server.address import ServerAddress, is_server_url
from nuhara.corpus.store.store import PROJECT_SUFFIX

Location: TypeAlias = Path | ServerAddress
_SQLITE = b"SQLite format 3"


def locate(text: str, folder: Path = Path()) -> Location:
    return ServerAddress.of(text) if is_server_url(text) else folder / text


def name_of(location: Location) -> str:
    """A file's or a database's name, which reveals nobody's folders or server."""
    return location.name if isinstance(location, Path) else make_url(location).database or "server"


def is_project(location: Location) -> bool:
    return not isinstance(location, Path) or location.suffix.lower() == PROJECT_SUFFIX


def is_store(location: str) -> bool:
    """By its content: a project, a study or a packet, and not a table."""
    if is_server_url(location):
        return True
    try:
        with Path(location).open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False  # The table's reader explains why.
