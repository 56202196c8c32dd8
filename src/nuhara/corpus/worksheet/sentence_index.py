"""A text's sentences by number, read a page at a time, and cached."""

from contextlib import suppress

from sqlalchemy import func, select

from nuhara.corpus.records import SentenceHead
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import sentences

END_OF_TEXT = 1 << 62
_PAGE = 100
_CACHE_SIZE = 20 * _PAGE


class SentenceIndex:
    """Counted from the current sentence, so that a look-up costs only its distance from there."""

    def __init__(self, store: Store, head: SentenceHead, reach: int | None = None) -> None:
        """With `reach`, the text seems to end that many sentences away on either side."""
        self._store, self._head = store, head
        before = self._count(-END_OF_TEXT, head.position)
        after = self._count(head.position + 1, END_OF_TEXT)
        self.current = before if reach is None else min(before, reach)
        self._end = self.current + 1 + after
        self.count = self._end if reach is None else min(self._end, self.current + 1 + reach)
        self._cache = {self.current: head}

    def get(self, number: int) -> SentenceHead | None:
        """None past the end, or while the server is away."""
        if number not in self._cache:
            with suppress(ServerUnavailableError):
                self._read(number)
        return self._cache.get(number)

    def positions(self, number: int) -> range | None:
        """Where that sentence's words may stand."""
        head = self.get(number) if 0 <= number < self.count else None
        if head is None:
            return None
        if number + 1 == self._end:
            return range(head.position, END_OF_TEXT)
        following = self.get(number + 1)
        return range(head.position, following.position) if following else None

    def move_to(self, head: SentenceHead) -> None:
        """Make another sentence of the same text the current one."""
        number = next((at for at, known in self._cache.items() if known.id == head.id), None)
        if number is None:
            old, new = self._head.position, head.position
            number = self.current + (self._count(old, new) if old < new else -self._count(new, old))
        self.current, self._head = number, head
        self._cache[number] = head

    def _count(self, start: int, stop: int) -> int:
        query = select(func.count()).where(
            sentences.c.text_id == self._head.text_id,
            sentences.c.position >= start,
            sentences.c.position < stop,
        )
        with self._store.read() as db:
            return db.scalar(query) or 0

    def _read(self, number: int) -> None:
        position, own = sentences.c.position, self._head.position
        step = 1 if number > self.current else -1
        skipped = max(abs(number - self.current) - _PAGE // 2, 0)
        query = (
            select(sentences)
            .where(sentences.c.text_id == self._head.text_id)
            .where(position > own if step > 0 else position < own)
            .order_by(position.asc() if step > 0 else position.desc())
            .offset(skipped)
            .limit(_PAGE)
        )
        with self._store.read() as db:
            rows = db.execute(query).all()
        if len(self._cache) > _CACHE_SIZE:
            self._cache = {self.current: self._head}
        for distance, row in enumerate(rows, skipped + 1):
            self._cache[self.current + step * distance] = SentenceHead(*row)
