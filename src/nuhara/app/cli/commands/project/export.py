"""Write a project's texts, with one analysis for each word.

It is the named annotator's, or else the best there is: gold, then a person's, then a suggestion.
The extension of OUT picks the format: .tsv, .csv, .xlsx, .xml (TEI), .conllu, .html or .docx.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from nuhara.errors import NuharaError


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
    parser.add_argument("--json", action="store_true", help="print a summary as JSON")


def run(args: Namespace) -> None:
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.dictionary.glosses import glosses_of
    from nuhara.corpus.exporting import export_documents
    from nuhara.corpus.formats import writers
    from nuhara.corpus.store.store import Store
    from nuhara.corpus.store.texts import list_texts
    from nuhara.files import check_outputs
    from nuhara.messages import counted

    check_outputs([args.output], [args.project])
    losses = []

    def warn(message: str) -> None:
        losses.append(message)
        print(f"Note: {message}", file=sys.stderr)

    with Store.open(args.project) as store, TerminalProgress() as progress:
        with store.read() as db:
            titles = {text.id: text.title for text in list_texts(db)}
        chosen = _matching(titles, args.text) if args.text else set(titles)
        writer, _ = writers.choose(args.output, store.scheme, args.format)
        documents = export_documents(
            store, chosen, annotator=args.annotator, writer=writer, progress=progress
        )
        writers.write_documents(
            documents, args.output, store.scheme, args.format, glosses_of(store), warn=warn
        )
    if args.json:
        print_json({"texts": len(chosen), "losses": losses})
    else:
        print(f"Wrote {counted(len(chosen), 'text')} to {args.output}.")


def _matching(titles: Mapping[int, str], parts: Sequence[str]) -> set[int]:
    from nuhara.messages import closest

    chosen = set()
    for part in parts:
        found = {key for key, title in titles.items() if title == part} or {
            key for key, title in titles.items() if part.casefold() in title.casefold()
        }
        if not found:
            near = closest(part, titles.values())
            raise NuharaError(f"No text has {part!r} in its title. The closest is {near!r}.")
        chosen |= found
    return chosen
