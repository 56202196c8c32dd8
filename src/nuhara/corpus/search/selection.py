"""Which lines are on show, as a value from which a child process can find them again."""

from dataclasses import dataclass

from sqlalchemy import Connection

from nuhara.corpus.search.counts import (
    Cell,
    Counts,
    Question,
    Sample,
    count,
    tabulate,
    words_searched,
)
from nuhara.corpus.search.groupings import TEXT
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search


@dataclass(frozen=True, slots=True)
class Selection:
    search: Search
    opened: tuple[Question, Cell] | None = None
    """The lines of this count, in place of all the search's matches."""
    text: Cell | None = None
    """A count in `by_text`, to which they are narrowed."""

    def by_text(self, db: Connection, index: Index) -> Counts:
        hits, words = self._sample(db, index)
        return tabulate(db, Question(self.search, (TEXT,)), hits, [Sample(hits, words)])

    def hits(self, db: Connection, index: Index) -> Hits:
        if self.text is None:
            return self._sample(db, index).hits
        return self.by_text(db, index).lines(self.text)

    def _sample(self, db: Connection, index: Index) -> Sample:
        if self.opened is None:
            return Sample(find(db, index, self.search), words_searched(index, self.search))
        question, cell = self.opened
        counts = count(db, index, question)
        return Sample(counts.lines(cell), counts.sample_of(cell).words)
