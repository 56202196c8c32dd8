"""A sentence's words, read a page at a time, so that a huge sentence opens as a short one does."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar, overload

from sqlalchemy import Connection, select

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import SentenceHead, StoredWord
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import is_done
from nuhara.corpus.store.progress_queries import lens_authors
from nuhara.corpus.store.tables.annotation import commits
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import sentences_after

T = TypeVar("T")

_PAGE = 200


class LazySequence(Sequence[T]):
    """A sequence whose items are made when they are read."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._indices, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return [self._make(each) for each in self._indices[index]]
        return self._make(self._indices[index])


def is_committed(db: Connection, head: SentenceHead, author: str) -> bool:
    own = commits.c.sentence_id == head.id, commits.c.author == author
    return db.execute(select(commits.c.author).where(*own)).first() is not None


def word_loader(
    editor: Editor, ids: Sequence[int], authors: Sequence[str]
) -> Callable[[int], StoredWord]:
    """Gives a word by its place in `ids`. It is in no cycle, so it is freed with its owner."""
    # A server may go away in mid-sentence, so all that it holds is read at once.
    size = _PAGE if editor.store.path else len(ids) + 1

    @cache
    def page(number: int) -> dict[int, StoredWord]:
        with editor.store.read() as db:
            return load_words(db, ids[number * size : (number + 1) * size], authors)

    return lambda at: page(at // size)[ids[at]]


class SentenceWords(LazySequence[StoredWord]):
    """With the editor's own annotations and the published ones, and no colleague's."""

    def __init__(self, editor: Editor, head: SentenceHead) -> None:
        self._editor = editor
        with editor.store.read() as db:
            self._read_progress(db, head)
        super().__init__(len(self.ids), word_loader(editor, self.ids, self.authors))

    def _read_progress(self, db: Connection, head: SentenceHead) -> None:
        author = self._editor.author
        inside = [words.c.text_id == head.text_id, words.c.position >= head.position]
        for following in sentences_after(db, head.text_id, head.position, 1):
            inside.append(words.c.position < following.position)
        self.authors = (
            () if self._editor.is_blind else lens_authors(db, author, head.text_id, head.position)
        )
        own = tuple(each for each in self.authors if each == author)
        query = select(words.c.id, is_done(self.authors), is_done(own)).where(*inside)
        rows = db.execute(query.order_by(words.c.position, words.c.id)).all()
        self.ids: list[int] = [row[0] for row in rows]
        self.unsettled = [index for index, row in enumerate(rows) if not row[1]]
        self.unaccepted = [index for index, row in enumerate(rows) if not row[2]]
        self.committed = is_committed(db, head, author)
