"""Twenty annotators at once on one PostgreSQL server, beside one alone, and merging their copies.

Each is a process that accepts words as fast as it can, with a durable commit for each.
"""

import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from sqlalchemy import func, select

from benchmarks.common import corpus, print_table
from nuhara.corpus.document import Status
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Annotation
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.team.assignments import assign
from nuhara.corpus.team.merge import merge
from nuhara.corpus.team.people import admit_person
from nuhara.morph.analysis import Analysis
from tests.postgres import PASSWORD, Postgres

PEOPLE, WORDS = 20, 150


def annotate(location, person, first_word, start_at=0.0):
    """Seconds for each gesture."""
    seconds = []
    with Store.open(location) as store:
        editor = Editor(store, person)
        time.sleep(max(0.0, start_at - time.time()))
        for word in range(first_word, first_word + WORDS):
            said = Analysis.of({"stem": "ܐ", "category": "noun", "headword": f"{word % 50}"})
            began = time.perf_counter()
            editor.annotate("Accept", {word: Annotation(said, Status.ACCEPTED)})
            seconds.append(time.perf_counter() - began)
    return seconds


def stored(store):
    with store.read() as db:
        return db.scalar(select(func.count()).select_from(annotations))


def new_project(location):
    lead = Editor(Store.create(location), "Lead")
    (text_id,) = import_documents(lead, read_documents(corpus("tei/332.xml"))).text_ids
    return lead, text_id


def on_server(server, count):
    database = server.new_database()
    lead, text_id = new_project(server.url(database))
    people = [f"person{number}" for number in range(count)]
    for person in people:
        admit_person(lead.store, person, PASSWORD)
    assign(lead, [text_id], people, blind=True)
    start_at = time.time() + 1 + count * 0.6
    with ProcessPoolExecutor(count, get_context("spawn")) as pool:
        work = [
            pool.submit(annotate, server.url(database, p), p, text_id, start_at) for p in people
        ]
        times = np.concatenate([each.result() for each in work]) * 1000
    lost, faults = count * WORDS - stored(lead.store), len(check_project(lead.store))
    lead.store.close()
    return [f"{count} on PostgreSQL", *np.percentile(times, [50, 99]).round(1), lost, faults]


def on_copies(folder):
    lead, text_id = new_project(folder / "lead.nuhara")
    paths = [folder / f"{number}.nuhara" for number in range(PEOPLE)]
    times = []
    for path in paths:
        lead.store.save_copy(path)
        times += annotate(path, path.stem, text_id)
    began = time.perf_counter()
    merge(lead, [Store.open(path) for path in paths])
    print(f"Merging {PEOPLE} copies of the Acts: {time.perf_counter() - began:.1f} s")
    lost, faults = PEOPLE * WORDS - stored(lead.store), len(check_project(lead.store))
    return [
        f"{PEOPLE} on copies",
        *np.percentile(np.array(times) * 1000, [50, 99]).round(1),
        lost,
        faults,
    ]


def main():
    with Postgres(durable=True) as server, tempfile.TemporaryDirectory() as folder:
        rows = [on_server(server, 1), on_server(server, PEOPLE), on_copies(Path(folder))]
    print_table(["Annotators", "Median ms", "p99 ms", "Lost writes", "Faults"], rows)


if __name__ == "__main__":
    main()
