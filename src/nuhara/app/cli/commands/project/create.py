"""Make an empty project: one SQLite file, or a database on a PostgreSQL server."""

from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", help="a new file, or a postgresql:// URL")
    parser.add_argument(
        "--scheme",
        help="the task: syriac (the default), english-pos, named-entities, sentiment, or a file",
    )


def run(args: Namespace) -> None:
    from nuhara.corpus.store.store import Store
    from nuhara.morph.scheme_file import find_scheme

    with Store.create(args.project, find_scheme(args.scheme)) as store:
        print(f"Created {store.name}.")
