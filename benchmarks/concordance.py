"""How soon the concordance shows its first page, beside the same question put to SQLite.

The project is the analysed New Testament and the Digital Syriac Corpus, repeated to the size
asked for. Outside the New Testament the suggestions are simulated: a known word gets its
commonest analysis, and any other a headword of its own with random tags.
"""

import argparse
import gc
import os
import random
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

from sqlalchemy import select

from benchmarks.common import corpus, print_table
from nuhara.corpus.document import Document, Label, Sentence, Status, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Annotation
from nuhara.corpus.search.cache import cached_index, current_index
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.kwic import load_lines
from nuhara.corpus.search.query import Search, parse_terms
from nuhara.corpus.search.selection import Selection
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import suggestions
from nuhara.corpus.store.tables.text import sentences, sources, text_sizes, texts, words
from nuhara.corpus.store.texts import list_texts
from nuhara.morph.analysis import Analysis
from nuhara.morph.script import Marks, consonants

PAGE = 50
_COPIED = [
    (words, "id"),
    (sentences, "id"),
    (suggestions, "word_id"),
    (texts, "id"),
    (sources, "text_id"),
    (text_sizes, "text_id"),
]
_SUGGESTED = "JOIN suggestions s ON s.word_id = w.id"
_ANALYSED = f"{_SUGGESTED} JOIN analyses a ON a.id = s.analysis_id WHERE a.content LIKE"
_ANNOTATED = "JOIN annotations n ON n.word_id = w.id WHERE"
_NEXT = (
    "(SELECT spelling FROM words v WHERE v.text_id = w.text_id AND v.position > w.position "
    "ORDER BY v.position LIMIT 1)"
)
# Each kind of query, with the baseline's nearest SQL. That ignores marks and people's analyses.
QUERIES: list[tuple[str, str, Marks, str]] = [
    ("form", "ܡܠܟܐ", "none", "WHERE w.spelling = 'ܡܠܟܐ'"),
    ("commonest form", "ܡܢ", "none", "WHERE w.spelling = 'ܡܢ'"),
    ("form with marks", "ܡܰܠܟܳ*", "all", "WHERE w.spelling GLOB 'ܡܠܟ*'"),
    ("wildcards", "*ܘ?ܐ*", "none", "WHERE w.spelling GLOB '*ܘ?ܐ*'"),
    ("headword", "headword=ܐܡܪ", "none", f"""{_ANALYSED} '%"headword":"ܐܡܪ"%'"""),
    ("root", "root=ܡܠܟ", "none", f"""{_ANALYSED} '%"root":"ܡܠܟ"%'"""),
    (
        "tags",
        "category=noun,state=emphatic",
        "none",
        f"""{_ANALYSED} '%"category":"noun"%"state":"emphatic"%'""",
    ),
    ("status", "status=suggested", "none", _SUGGESTED),
    ("annotator", "annotator=SEDRA,category=verb", "none", f"{_ANNOTATED} n.author = 'SEDRA'"),
    ("confidence", "confidence<0.5", "none", f"{_SUGGESTED} WHERE s.confidence < 0.5"),
    (
        "sequence",
        "category=verb ܠ* category=noun",
        "none",
        f"""{_ANALYSED} '%"category":"verb"%' AND {_NEXT} GLOB 'ܠ*'""",
    ),
    ("every word", "*", "none", ""),
]


def documents(size: int) -> Iterator[Document]:
    (testament,) = read_documents(corpus("peshitta-nt.tsv"))
    yield testament
    size -= sum(1 for _ in testament.words())
    chance = random.Random(0)
    seen = [word.labels[0].analysis for word in testament.words()]
    known = {consonants(word.form): word.labels[0].analysis for word in testament.words()}

    def suggested(word: Word) -> Word:
        letters = consonants(word.form)
        if letters not in known:
            own = {"prefix": "", "stem": letters, "suffix": "", "headword": letters[1:]}
            known[letters] = chance.choice(seen).replace(own)
        label = Label(known[letters], Status.SUGGESTED, confidence=chance.random() ** 0.3)
        return replace(word, labels=(label,))

    for path in sorted(corpus("tei").glob("*.xml")):
        for text in read_documents(path) if size > 0 else ():
            analysed = [Sentence(s.label, list(map(suggested, s.words))) for s in text.sentences]
            size -= sum(len(each.words) for each in analysed)
            yield Document(text.title, analysed)


