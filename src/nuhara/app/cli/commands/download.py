"""Get the public corpora, each file verified by its checksum."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nuhara.app.cli.terminal import TerminalProgress, print_json
from nuhara.corpus.sources.catalogue import corpora


def configure(parser: ArgumentParser) -> None:
    choices = "; ".join(f"{name}: {corpus.title}" for name, corpus in corpora().items())
    parser.add_argument("names", nargs="*", metavar="CORPUS", help=f"{choices} (default: all)")
    parser.add_argument(
        "-o", dest="folder", type=Path, help="where to put them (default: where the window looks)"
    )
    parser.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="copy them from a folder instead"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: Namespace) -> None:
    from nuhara.corpus.sources.download import copy_from, download

    names = list(dict.fromkeys(args.names or corpora()))
    for corpus in corpora().values():
        if corpus.name in names:
            print(f"{corpus.title}. {corpus.terms}", file=sys.stderr)
    with TerminalProgress() as progress:
        if args.source:
            folder = copy_from(args.source, names, args.folder, progress)
        else:
            folder = download(names, args.folder, progress)
    if args.json:
        print_json({"folder": str(folder), "corpora": names})
    else:
        print(f"The corpora are in {folder}.")
