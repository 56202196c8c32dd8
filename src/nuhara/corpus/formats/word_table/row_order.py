"""A word table's rows, and putting them back in order after a spreadsheet has sorted them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nuhara.corpus.document import Word

ROWS_CHECKED = 50_000
"""A table whose first rows are in order is read as it comes, and not held in memory."""


class Row(NamedTuple):
    number: int
    sentence: str
    annotator: str
    position: str
    before: str
    title: str
    word: Word
    metadata: tuple[str, ...] = ()
    """Its cells under `labels.METADATA`, if it has a title."""


def natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)


def is_shuffled(rows: Sequence[Row]) -> bool:
    """Gaps, and sentences that start again from their first word, are still in order."""
    starts: dict[str, int] = {}
    titles: list[str] = []
    sentence, last, is_out_of_order = "", 0, False
    for row in rows:
        if (position := row.word.position) is None:
            return False
        if row.title and row.title not in titles[-1:]:
            is_late = not titles and row is not rows[0]
            is_out_of_order |= is_late or (position > 0 and row.title in titles)
            titles.append(row.title)
            starts, sentence = {}, ""
        if row.sentence != sentence or position <= last:
            is_out_of_order |= starts.setdefault(row.sentence, position) != position
        sentence, last = row.sentence, position
    # Sorted by position, a long table opens with nothing but first words.
    return is_out_of_order or (len(rows) == ROWS_CHECKED and len({r.position for r in rows}) == 1)


def in_order(rows: Sequence[Row]) -> list[Row]:
    """By sentence and position, with the title on the first."""
    title = next((row.title for row in rows if row.title), "")
    before = next((row.before for row in rows if row.before), "")
    labels = {label: natural_order(label) for label in {row.sentence for row in rows}}
    first, *rest = sorted(
        rows, key=lambda row: (labels[row.sentence], row.sentence, row.word.position or 0)
    )
    return [first._replace(title=title, before=before), *(r._replace(title="") for r in rest)]


def holds_several_texts(rows: Sequence[Row]) -> bool:
    """One text has one title, and one word at a place, with one row for each annotator."""
    places = {(row.sentence, row.position) for row in rows}
    return (
        len({row.title for row in rows} - {""}) > 1
        or len({(row.sentence, row.position, row.word.form) for row in rows}) > len(places)
        or len({(row.sentence, row.position, row.annotator) for row in rows}) < len(rows)
    )
