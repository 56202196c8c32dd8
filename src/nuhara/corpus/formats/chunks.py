"""Long texts are streamed in chunks, so that memory does not grow with their length."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from nuhara.corpus.document import Document

PIECE_WORDS = 20_000


def whole_texts(pieces: Iterable[Document]) -> Iterator[Document]:
    text = None
    for piece in pieces:
        if text and piece.continued:
            text.sentences += piece.sentences
            text.notices += piece.notices
            text.counts.update(piece.counts)
        else:
            if text:
                yield text
            text = replace(piece, sentences=list(piece.sentences))
    if text:
        yield text
