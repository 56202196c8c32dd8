"""The jobs that have no command, run as the window's child runs them, for `benchmarks.sizes`."""

import gc
import sys

from sqlalchemy import select

from nuhara.app.cli import OBJECTS_BETWEEN_COLLECTIONS
from nuhara.app.features.concordance import jobs
from nuhara.app.jobs.analyzer_loader import Loader, shipped_analyzer
from nuhara.corpus.editing.correct_everywhere import Correction
from nuhara.corpus.editor import default_author
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.progress import silent


def accept(project, count):
    """One correction, everywhere in the first so many words, that confirms what was suggested."""
    first = select(words.c.id).order_by(words.c.text_id, words.c.position).limit(int(count))
    with Store.open(project) as store, store.read() as db:
        word_ids = list(db.scalars(first))
    jobs.correct(project, default_author(), word_ids, Correction({}, confirms=True), silent)


def check(project):
    jobs.check(project, Loader(shipped_analyzer), None, silent)


if __name__ == "__main__":
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    {"accept": accept, "check": check}[sys.argv[1]](*sys.argv[2:])
