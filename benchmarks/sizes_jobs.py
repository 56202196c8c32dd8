"""The jobs that have no command, run as the window's child runs them, for `benchmarks.sizes`."""

import gc
import sys

from sqlalchemy import select

from nuhara.app.features.concordance import jobs
from nuhara.app.jobs.analyzer_loader import AnalyzerLoader, shipped_analyzer
from nuhara.bulk_work import OBJECTS_BETWEEN_COLLECTIONS
from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.editor import Editor, default_author
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.progress import silent


def accept(project, count):
    """One correction, everywhere in the first so many words, that confirms what was suggested."""
    first = select(words.c.id).order_by(words.c.text_id, words.c.position).limit(int(count))
    with Store.open(project) as store:
        with store.read() as db:
            word_ids = list(db.scalars(first))
        correction = Correction({}, confirms=True)
        correct_words(Editor(store, default_author()), word_ids, correction, silent)


def check(project):
    with Store.open(project) as store:
        jobs.check(store, AnalyzerLoader(shipped_analyzer), None, silent)


if __name__ == "__main__":
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    {"accept": accept, "check": check}[sys.argv[1]](*sys.argv[2:])
