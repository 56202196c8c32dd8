"""Verifying what a project has stored."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Select, exists, func, select

from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.row_history import out_of_step, row_histories
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.structure_checks import empty_sentences, shared_positions, unopened_texts
from nuhara.corpus.store.tables.annotation import analyses, annotations, suggestions
from nuhara.corpus.store.tables.history import changes, gestures
from nuhara.corpus.store.tables.text import sources, text_sizes, texts, words


def check_project(store: Store) -> list[str]:
    """Every fault found, in words. A sound project has none."""
    if store.file and (findings := store.file.find_damage()):
        return [f"The file is damaged: {finding}" for finding in findings]
    with store.snapshot() as db:
        counts = {
            fault: db.scalar(select(func.count()).select_from(query.subquery()))
            for fault, query in _broken_references()
        }
        counts["analyses that differ from their checksums"] = sum(
            content_id(content) != key for key, content in db.execute(select(analyses))
        )
        counts["rows that differ from their history"] = sum(
            len(rows)
            for batch in batches(row_histories(db))
            for rows in out_of_step(db, batch).values()
        )
    return [f"{count} {fault}" for fault, count in counts.items() if count]


def _broken_references() -> Iterator[tuple[str, Select[Any]]]:
    for table in (annotations, suggestions):
        analysis = exists().where(analyses.c.id == table.c.analysis_id)
        yield f"{table.name} whose analysis is missing", select(table.c.word_id).where(~analysis)
    source = exists().where(sources.c.text_id == texts.c.id)
    yield "texts whose source is missing", select(texts.c.id).where(~source)
    own_words = words.c.text_id == texts.c.id
    size = select(text_sizes.c.words).where(text_sizes.c.text_id == texts.c.id).scalar_subquery()
    counted = select(func.count()).where(own_words).scalar_subquery()
    yield "texts with words missing", select(texts.c.id).where(size.is_distinct_from(counted))
    yield "texts with words outside any sentence", unopened_texts()
    yield "sentences with no words", empty_sentences()
    yield "places that several words share", shared_positions()
    gesture = exists().where(gestures.c.id == changes.c.gesture_id)
    yield "changes whose author is missing", select(changes.c.gesture_id).where(~gesture)
