"""Suggestions for words that have been edited, or whose edit has been undone."""

from collections.abc import Collection

from nuhara.corpus.store.change_markers import stamp_words
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import suggestions
from nuhara.corpus.suggestions import suggest
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analyzer import Analyzer
from nuhara.progress import Progress, silent


def suggest_again(
    store: Store, analyzer: Analyzer | None, word_ids: Collection[int], progress: Progress = silent
) -> None:
    """Drop the suggestions that were made for other letters, and fill the gaps if possible."""
    form = Form(store.scheme)
    with store.read() as db:
        lacking = [
            word
            for word in load_words(db, word_ids, ()).values()
            if word.suggestion is None or not form.spells(word.suggestion.analysis, word.form)
        ]
    for batch in batches(word.id for word in lacking if word.suggestion):
        with store.write() as db:
            db.execute(suggestions.delete().where(suggestions.c.word_id.in_(batch)))
            stamp_words(db, batch)
    if analyzer and lacking:
        suggest(store, analyzer, {word.text_id for word in lacking}, keep=True, progress=progress)
