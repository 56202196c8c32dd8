"""What a working copy knows of its file. Every process that uses the copy shares it."""

import errno
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from nuhara.corpus.store.file.project_file import Fingerprint
from nuhara.corpus.store.file.revisions import Revision
from nuhara.files import replacing

_NAME = "state.json"


class DamagedStateError(OSError):
    """The state is there, and makes no sense."""


@dataclass(slots=True)
class SyncState:
    path: str
    project_id: str
    copy_id: int
    """Under which this copy counts its transactions."""
    fingerprint: Fingerprint
    """Of the file, as it was last seen or written."""
    in_file: Revision
    at_opening: Revision
    is_being_written: bool = False
    """Set while a save is under way, and after one that was cut short."""
    log_has_all_changes: bool = True
    """The file and the pages in the copy's log add up to the copy."""
    was_closed: bool = False
    notices: list[str] = field(default_factory=list)
    """What happened to the file, until the user is told."""

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            return cls(**json.loads((folder / _NAME).read_bytes()))
        except (ValueError, TypeError) as error:
            raise DamagedStateError(errno.EIO, "its record of the file is damaged") from error

    def write(self, folder: Path) -> None:
        with replacing(folder / _NAME) as draft:
            draft.write_text(json.dumps(asdict(self)), encoding="utf-8")

    @staticmethod
    def exists_in(folder: Path) -> bool:
        return (folder / _NAME).exists()

    @staticmethod
    def delete(folder: Path) -> None:
        (folder / _NAME).unlink(missing_ok=True)
