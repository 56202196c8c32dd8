"""Bring in the work done on copies of a project. The copies are left as they are."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from nuhara.app.cli.terminal import TerminalProgress, print_json
from nuhara.app.cli.wildcards import expand


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument("others", metavar="OTHER", nargs="+")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: Namespace) -> None:
    from nuhara.app.features.team.jobs import merge_copies
    from nuhara.corpus.editor import Editor, default_author
    from nuhara.corpus.store.store import Store

    with TerminalProgress() as progress, Store.open(args.project) as store:
        merged = merge_copies(
            Editor(store, default_author()), expand(args.others), progress=progress
        )
    if args.json:
        print_json(asdict(merged))
    else:
        print(f"Merged. {merged.summary}")
