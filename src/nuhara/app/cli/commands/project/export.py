"""Write a project's texts, with one analysis for each word.

It is the named annotator's, or else the best there is: gold, then a person's, then a suggestion.
The extension of OUT picks the format: .tsv, .csv, .xlsx, .xml (TEI), .conllu, .html or .docx.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nuhara.morph.tradition import Tradition


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", help="a file, or a postgresql:// URL")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT")
    parser.add_argument("--annotator", metavar="NAME", help="leave out everyone else's work")
    parser.add_argument("--format", metavar="NAME", help="such as text-fabric or glossary")
    parser.add_argument(
        "--text",
        action="append",
        metavar="TITLE",
        help="only the texts with this in their titles; may be repeated",
    )
    parser.add_argument(
        "--vowels", choices=list(map(str, Tradition)), help="add the vowels of each word's analysis"
    )
    parser.add_argument("--json", action="store_true", help="print a summary as JSON")


def run(args: Namespace) -> None:
    from nuhara.api.export import export_texts
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.store.store import Store
    from nuhara.files import check_outputs
    from nuhara.messages import counted

    check_outputs([args.output], [args.project])
    losses = []

    def warn(message: str) -> None:
        losses.append(message)
        print(f"Note: {message}", file=sys.stderr)

    with Store.open(args.project) as store, TerminalProgress() as progress:
        texts = export_texts(
            store,
            args.output,
            args.text or [],
            annotator=args.annotator,
            format=args.format,
            vowels=args.vowels,
            warn=warn,
            progress=progress,
        )
    if args.json:
        print_json({"texts": texts, "losses": losses})
    else:
        print(f"Wrote {counted(texts, 'text')} to {args.output}.")
