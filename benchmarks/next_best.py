"""Next Best in a real window on a large project, beside the ranking that it does not wait for.

With --team, it measures the ranking alone, on a project from `simulated_team`, to which it adds a
day's work.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, wait
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import corpus, print_table
from benchmarks.simulated_team import PEOPLE, add_day
from nuhara.app.features.planning.project_planning import rank_offers
from nuhara.corpus.editor import Editor, default_author
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.plan import Plan, Queue
from nuhara.morph.model_file import load_model
from nuhara.progress import silent

OFFERS = 40


def build(path):
    with Store.create(path) as store:
        editor, model = Editor(store, "Lead"), load_model()
        for file in sorted(corpus("tei").glob("*.xml")):
            import_documents(editor, read_documents(file), model)


def rank(path):
    with Store.open(path) as store:
        clock, cpu = time.perf_counter(), time.process_time()
        offers = rank_offers(store, PEOPLE[0].name, set(), silent)
        return len(offers), time.perf_counter() - clock, time.process_time() - cpu


def in_child(function, path):
    """Its results, and the peak MB of a fresh process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        child, peak = psutil.Process(pool.submit(os.getpid).result()), 0
        future = pool.submit(function, path)
        while wait([future], 0.02).not_done:
            peak = max(peak, child.memory_info().rss)
        return *future.result(), peak // 10**6


def at_scale(path):
    with Store.open(path) as store:
        rows = [["First, with nothing cached", *in_child(rank, path)]]
        add_day(store)
        for plan in (Plan(unit="sentence"), Plan(unit="word"), Plan()):
            plan.save(Editor(store, "Lead"))
            rows.append([f"After a day's work, by {plan.unit}", *in_child(rank, path)])
    print_table(["Ranking", "Offers", "Seconds", "CPU seconds", "Peak MB"], rows)


def in_window(path):
    # Here, so that the children which only rank do not load Qt.
    from PySide6.QtWidgets import QApplication

    from nuhara.app.features.planning.next_best import NextBest
    from nuhara.app.launch import start

    def seconds_until(holds):
        began = time.perf_counter()
        while not holds():
            QApplication.processEvents()
            time.sleep(0.0005)
        return time.perf_counter() - began

    with Store.open(path) as store:
        Queue(store, default_author()).replace([])
    _application = QApplication([])
    shell = start(str(path))
    with shell.store.read() as db:
        words = sum(text.words for text in list_texts(db))
    view, next_best = shell.show_view("annotate"), shell.findChild(NextBest)
    seconds_until(lambda: view.is_settled and shell.analyzers.current)
    next_best.go()
    ranking = seconds_until(lambda: not shell.tasks.is_busy)
    waits = []
    for _ in range(OFFERS):
        began = time.perf_counter()
        next_best.go()
        seconds_until(lambda: view.sheet.is_shown)
        waits.append(1000 * (time.perf_counter() - began))
        seconds_until(lambda: view.is_settled)
    shell.window.close()
    header = ["Words", "First ranking, s", "Next Best to paint: median, ms", "worst, ms"]
    print_table(header, [[words, ranking, float(np.median(waits)), max(waits)]])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path, help="made from all of tei/ if it does not exist")
    parser.add_argument("--team", type=Path, metavar="PROJECT")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUHARA_HOME"] = folder
        if args.team:
            at_scale(args.team)
            return
        path = args.project or Path(folder, "tei.nuhara")
        if not path.exists():
            build(path)
        in_window(path)


if __name__ == "__main__":
    main()
