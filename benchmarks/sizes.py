"""Commands and the window on a paragraph, the Acts, all of `tei/`, and ten million words.

Each size's baseline is the one before it: ten times the words should cost at most ten times the
time, and opening or moving through a project should cost the same. The ten million words are `tei/`
five times over, as plain text. Run it on a real display or under `xvfb-run -a`.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import corpus, print_table, time_command
from nuhara.corpus.formats import read_documents
from nuhara.corpus.formats.writers import WRITERS
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.learning.retraining import FEWEST_NEW_WORDS
from nuhara.morph.script import ALPHABET

_FORMATS = ("tsv", "xlsx", "tei", "conllu", "text-fabric", "html", "docx", "glossary")
_JOBS = "benchmarks.sizes_jobs"


def write_words(path, words, opening=""):
    path.write_text(opening + "".join(word.form + word.after for word in words), encoding="utf-8")
    return path


def paragraph(folder):
    [text] = read_documents(corpus("tei/400.xml"))
    return write_words(folder / "paragraph.txt", islice(text.words(), 120))


def ten_million(folder):
    """A copy begins with a word of its own, or it would be known for the same text."""
    (copies := folder / "copies").mkdir(exist_ok=True)
    texts = [(path.stem, read_documents(path)[0]) for path in sorted(corpus("tei").glob("*.xml"))]
    written = 0
    for letter, (name, text) in product(ALPHABET, texts):
        if written < 10**7:
            write_words(copies / f"{letter} {name}.txt", text.words(), f"{letter} ")
            written += sum(len(sentence.words) for sentence in text.sentences)
    return copies


SOURCES = {
    "paragraph": paragraph,
    "acts": lambda folder: corpus("tei/332.xml"),
    "tei": lambda folder: corpus("tei"),
    "ten-million": ten_million,
}


def count_words(project):
    with Store.open(project) as store, store.read() as db:
        return sum(text.words for text in list_texts(db))


def commands(project, folder):
    """Like `exports` and `work`, yields each step's name with its seconds and peak MB."""
    yield "`project check`", time_command("project", "check", project)
    yield "`search`, making the index", time_command("search", project, "ܡܠܟܐ")
    yield "`search` again", time_command("search", project, "headword=ܐܡܪ")
    copy = shutil.copy(project, folder / "copy.nuhara")
    time_command("project", "import", copy, paragraph(folder))
    yield "`project merge`", time_command("project", "merge", project, copy)
    yield "`search` after the merge", time_command("search", project, "ܡܠܟܐ")
    Path(copy).unlink()


def exports(project, folder):
    """Each format that can hold so many words."""
    for name in _FORMATS:
        if count_words(project) <= WRITERS[name].most_words:
            with TemporaryDirectory(dir=folder) as scratch:
                options = "--format", name, "-o", Path(scratch, "out")
                yield f"Export as {name}", time_command("project", "export", project, *options)


def work(project, folder):
    """On a copy in which a tenth of the words, or the whole paragraph, are accepted unread."""
    copy, words = shutil.copy(project, folder / "copy.nuhara"), max(count_words(project) // 10, 120)
    yield "Correct everywhere", time_command("accept", copy, words, module=_JOBS)
    yield "Consistency report", time_command("check", copy, module=_JOBS)
    if words >= FEWEST_NEW_WORDS:
        yield "`project retrain`", time_command("project", "retrain", copy)
    Path(copy).unlink()


STEPS = {"commands": commands, "exports": exports, "work": work}
PARTS = [*STEPS, "window"]


def in_window(project, words_to_accept):
    command = [sys.executable, "-m", "benchmarks.sizes_probe", project, str(words_to_accept)]
    return json.loads(subprocess.check_output([*command, str(time.time())], timeout=600))


def measure(size, folder, parts):
    project, timings = folder / f"{size}.nuhara", {}
    if not project.exists():
        time_command("project", "create", project)
        source = SOURCES[size](folder)
        timings["`project import`"] = time_command("project", "import", project, source)
    for part, steps in STEPS.items():
        if part in parts:
            timings.update(steps(project, folder))
    figures = {"Words": count_words(project)}
    figures |= {f"{name}, s (peak MB)": f"{s:,.1f} ({mb:,})" for name, (s, mb) in timings.items()}
    if "window" in parts:
        figures |= in_window(project, 10_000 if size == "acts" else 0)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SOURCES, default=list(SOURCES))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the projects, and use again")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        os.environ["NUHARA_HOME"] = str(folder / "home")
        columns = [measure(size, folder, options.only) for size in options.sizes]
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [[name, *(column.get(name, "") for column in columns)] for name in names]
    print_table(["", *options.sizes], rows)


if __name__ == "__main__":
    main()
