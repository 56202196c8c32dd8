"""Counts, collocates, keywords and parallels, beside the same questions put to Text-Fabric.

Give it a project whose words have only suggestions, such as `sizes --keep` leaves. Both programs
have their data loaded before the clock starts, and their counts are compared. Text-Fabric has no
collocates or keywords, so it does the search and a few lines of Python count around it. Its times
leave out the rates, the log-likelihoods and the sorting, which Nuhara's include.

The first run leaves a Text-Fabric dataset and an index beside the project.
"""

import argparse
import gc
import os
import statistics
import time
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks import fabric_dataset
from benchmarks.common import print_table, time_command
from benchmarks.parallels import measure_speed
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.counts import Kind, Question, count
from nuhara.corpus.search.query import Search, parse_terms
from nuhara.corpus.store.store import Store

KING, SAID, FROM = "ܡܠܟܐ", "ܐܡܪ", "ܡܢ"
SPAN = 5
KEY_TEXTS = 20
REPEATS = 3
PARTS = ("fabric", "command", "window")


def found_by(field, template, api):
    return Counter(map(api.Fs(field).v, {result[0] for result in api.S.search(template)}))


def frequencies(api):
    return Counter(dict(api.F.headword.freqList()))


def collocates(headword, api):
    nodes, near = {word for (word,) in api.S.search(f"word headword={headword}")}, set()
    for node in nodes:
        words = api.E.oslots.s(api.L.u(node, "text")[0])
        near.update(range(max(node - SPAN, words[0]), min(node + SPAN, words[-1]) + 1))
    inside, everywhere = Counter(map(api.F.headword.v, near - nodes)), frequencies(api)
    return {word: (n, everywhere[word] - n) for word, n in inside.items() if word}


def near(api):
    template = f"text\n  a:word headword={KING}\n  b:word headword={SAID}\na ={SPAN}: b"
    return Counter(map(api.F.state.v, {a for _, a, _ in api.S.search(template)}))


def keywords(api):
    texts = api.F.otype.s("text")[:KEY_TEXTS]
    inside = Counter(api.F.headword.v(word) for text in texts for word in api.E.oslots.s(text))
    everywhere = frequencies(api)
    return {word: (n, everywhere[word] - n) for word, n in inside.items() if word}


# Each question's query, field and kind, and how Text-Fabric answers it.
QUESTIONS = {
    "A headword by state": (
        f"headword={KING}",
        "state",
        Kind.COUNTS,
        partial(found_by, "state", f"word headword={KING}"),
    ),
    "Verbs by conjugation": (
        "category=verb",
        "conjugation",
        Kind.COUNTS,
        partial(found_by, "conjugation", "word category=verb"),
    ),
    "Within five words": (f"headword={KING} within=5 headword={SAID}", "state", Kind.COUNTS, near),
    "Frequency list": ("*", "headword", Kind.COUNTS, frequencies),
    "Collocates": (f"headword={KING}", "headword", Kind.COLLOCATES, partial(collocates, KING)),
    "Collocates of ܡܢ": (
        f"headword={FROM}",
        "headword",
        Kind.COLLOCATES,
        partial(collocates, FROM),
    ),
    "Keywords of 20 texts": ("*", "headword", Kind.KEYWORDS, keywords),
    "Frequency list of spellings": ("*", "form", Kind.COUNTS, None),
    "Frequency list of entries": ("*", "entry", Kind.COUNTS, None),
    "Headwords by text": ("*", "headword,text", Kind.COUNTS, None),
}


def timed(work, clock):
    """The median in milliseconds, and the result."""
    times = []
    for _ in range(REPEATS):
        start = clock()
        result = work()
        times.append(clock() - start)
    return statistics.median(times) * 1000, result


def ask(store, index, query, fields, kind):
    """As the window does, which first looks for changes."""
    chosen = frozenset(index.text_ids[:KEY_TEXTS].tolist()) if kind is Kind.KEYWORDS else None
    search = Search(parse_terms(query, store.scheme), text_ids=chosen)
    with store.read() as db:
        question = Question(search, tuple(fields.split(",")), kind)
        return count(db, index.catch_up(db, index.backlog(db)), question)


