"""A buffer for the texts that have been read, until all are known to be valid."""

import pickle
import weakref
import zlib
from collections.abc import Iterator
from functools import cached_property
from os import SEEK_END
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from nuhara.corpus.document import Document
from nuhara.errors import NuharaError
from nuhara.places import cache_folder

WORDS_IN_MEMORY = 50_000


class _OnDisk(NamedTuple):
    start: int
    size: int


class DocumentBuffer:
    """The later texts of a large import wait in a file, so that memory does not grow with it."""

    def __init__(self) -> None:
        self._texts: list[Document | _OnDisk] = []
        self._words = 0

    def append(self, text: Document) -> None:
        self._texts.append(self._set_aside(text) if self._words > WORDS_IN_MEMORY else text)
        self._words += text.size

    def __len__(self) -> int:
        return len(self._texts)

    def __iter__(self) -> Iterator[Document]:
        return (self[number] for number in range(len(self)))

    def __getitem__(self, number: int) -> Document:
        text = self._texts[number]
        if isinstance(text, Document):
            return text
        self._file.seek(text.start)
        # The file is this process's alone, so it can be trusted.
        loaded: Document = pickle.loads(zlib.decompress(self._file.read(text.size)))
        return loaded

    @cached_property
    def _file(self) -> IO[bytes]:
        # The system's folder for temporary files may itself be in memory.
        file = TemporaryFile(dir=cache_folder())  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def _set_aside(self, text: Document) -> _OnDisk:
        content = zlib.compress(pickle.dumps(text), 1)
        try:
            place = _OnDisk(self._file.seek(0, SEEK_END), self._file.write(content))
            self._file.flush()
        except OSError as error:
            raise NuharaError(
                f"The texts could not be set aside in {cache_folder()}: {error.strerror}. Nothing "
                "was imported. Make room on that disk, or import fewer texts at a time."
            ) from error
        return place
