"""A buffer for the texts that have been read, until all are known to be valid."""

import pickle
import zlib
from collections.abc import Iterator

from nuhara.corpus.document import Document

UNCOMPRESSED_WORDS = 200_000


class DocumentBuffer:
    """The later texts of a large import are compressed, so that it fits in memory."""

    def __init__(self) -> None:
        self._texts: list[Document | bytes] = []
        self._words = 0

    def append(self, text: Document) -> None:
        is_full = self._words > UNCOMPRESSED_WORDS
        self._texts.append(zlib.compress(pickle.dumps(text), 1) if is_full else text)
        self._words += text.size

    def __len__(self) -> int:
        return len(self._texts)

    def __iter__(self) -> Iterator[Document]:
        return (self[number] for number in range(len(self)))

    def __getitem__(self, number: int) -> Document:
        text = self._texts[number]
        # These bytes never leave the process, so they can be trusted.
        return pickle.loads(zlib.decompress(text)) if isinstance(text, bytes) else text