def as_mapping(counts):
    numbers = counts.columns["count"].tolist()
    if (others := counts.columns.get("reference_count")) is not None:
        numbers = zip(numbers, others.tolist(), strict=True)
    return {counts.values(row)[0]: number for row, number in enumerate(numbers)}


def measure_counts(project, with_fabric, clock):
    with Store.open(project) as store:
        index = current_index(store)
        print(f"{len(index) - len(index.bounds):,} words in {len(index.text_ids):,} texts\n")
        ours = {}
        for name, (*question, peer) in QUESTIONS.items():
            taken, counts = timed(partial(ask, store, index, *question), clock)
            ours[name] = taken, len(counts), peer and as_mapping(counts)
        print("Parallels, which Text-Fabric does not have:\n")
        measure_speed(store, clock)
    api = with_fabric and fabric_dataset.load(project, project.with_suffix(".tf"))
    gc.freeze()  # or each collection would walk through all of Text-Fabric's data
    rows = []
    for name, (*_, peer) in QUESTIONS.items():
        taken, size, own = ours[name]
        compared = ["", "", ""]
        if api and peer:
            theirs, counts = timed(partial(peer, api), clock)
            compared = [round(theirs), f"{theirs / taken:.0f}", "yes" if counts == own else "NO"]
        rows.append([name, size, round(taken), *compared])
    print_table(["", "Rows", "Nuhara, ms", "Text-Fabric, ms", "Ratio", "Same counts"], rows)


def measure_commands(project):
    commands = {
        "--count-by state": [f"headword={KING}", "--count-by", "state"],
        "--count-by headword": ["--count-by", "headword"],
        "--collocates": [f"headword={KING}", "--collocates"],
    }
    rows = [[name, *time_command("search", project, *rest)] for name, rest in commands.items()]
    print_table(["The command, start included", "s", "Peak MB"], rows)


def measure_window(project, clock):
    """From a button's click to the painted table and chart, and the longest pause meanwhile."""
    from PySide6.QtWidgets import QApplication, QPushButton

    from nuhara.app.features.concordance.index_service import IndexService
    from nuhara.app.launch import start

    application = QApplication([])
    shell = start(str(project))
    pane = shell.show_view("concordance").search
    buttons = {each.text(): each for each in pane.findChildren(QPushButton)}

    def settle(act=lambda: None, linger=0.0):
        begun = last = clock()
        pause, until = 0.0, time.perf_counter() + linger
        act()
        while IndexService.of(shell).is_busy or time.perf_counter() < until:
            time.sleep(0.001)
            application.processEvents()
            pause, last = max(pause, clock() - last), clock()
        application.processEvents()
        return round((clock() - begun) * 1000), round(max(pause, clock() - last) * 1000)

    def open_first_row():
        pane.counts.table.set_current(1)
        pane.counts.table.row_entered.emit(1)

    settle(buttons["Counts"].click, linger=5)  # the index and the chart's library are loaded
    settle(buttons["Lines"].click)
    rows = [["Frequency list", *settle(buttons["Counts"].click)]]
    rows.append(["Its first row's lines", *settle(open_first_row)])
    settle(partial(pane.form.fill, {"headword": KING}), linger=1)
    rows.append(["Collocates", *settle(buttons["Collocates"].click)])
    rows.append(["Their first row's lines", *settle(open_first_row)])
    print_table(["The window", "ms", "Longest pause, ms"], rows)
    shell.window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--without", nargs="+", choices=PARTS, default=[])
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    args = parser.parse_args()
    os.environ["NUHARA_HOME"] = str(args.project.with_suffix(".home"))
    gc.set_threshold(100_000)  # as Nuhara's commands and child processes do
    clock = time.process_time if args.cpu else time.perf_counter
    time_command("search", args.project, KING)  # makes the index
    if "command" not in args.without:
        measure_commands(args.project)
    if "window" not in args.without:
        measure_window(args.project, clock)
    measure_counts(args.project, "fabric" not in args.without, clock)


if __name__ == "__main__":
    main()
