"""Reading, writing and `nuhara annotate`, beside each format's usual library.

With --corpus, also every file of `tei/` in and out with each letter checked, and `annotate` on all
of it. With --ten-million, also `annotate` on ten million words of plain text.
"""

import argparse
import csv
import gc
import itertools
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import conllu
import openpyxl
from lxml import etree
from tf.core.fabric import FabricCore

from benchmarks.common import corpus, print_table, time_command
from nuhara.corpus.batch import add_suggestions
from nuhara.corpus.formats import read_documents, write_documents
from nuhara.morph.model_file import load_model
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.script import LETTER_CLASS
from nuhara.morph.text_context import TextContext

NOT_A_LETTER = re.compile(f"[^{LETTER_CLASS}]+")
RUNNING_TEXT = "/*/*[local-name()='text']//text()[not(ancestor::*[local-name()='note'])]"


def seconds(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return time.process_time() - start


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def worksheet_rows(path):
    return list(openpyxl.load_workbook(path, read_only=True).active.values)


def fabric(path):
    return FabricCore(locations=str(path), silent="deep").loadAll(silent="deep")


FORMATS = [
    ("csv", "a.csv", "csv.DictReader", csv_rows),
    ("xlsx", "a.xlsx", "openpyxl", worksheet_rows),
    ("tei", "a.xml", "lxml", etree.parse),
    ("conllu", "a.conllu", "conllu", lambda path: conllu.parse(path.read_text(encoding="utf-8"))),
    ("text-fabric", "a", "Text-Fabric", fabric),
    ("html", "a.html", "", None),
    ("docx", "a.docx", "", None),
    ("glossary", "g.html", "", None),
]


def each_format(folder):
    source = corpus("tei/332.xml")
    [acts] = read_documents(source)
    context = TextContext.of([word.form for word in acts.words()])
    add_suggestions(acts, load_model(), syriac_scheme(), context)
    rows = [["tei, unanalysed", "", seconds(read_documents, source), "", ""]]
    for format, name, library, parse in FORMATS:
        row = [format, seconds(write_documents, [acts], folder / name, format=format), "", "", ""]
        if parse:
            row[2:] = seconds(read_documents, folder / name), library, seconds(parse, folder / name)
        rows.append(row)
    print("The Acts of Judas Thomas, analysed, in CPU seconds. The libraries check no analysis.\n")
    print_table(["Format", "Write", "Read and check", "Library", "Parse only"], rows)


def annotate(name, source, words, folder, jobs):
    elapsed, peak = time_command("annotate", source, "-o", folder / "out.tsv", "--jobs", jobs)
    return [name, words, jobs, elapsed, round(words / elapsed), peak]


def plain_text(path, words):
    """The corpus in its order, and round again, until there are that many words."""
    written = 0
    with path.open("w", encoding="utf-8") as file:
        sources = itertools.cycle(sorted(corpus("tei").glob("*.xml")))
        while written < words:
            [text] = read_documents(next(sources))
            file.writelines(word.form + word.after for word in text.words())
            file.write("\n")
            written += sum(len(sentence.words) for sentence in text.sentences)
    return path, written


def whole_corpus(folder):
    """Fails on any letter lost in reading, or any change to a source but the added elements."""
    files, words, reading, writing = sorted(corpus("tei").glob("*.xml")), 0, 0.0, 0.0
    for path in files:
        start = time.process_time()
        [text] = read_documents(path)
        reading += time.process_time() - start
        writing += seconds(write_documents, [text], folder / "out.xml")
        source, exported = etree.parse(path), etree.parse(folder / "out.xml")
        forms = [word.form for word in text.words()]
        words += len(forms)
        letters = [
            NOT_A_LETTER.sub("", "".join(each)) for each in (forms, source.xpath(RUNNING_TEXT))
        ]
        for element in exported.xpath("//*[starts-with(@type, 'nuhara-')]"):
            element.tag = "added"
        etree.strip_tags(exported, "added")
        trees = [etree.tostring(tree, method="c14n") for tree in (source, exported)]
        if letters[0] != letters[1] or trees[0] != trees[1]:
            raise SystemExit(f"{path.name} did not go in and out unchanged.")
    header = ["TEI files in and out unchanged", "Words", "Read, CPU s", "Write, CPU s"]
    print_table(header, [[len(files), words, reading, writing]])
    return words


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", action="store_true")
    parser.add_argument("--ten-million", action="store_true")
    options = parser.parse_args()
    gc.set_threshold(500_000)  # As the command line does.
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        each_format(folder)
        text = plain_text(folder / "text.txt", 500_000)
        runs = [("Plain text", *text, folder, jobs) for jobs in (1, 2)]
        if options.corpus:
            runs.append(("All of tei/", corpus("tei"), whole_corpus(folder), folder, 2))
        if options.ten_million:
            long = plain_text(folder / "long.txt", 10_000_000)
            runs.append(("The corpus five times over", *long, folder, 2))
        header = ["nuhara annotate", "Words", "Processes", "Seconds", "Words a second", "Peak MB"]
        print_table(header, [annotate(*run) for run in runs])


if __name__ == "__main__":
    main()
