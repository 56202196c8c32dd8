"""Runs each page's commands and Python in order, on files made from the sample."""

import re
import shlex
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editor import default_author
from nuhara.corpus.formats import read_documents, write_documents
from nuhara.study.design.design_file import read_design
from nuhara.study.preparation.demo import SAMPLE
from tests.manual.pages import DOCS, PAGES, blocks, whole_parser

ONLY_PARSED = {
    "postgresql://": "the server is imaginary; tests/corpus/team runs these on a real one",
    "^nuhara download": "it needs the network; tests/corpus/public uses a local server",
    "^nuhara rebuild": "it takes minutes; tests/corpus/learning runs its steps",
}
NOT_RUN = {
    r"^nuhara \S+$": "it opens the window, as tests/app/window does",
    r"^uv ": "it would pin the libraries anew",
    r"^python3? ": "builds, benchmarks and these tests themselves take minutes",
}
SHELLS = ("console", "sh", "bash")
DESIGN = """
format = 1
[sentences]
practice = 1
main = 2
extra = 0
longest = 4
[conditions]
main = ["none", "100"]
"""
GREEK = (
    "sentence\tword\tclass\tcase\tlemma\n1\tλόγος\tnoun\tnominative\tλόγος\n1\tἦν\tverb\t\tεἰμί\n"
)


def run(*arguments):
    assert main(list(map(str, arguments))) == 0


def sample(part, **changes):
    """Writes some of the sample's sentences, in the format that the file's name asks for."""

    def write(path):
        [text] = read_documents(SAMPLE)
        chosen = [
            replace(sentence, words=[replace(word, **changes) for word in sentence.words])
            for sentence in text.sentences[part]
        ]
        write_documents([replace(text, title="Thomas", sentences=chosen)], path)

    return write


def written(text):
    return lambda path: path.write_text(text, encoding="utf-8")


def project(path):
    run("project", "create", path)
    run("project", "import", path, supply("thomas.xml"), "--annotator", default_author())


def folder_of_texts(path):
    path.mkdir()
    sample(slice(10), labels=())(path / "first.txt")


def study(path):
    run("study", "create", path, "--gold", SAMPLE, "--design", supply("design.toml"))
    run("study", "simulate", path, "--participants", 4)


def two_annotators(path):
    header, *rows = SAMPLE.read_text(encoding="utf-8").splitlines(keepends=True)
    again = (row.replace("model-labelled", "copy") for row in rows)
    path.write_text("".join([header, *rows, *again]), encoding="utf-8")


def copy_of(name):
    return lambda path: shutil.copy(supply(name), path)


INPUTS = {
    r"(gospels|corpus|gold|peshitta)\.tsv|thomas\.xml": sample(slice(30)),
    r"(letters|homilies|pool)\.tsv": sample(slice(30, 40)),
    r"(test|thomas)\.tsv": sample(slice(50, 60)),
    r"acts\.xml": sample(slice(10), labels=()),
    r"corrected\.xml": sample(slice(29), labels=()),
    r"annotators\.tsv": two_annotators,
    r"my-texts/": folder_of_texts,
    r"(acts|work|lead|peshitta)\.nuhara": project,
    r"(john|anna)\.nuhara": copy_of("lead.nuhara"),
    r"design\.toml": written(DESIGN),
    r"spring\.nuhara-study": study,
    r"timings\.csv": lambda path: run("study", "export", supply("spring.nuhara-study"), "-o", path),
    r"greek\.toml": lambda path: written(dict(blocks(DOCS / "tasks.md"))["toml"])(path),
    r"tagged\.tsv": written(GREEK),
    r"(john|luke)\.txt": written("Ἐν ἀρχῇ ἦν ὁ λόγος."),
}


def supply(name):
    path = Path(name)
    for pattern, make in INPUTS.items():
        if re.fullmatch(pattern, name) and not path.exists():
            make(path)
    return path


def run_line(line):
    # Options in brackets are run too.
    words = shlex.split(re.sub(r"[\[\]]", "", line).replace("--seed N", "--seed 1"), comments=True)
    command = " ".join(words)
    if not words or any(re.search(pattern, command) for pattern in NOT_RUN):
        return
    assert words[0] == "nuhara", f"Say in NOT_RUN why this cannot run: {line}"
    if any(re.search(pattern, command) for pattern in ONLY_PARSED):
        whole_parser().parse_args(words[1:])
        return
    for before, word in pairwise(words):
        if before not in ("-o", "create"):
            supply(word)
    assert main(words[1:]) == 0, line


def examples(page):
    return [
        (language, text)
        for language, text in blocks(page)
        if language in ("python", *SHELLS) or text.startswith("nuhara ")
    ]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in examples(page):
        if language == "python":
            for name in re.findall(r'(?:read_\w+\(\[?Path|nuhara\.\w+)\("([^"]+)"', text):
                supply(name)
            exec(compile(text, page, "exec"), names)
        else:
            for line in text.replace("\\\n", " ").splitlines():
                run_line(line)


def test_the_example_design_is_read(tmp_path):
    written(dict(blocks(DOCS / "study-design.md"))["toml"])(tmp_path / "design.toml")
    design = read_design(tmp_path / "design.toml")
    assert (design.main, list(map(str, design.conditions))[-1]) == (24, "90+cp+ranked")
