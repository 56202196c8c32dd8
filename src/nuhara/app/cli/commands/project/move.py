"""Move a project from a file to a PostgreSQL server, or back, with all its history.

The source is left as it is, and can be merged in later if someone goes on working in it.
"""

from argparse import ArgumentParser, Namespace

from nuhara.app.cli.terminal import TerminalProgress


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument("target", metavar="TARGET", help="a new file, or an empty database's URL")


def run(args: Namespace) -> None:
    from nuhara.app.features.team.jobs import move
    from nuhara.corpus.store.store import Store

    with TerminalProgress() as progress, Store.open(args.project) as store:
        location = move(store, args.target, progress)
    print(f"The project is now at {location}.")
