"""Add your own glossary to a project's dictionary.

TABLE is a TSV, CSV or Excel file with the columns headword and gloss. It may also have vocalised,
root, category, conjugation and note.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from nuhara.app.cli.terminal import print_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", help="a file, or a postgresql:// URL")
    parser.add_argument("table", metavar="TABLE", type=Path)
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: Namespace) -> None:
    from nuhara.corpus.dictionary.glossary_import import import_glossary
    from nuhara.corpus.editor import Editor, default_author
    from nuhara.corpus.store.store import Store

    with Store.open(args.project) as store:
        result = import_glossary(Editor(store, default_author()), args.table)
    if args.json:
        print_json(asdict(result))
    else:
        print(result.summary())
