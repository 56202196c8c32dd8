"""The container of every model file: a zip archive of one JSON description and plain numbers."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nuhara.errors import NuharaError

FORMAT = 2
LARGEST = 200_000_000
"""Bytes, once unpacked: about ten times the shipped model."""

_DESCRIPTION = "nuhara-model.json"
_DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    OverflowError,
    EOFError,
    RuntimeError,
    zlib.error,
    zipfile.BadZipFile,
)


class UnsupportedModelError(Exception):
    """A sound model needs something that this program does not have."""

    def __init__(self, needs: Sequence[str]) -> None:
        super().__init__(", ".join(needs[:3]) + " and more" * (len(needs) > 3))


def pack(description: Mapping[str, object], arrays: Mapping[str, bytes]) -> bytes:
    described = json.dumps({"format": FORMAT, **description}, ensure_ascii=False).encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in {_DESCRIPTION: described, **arrays}.items():
            # A bare ZipInfo has a fixed date, so that equal models are equal files.
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED, compresslevel=3)
    return content.getvalue()


def read_model_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST)
    except OSError as error:
        raise NuharaError(
            f"{path} could not be read: {error.strerror or error}. "
            "Choose a model file, such as `nuhara train` writes."
        ) from error


@contextmanager
def unpacking(content: bytes, source: str) -> Iterator[tuple[dict[str, Any], zipfile.ZipFile]]:
    """Yield the description and the archive. What the block cannot make sense of is damage."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        if archive is None or _DESCRIPTION not in archive.namelist():
            raise NuharaError(
                f"{source} is not a Nuhara model. Choose a file that `nuhara train` wrote."
            )
        if sum(member.file_size for member in archive.infolist()) > LARGEST:
            raise NuharaError(
                f"{source} unpacks to more than {LARGEST // 10**6} MB, which is more than a model "
                "may hold. Choose another model."
            )
        description = json.loads(archive.read(_DESCRIPTION))
        if description["format"] > FORMAT:
            raise NuharaError(
                f"{source} was made by a newer Nuhara (model format {description['format']}). "
                "Update Nuhara to use it."
            )
        yield description, archive
    except UnsupportedModelError as error:
        raise NuharaError(
            f"{source} was made by another version of Nuhara, and this one would misread it: it "
            f"lacks {error}. Update Nuhara, or train the model again."
        ) from error
    except _DAMAGE as error:
        raise NuharaError(
            f"{source} is damaged or incomplete. Get a fresh copy of the model, or train it again."
        ) from error
