"""Teach the shipped model a project's work, and keep the result if it is no worse."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument("--annotator", metavar="NAME", help="whose model (default: your own)")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="MODEL", help="also write the model in use to a file"
    )
    parser.add_argument("--seed", type=int, default=0, help="(default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: Namespace) -> None:
    from dataclasses import asdict

    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.editor import default_author
    from nuhara.corpus.store.store import Store
    from nuhara.files import check_outputs
    from nuhara.learning.retraining import export_model, refresh_suggestions, retrain
    from nuhara.morph.model_file import SHIPPED_MODEL

    check_outputs([args.output], [args.project, SHIPPED_MODEL])
    author = args.annotator or default_author()
    with Store.open(args.project) as store, TerminalProgress() as progress:
        result = retrain(store, author, seed=args.seed, progress=progress)
        if result.took_over:
            refresh_suggestions(store, author, progress)
        if args.output:
            export_model(store, author, args.output)
    if args.json:
        print_json({**asdict(result), "took_over": result.took_over})
    else:
        print(result)
