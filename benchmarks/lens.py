"""How long the lens takes from a key to its paint, and to update a sentence under a constraint.

Each key's time includes its transaction on disk. The baselines are a key in a plain Qt text field
and a bare transaction. The shipped model analyses the Acts of Judas Thomas, which it has not seen
analysed. Meanings are loaded.
"""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from benchmarks.common import corpus, print_table
from benchmarks.lens_driver import Driver, lens_on
from nuhara.app.features.annotate.lookups import Lookups
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.etcbc import read_etcbc
from nuhara.corpus.dictionary.lookup import entry_lookup
from nuhara.corpus.dictionary.sedra import read_sedra
from nuhara.corpus.formats import read_documents
from nuhara.corpus.store.settings import set_setting
from nuhara.corpus.worksheet import EVERYDAY, Worksheet
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.model_file import load_model

KEYS = {
    "Return": 3,
    "Space": 3,
    "2": 2,
    "Tab": 5,
    "v": 1,
    "n": 1,
    "Down": 2,
    "Left": 1,
    "Shift+Left": 1,
    "Ctrl+Left": 2,
    "Ctrl+Return": 2,
    "F8": 1,
}
"""With how often each is pressed."""
SENTENCE = 30
LONG_SENTENCE = 26_000
PRESSES = 1000


class Times:
    def __init__(self) -> None:
        self._taken: dict[str, list[tuple[float, float]]] = defaultdict(list)

    @contextmanager
    def of(self, name: str) -> Iterator[list[str]]:
        """The block may put another name in the list that it is given."""
        names, wall, cpu = [name], time.perf_counter(), time.process_time()
        yield names
        self._taken[names[-1]].append((time.perf_counter() - wall, time.process_time() - cpu))

    def print(self) -> None:
        rows = []
        for name, taken in self._taken.items():
            (median, _), (worst, cpu) = np.percentile(np.array(taken) * 1000, [50, 99], axis=0)
            rows.append([name, len(taken), float(median), float(worst), float(cpu)])
        print_table(["What", "Times", "Median ms", "p99 ms", "p99 ms of CPU"], rows)


def press_keys(driver: Driver, times: Times, where: str, count: int) -> None:
    view = driver.view
    with times.of(f"First sentence shown, {where}"):
        view.open(driver.heads[0])
        driver.settle()
    for key in random.Random(0).choices(list(KEYS), list(KEYS.values()), k=count):
        sheet = view.sheet
        with times.of(f"Key to paint, {where}") as names:
            driver.send(key)
            QApplication.sendPostedEvents(view, QEvent.Type.UpdateRequest)
            if view.sheet is not sheet:
                names.append(f"Key to the next sentence painted, {where}")
        if view.sheet.awaits_answer:
            with times.of(f"From there to the analyzer's update painted, {where}"):
                driver.settle()
        driver.settle()


def constrain(driver: Driver, times: Times, model: Analyzer) -> None:
    """From the request to the answer applied, as the lens asks: nine readings, and precedents."""
    chance = random.Random(0)
    for head in driver.heads[:100]:
        sheet = Worksheet(driver.view.editor, head)
        sheet.solve(model)
        sheet.shown()
        for index in chance.sample(range(SENTENCE), 5):
            sheet.focus(index)
            sheet.choose("category", chance.choice(["noun", "verb", "particle"]))
            with times.of(f"Constrained update of {SENTENCE} words"):
                sheet.solve(model)


def baselines(driver: Driver, times: Times) -> None:
    edit = QLineEdit()
    edit.show()
    for number in range(200):
        QApplication.processEvents()
        with times.of("Baseline: key to paint in a plain text field"):
            QTest.keyClicks(edit, "a")
            QApplication.sendPostedEvents(edit, QEvent.Type.UpdateRequest)
        with times.of("Baseline: a bare transaction"), driver.view.editor.store.write() as db:
            set_setting(db, "benchmark", number)


def cut(words: Sequence[str], size: int) -> list[Sequence[str]]:
    return [words[start : start + size] for start in range(0, len(words) - size + 1, size)]


def main() -> None:
    (acts,) = read_documents(corpus("tei/332.xml"))
    words = [word.form for word in acts.words()]
    model, times = load_model(), Times()
    sedra, etcbc = read_sedra(corpus("sedra3")), read_etcbc(corpus("etcbc-syriac"))
    lookups = Lookups(entries=entry_lookup(Dictionary(sedra=sedra, etcbc=etcbc), {}))
    with lens_on(
        [[w.form for w in s.words] for s in acts.sentences], model, EVERYDAY, lookups
    ) as driver:
        press_keys(driver, times, "the Acts", PRESSES)
    with lens_on([(words * 2)[:LONG_SENTENCE]], model, EVERYDAY, lookups) as driver:
        press_keys(driver, times, f"{LONG_SENTENCE:,} words in one", PRESSES // 3)
    with lens_on(cut(words[:3000], SENTENCE), model, EVERYDAY) as driver:
        constrain(driver, times, model)
        baselines(driver, times)
    times.print()


if __name__ == "__main__":
    main()
