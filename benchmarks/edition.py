"""The time and the pages that an edition takes, for a hymn and for the Acts, with meanings.

The baselines are the interlinear Word document and the glossary, which were the only pages for
readers before. Pages of Word and LaTeX files are counted where LibreOffice and XeLaTeX are
installed, and all are counted with `pdfinfo`.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import CORPORA, corpus, print_table, time_command
from nuhara.corpus.sources.catalogue import MEANINGS
from nuhara.corpus.sources.download import copy_from

TEXTS = {"Hymn": "tei/259.xml", "Acts": "tei/332.xml"}
EDITION = ("--format", "edition")
EXPORTS = {
    "Edition, PDF": ("pdf", *EDITION),
    "Edition, Word": ("docx", *EDITION),
    "Edition, web page": ("html", *EDITION),
    "Edition, LaTeX": ("tex", *EDITION),
    "Reader's edition, PDF": ("pdf", *EDITION, "--gloss-below", "10", "--vowels", "western"),
    "Interlinear, Word": ("docx",),
    "Glossary, Word": ("docx", "--format", "glossary"),
}


def pages(path):
    """None for a web page, or without the programs."""
    profile = f"-env:UserInstallation={(path.parent / 'office').as_uri()}"
    steps = {
        ".pdf": [],
        ".docx": [["soffice", profile, "--headless", "--convert-to", "pdf", path.name]],
        ".tex": 2 * [["xelatex", "-interaction=batchmode", path.name]],
    }
    commands = [*steps.get(path.suffix, []), ["pdfinfo", path.with_suffix(".pdf").name]]
    if path.suffix not in steps or not all(shutil.which(each[0]) for each in commands):
        return None
    for command in commands:
        done = subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return int(re.search(rb"Pages: +(\d+)", done.stdout)[1])


def measure(source, folder):
    project = folder / f"{source.stem}.nuhara"
    time_command("project", "create", project)
    time_command("project", "import", project, source)
    for number, (extension, *options) in enumerate(EXPORTS.values()):
        path = folder / f"{source.stem}-{number}.{extension}"
        seconds, megabytes = time_command("project", "export", project, "-o", path, *options)
        # LibreOffice takes many minutes over the tables of a long interlinear text.
        is_counted = "edition" in options or source == corpus(TEXTS["Hymn"])
        yield f"{seconds:.1f} ({megabytes:,})", (is_counted and pages(path)) or ""


def main():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["NUHARA_HOME"] = str(folder / "home")
        copy_from(CORPORA, MEANINGS)
        hymn, acts = (list(measure(corpus(each), folder)) for each in TEXTS.values())
    header = ["", *(f"{name}, {what}" for name in TEXTS for what in ("s (peak MB)", "pages"))]
    print_table(header, [[name, *a, *b] for name, a, b in zip(EXPORTS, hymn, acts, strict=True)])


if __name__ == "__main__":
    main()
