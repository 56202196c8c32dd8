"""Consecutive sentences as one run of words, which are read a page at a time."""

from bisect import bisect_left, bisect_right

from sqlalchemy import select

from nuhara.corpus.editor import Editor
from nuhara.corpus.records import StoredWord
from nuhara.corpus.store.assigned_ranges import covers, own_ranges
from nuhara.corpus.store.progress_queries import lens_authors
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.worksheet.sentence_index import END_OF_TEXT, SentenceIndex
from nuhara.corpus.worksheet.sentence_shape import SentenceShape, TextSetting
from nuhara.corpus.worksheet.words import LazySequence, word_loader


class SentenceRun:
    def __init__(
        self, editor: Editor, index: SentenceIndex, numbers: range, text: TextSetting
    ) -> None:
        """The sentence on either side is read too, to tell how the run begins and ends."""
        first = max(numbers.start - 1, 0)
        wide = range(first, min(numbers.stop + 1, index.count))
        self._heads = [head for number in wide if (head := index.get(number))]
        beyond = index.get(wide.stop) if wide.stop < index.count else None
        query = select(words.c.id, words.c.position).where(
            words.c.text_id == text.id,
            words.c.position >= self._heads[0].position,
            words.c.position < (beyond.position if beyond else END_OF_TEXT),
        )
        with editor.store.read() as db:
            rows = db.execute(query.order_by(words.c.position, words.c.id)).all()
            # One run may reach into and out of the author's ranges.
            ranges = own_ranges(db, editor.author, text.id)
            theirs = (row[1] for row in rows if covers(ranges, row[1]))
            authors = lens_authors(db, editor.author, text.id, next(theirs, rows[0][1]))
        ids, positions = [row[0] for row in rows], [row[1] for row in rows]
        self._load, self._text = word_loader(editor, ids, authors), text
        self._starts = [*(bisect_left(positions, each.position) for each in self._heads), len(ids)]
        self._shapes: dict[int, SentenceShape] = {}
        self._offset = self._starts[numbers.start - first]
        self.ids = ids[self._offset : self._starts[min(numbers.stop - first, len(self._heads))]]
        self.words = self._slice(self._offset, self._offset + len(self.ids))

    def locate(self, word: int) -> tuple[SentenceShape, int]:
        """The word's sentence, and its place in that."""
        number = bisect_right(self._starts, self._offset + word) - 1
        start, stop = self._starts[number : number + 2]
        if number not in self._shapes:
            previous = self._slice(self._starts[max(number - 1, 0)], start)
            own = self._slice(start, stop)
            self._shapes[number] = SentenceShape(self._heads[number], own, previous, self._text)
        return self._shapes[number], self._offset + word - start

    def has(self, word: int) -> bool:
        """Whether the text has such a word, in the run or just outside it."""
        return 0 <= self._offset + word < self._starts[-1]

    def _slice(self, start: int, stop: int) -> LazySequence[StoredWord]:
        load = self._load
        return LazySequence(stop - start, lambda at: load(start + at))
