"""Parallels with their words and references, to show and to export."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sqlalchemy import Connection, select

from nuhara.corpus.formats.spreadsheet.writer import Cell, write_sheet
from nuhara.corpus.parallels.finder import MOST_PARALLELS, Parallel
from nuhara.corpus.parallels.passage import Passage, as_written
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import load_lines
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.tables.text import words
from nuhara.messages import counted

COLUMNS = (
    *("text", "sentence", "ref", "before", "match", "after"),
    *("shared", "shared_words", "unreviewed", "score", "passage", "passage_text", "passage_ref"),
)
_CONTEXT_WORDS = 3


@dataclass(frozen=True, slots=True)
class ParallelLine:
    parallel: Parallel
    word_id: int
    """The first shared word."""
    text_id: int
    title: str
    sentence: str
    ref: str
    words: Sequence[str]
    """With a few on either side."""
    shared: Sequence[int]
    """Places among `words`."""

    @property
    def reference(self) -> str:
        return self.ref or self.sentence

    def parts(self) -> tuple[str, str, str]:
        """Before the first shared word, from there to the last, and after it."""
        start, stop = self.shared[0], self.shared[-1] + 1
        return (
            " ".join(self.words[:start]),
            _stretch(self.words, self.shared),
            " ".join(self.words[stop:]),
        )

    def cells(self, passage: Passage) -> list[Cell]:
        found = self.parallel
        return [
            *(self.title, self.sentence, self.ref, *self.parts()),
            " ".join(self.words[at] for at in self.shared),
            *(len(self.shared), found.unreviewed, round(found.score, 1)),
            *(_stretch(passage.words, found.places), passage.title, passage.reference),
        ]


def load_parallels(db: Connection, index: Index, found: Sequence[Parallel]) -> list[ParallelLine]:
    if not found:
        return []
    firsts = np.array([each.rows[0] for each in found])
    cited = load_lines(db, Hits(index, np.zeros(0, bool)), firsts, context=0)
    texts = np.searchsorted(index.bounds, firsts, "right")
    spans = [
        np.arange(
            max(each.rows[0] - _CONTEXT_WORDS, index.bounds[text - 1]),
            min(each.rows[-1] + _CONTEXT_WORDS + 1, index.bounds[text] - 1),
        )
        for each, text in zip(found, texts, strict=True)
    ]
    ids = [index.places.ids_at(span).tolist() for span in spans]
    written = {
        word_id: as_written(form, after)
        for batch in batches([word_id for each in ids for word_id in each])
        for word_id, form, after in db.execute(
            select(*words.c["id", "form", "after"]).where(words.c.id.in_(batch))
        )
    }
    return [
        ParallelLine(
            *(each, first.id, first.text_id, line.title, line.sentence, first.ref),
            [written[word_id] for word_id in own],
            [row - int(span[0]) for row in each.rows],
        )
        for each, line, span, own in zip(found, cited, spans, ids, strict=True)
        for first in line.words
    ]


def summarise(lines: Sequence[ParallelLine]) -> str:
    if not lines:
        return "No parallel was found."
    count = counted(len(lines), "parallel")
    if len(lines) == MOST_PARALLELS:
        count = f"The strongest {count}"
    shared = sum(len(each.shared) for each in lines)
    unreviewed = sum(each.parallel.unreviewed for each in lines)
    return (
        f"{count} in {counted(len({each.text_id for each in lines}), 'text')}. Of {shared:,} "
        f"shared words, {unreviewed:,} {'rests' if unreviewed == 1 else 'rest'} on unreviewed "
        "suggestions."
    )


def export_parallels(path: Path, passage: Passage, lines: Sequence[ParallelLine]) -> None:
    write_sheet(path, COLUMNS, (line.cells(passage) for line in lines))


def _stretch(written: Sequence[str], places: Sequence[int]) -> str:
    return " ".join(written[places[0] : places[-1] + 1])
