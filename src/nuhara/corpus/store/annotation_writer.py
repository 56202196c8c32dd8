"""Storing annotations and suggestions."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from nuhara.corpus.records import Annotation, Suggestion
from nuhara.corpus.store.analyses import store_analyses
from nuhara.corpus.store.change_markers import stamp_words
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.rows import batches, upsert
from nuhara.corpus.store.tables.annotation import annotations, suggestions
from nuhara.corpus.store.tables.text import words
from nuhara.errors import NuharaError


def put_annotations(
    gesture: Gesture, made: Iterable[tuple[int, Annotation]], *, keep_dates: bool = False
) -> None:
    """Store each on its word, as the gesture's author's unless it names its own."""
    for batch in batches(made):
        given = [annotation for _, annotation in batch]
        shown = [each.shown.analysis for each in given if each.shown]
        ids = store_analyses(gesture.db, [*(each.analysis for each in given), *shown])
        query = select(*words.c["id", "text_id", "spelling", "form"])
        found = gesture.db.execute(query.where(words.c.id.in_([word for word, _ in batch])))
        facts = {
            word_id: {"text_id": text_id, "spelling": spelling, "form": form}
            for word_id, text_id, spelling, form in found
        }
        if any(word_id not in facts for word_id, _ in batch):
            raise NuharaError("That word has been deleted. Open the sentence again.")
        gesture.put(
            annotations,
            (
                {
                    "word_id": word_id,
                    "author": each.author or gesture.author,
                    "slot": each.slot,
                    "analysis_id": ids[each.analysis],
                    "status": each.status.value,
                    "fixed": " ".join(sorted(each.fixed)),
                    "length": each.length,
                    "entry": each.entry,
                    "shown_id": ids[each.shown.analysis] if each.shown else None,
                    "model": each.shown.model if each.shown else "",
                    "confidence": each.shown.confidence if each.shown else None,
                    "review": each.review,
                    "made_at": (keep_dates and each.made_at) or gesture.made_at,
                    **facts[word_id],
                }
                for word_id, each in batch
            ),
        )


def put_suggestions(db: Connection, suggested: Mapping[int, Suggestion]) -> None:
    """Replace the words' suggestions. They are the machine's, so they have no history."""
    ids = store_analyses(db, (each.analysis for each in suggested.values()))
    rows = [
        {
            "word_id": word_id,
            "analysis_id": ids[each.analysis],
            "confidence": each.confidence,
            "model": each.model,
            "guessed": each.guessed,
            "length": each.length,
        }
        for word_id, each in suggested.items()
    ]
    upsert(db, suggestions, rows)
    stamp_words(db, suggested)
