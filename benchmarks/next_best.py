"""Next Best in a real window on a large project, beside the ranking that it does not wait for."""

import argparse
import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks.common import corpus, print_table
from nuhara.app.features.planning.next_best import NextBest
from nuhara.app.launch import start
from nuhara.corpus.editor import Editor, default_author
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.plan import Queue
from nuhara.morph.model_file import load_model

OFFERS = 40


def build(path):
    with Store.create(path) as store:
        editor, model = Editor(store, "Lead"), load_model()
        for file in sorted(corpus("tei").glob("*.xml")):
            import_documents(editor, read_documents(file), model)


def seconds_until(holds):
    began = time.perf_counter()
    while not holds():
        QApplication.processEvents()
        time.sleep(0.0005)
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path, help="made from all of tei/ if it does not exist")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUHARA_HOME"] = folder
        path = parser.parse_args().project or Path(folder, "tei.nuhara")
        if not path.exists():
            build(path)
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


if __name__ == "__main__":
    main()