def build(path: Path, size: int) -> None:
    with Store.create(path) as store:
        for document in documents(size):
            import_documents(Editor(store, "SEDRA"), [document])
        repeat_texts(store, size)


def repeat_texts(store: Store, size: int) -> None:
    """Copy the suggested texts under other ids, which is far quicker than importing them."""
    with store.write() as db:
        originals = list_texts(db)
        size -= sum(text.words for text in originals)
        for number, text in enumerate(cycle(originals[1:])):
            if size <= 0:
                break
            shift = content_id(str(number)) - text.id
            for table, key in _COPIED:
                cells = (
                    c + shift if c.name in ("id", "text_id", "word_id") else c for c in table.c
                )
                copies = select(*cells).where(
                    table.c[key].between(text.id, text.id + text.words - 1)
                )
                db.execute(table.insert().from_select(table.c.keys(), copies))
            size -= text.words


def first_page(store: Store, index: Index, search: Search, order: Order, start: float = 0) -> int:
    """All that the window does: look for changes, search, count by text, sort, and read lines."""
    with store.read() as db:
        hits = Selection(search).by_text(db, index.catch_up(db, index.backlog(db))).matches
        first = int(hits.total * start)
        load_lines(db, hits, hits.rows(order, first, first + PAGE))
    return hits.total


def baseline(store: Store, clauses: str) -> None:
    """Counts by text and the first page's ids, unsorted. SQLite has an index of spellings."""
    with store.read() as db:
        db.exec_driver_sql(f"SELECT w.text_id, count(*) FROM words w {clauses} GROUP BY 1").all()
        db.exec_driver_sql(
            f"SELECT w.id FROM words w {clauses} ORDER BY w.text_id, w.position LIMIT {PAGE}"
        ).all()


def measure(store: Store, with_baseline: bool, clock: Callable[[], float]) -> None:
    def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
        return statistics.median(timeit.repeat(work, timer=clock, number=1, repeat=repeats)) * 1000

    upkeep = [("build the index, or check a saved one", milliseconds(lambda: current_index(store)))]
    upkeep.append(("load the saved index", milliseconds(lambda: cached_index(store))))
    index = current_index(store)
    print(f"{len(index) - len(index.bounds):,} words in {len(index.text_ids):,} texts\n")
    if with_baseline:
        with store.write() as db:
            db.exec_driver_sql("CREATE INDEX IF NOT EXISTS words_by_spelling ON words (spelling)")
    rows = []
    for kind, query, marks, clauses in QUERIES:
        search = Search(parse_terms(query, store.scheme), marks)
        row: list[object] = [kind, first_page(store, index, search, Order.TEXT)]
        for order, start in [*((each, 0.0) for each in Order), (Order.BEFORE, 0.5)]:
            page = partial(first_page, store, index, search, order, start)
            row.append(round(milliseconds(page, repeats=3)))
        slow = round(milliseconds(partial(baseline, store, clauses))) if with_baseline else "–"
        rows.append([*row, slow])
    orders = [f"by {order}" for order in Order]
    print_table(["First page, ms", "matches", *orders, "middle page", "SQLite"], rows)
    editor = Editor(store, "Benchmark")
    word_id = int(index.places.ids_at(index.bounds[-2:-1])[0])
    editor.annotate("Accept", {word_id: Annotation(Analysis.of({"stem": "ܐ"}), Status.DRAFT)})
    search = Search(parse_terms(QUERIES[0][1], store.scheme))
    page = partial(first_page, store, index, search, Order.TEXT)
    upkeep.append(("first page after an annotation", milliseconds(page)))
    editor.undo()
    print_table(["Upkeep", "ms"], [(name, round(taken)) for name, taken in upkeep])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--project", type=Path, help="keep the project here, or use the one here")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    args = parser.parse_args()
    gc.set_threshold(100_000)  # as Nuhara's commands and child processes do
    with tempfile.TemporaryDirectory() as folder:
        path = args.project or Path(folder, "big.nuhara")
        os.environ["NUHARA_HOME"] = str(path.with_suffix(".home"))
        if not path.exists():
            build(path, args.words)
        with Store.open(path) as store:
            measure(
                store, not args.no_baseline, time.process_time if args.cpu else time.perf_counter
            )


if __name__ == "__main__":
    main()
