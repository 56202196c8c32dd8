"""Bring in the work done on copies of a project. The copies are left as they are."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from nuhara.app.cli.terminal import TerminalProgress, print_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument("others", metavar="OTHER", nargs="+")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: Namespace) -> None:
    from nuhara.corpus.editor import default_author
    from nuhara.corpus.team.jobs import merge_copies

    with TerminalProgress() as progress:
        merged = merge_copies(args.project, default_author(), args.others, progress=progress)
    if args.json:
        print_json(asdict(merged))
    else:
        print(f"Merged. {merged.summary}")
