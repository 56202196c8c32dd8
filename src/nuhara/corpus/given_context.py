"""The text around a sentence that was taken out of its work. It is read, and never annotated.

It is kept in two of a word table's own columns, on the sentence's first and last word, so it is
no part of the text and still passes through tables, copies and merges.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from nuhara.corpus.document import Word
from nuhara.corpus.store.own_cells import Cells, stored_cells
from nuhara.corpus.store.tables.text import words

BEFORE, AFTER = "context_before", "context_after"


def with_context(sentence: Sequence[Word], before: str, after: str) -> list[Word]:
    given = [replace(word, extra=()) for word in sentence]
    given[0].extra += ((BEFORE, " ".join(before.split())),)
    given[-1].extra += ((AFTER, " ".join(after.split())),)
    return given


def context_in(cells: Iterable[Cells]) -> tuple[str, str] | None:
    """What stands before and after, if a sentence's words have such cells."""
    found = {heading: cell for own in cells for heading, cell in own if heading in (BEFORE, AFTER)}
    return (found.get(BEFORE, ""), found.get(AFTER, "")) if found else None


def stored_context(db: Connection, word_ids: Sequence[int]) -> tuple[str, str] | None:
    """Of the sentence that has those words."""
    return context_in(stored_cells(db, words.c.id.in_((word_ids[0], word_ids[-1]))).values())
