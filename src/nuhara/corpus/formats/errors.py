"""The errors that every reader raises when a file cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nuhara.errors import NuharaError

FORMAT_VERSION = "1"
"""Of the conventions by which exports hold analyses in TEI, CoNLL-U and Text-Fabric."""


def check_version(version: str, name: str) -> None:
    if version != FORMAT_VERSION:
        raise NuharaError(f"{name} was written by a newer Nuhara. Update Nuhara to read it.")


class NoWordsError(NuharaError):
    """The file is valid, but has nothing to annotate. In a folder, it is passed over."""

    def __init__(self, message: str, reason: str = "nothing to annotate") -> None:
        super().__init__(message)
        self.reason = reason
        """A few words, for the import's summary."""


def nothing_found(name: str, language: str, cause: str = "") -> NoWordsError:
    return NoWordsError(
        f"{name} has no {language} in it, so nothing was read. "
        + (cause or "Check that it is the right file."),
        f"no {language}" + (f". {cause.removesuffix('.')}" if cause else ""),
    )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Explain the failures that any file can have."""
    try:
        yield
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8":
            raise NuharaError(
                f"{path.name} is damaged, or is not a text file. Get a complete copy, or save it "
                "again with the encoding UTF-8."
            ) from error
        raise NuharaError(
            f"{path.name} is not UTF-8 text (it has the byte {error.object[error.start]:#04x}). "
            "Save it again with the encoding UTF-8; in a spreadsheet, as “CSV UTF-8” or .xlsx."
        ) from error
    except OSError as error:
        raise NuharaError(
            f"{path} could not be read: {error.strerror or error}. "
            "Check the name, and that you may open it."
        ) from error
