"""Write a project's texts, with one analysis for each word.

It is the named annotator's, or else the best there is: gold, then a person's, then a suggestion.
The extension of OUT picks the format: .tsv, .csv, .xlsx, .xml (TEI), .conllu, .html or .docx.
.pdf and .tex give an edition, and so do .docx and .html with --format edition.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from enum import StrEnum
from pathlib import Path

from nuhara.corpus.page_options import (
    FrequencySource,
    GlossaryOrder,
    PageOptions,
    Paper,
    Script,
    Tier,
    TranslationPlace,
)
from nuhara.morph.tradition import Tradition


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", help="a file, or a postgresql:// URL")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT")
    parser.add_argument("--annotator", metavar="NAME", help="leave out everyone else's work")
    parser.add_argument("--format", metavar="NAME", help="such as edition, glossary or text-fabric")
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
    _add_page_options(parser)


def _add_page_options(parser: ArgumentParser) -> None:
    group, usual = parser.add_argument_group("pages for readers"), PageOptions()

    def choice(name: str, default: StrEnum, meaning: str) -> None:
        values = list(map(str, type(default)))
        group.add_argument(name, choices=values, default=default, help=f"{meaning} ({default})")

    choice("--script", usual.script, "the Syriac script")
    choice("--paper", usual.paper, "the size of the page")
    choice("--translation", usual.translation, "where the translation stands")
    choice("--glossary", usual.glossary, "the order of the glossary")
    group.add_argument(
        "--gloss-below",
        type=_count,
        default=0,
        metavar="N",
        help="a reader's edition: gloss in footnotes the words that occur fewer than N times",
    )
    choice("--frequency-in", usual.frequency_in, "where those words are counted")
    group.add_argument(
        "--tiers",
        type=_tiers,
        metavar="LIST",
        help=f"an interlinear text, with these lines under each word: {','.join(Tier)}",
    )
    group.add_argument(
        "--reviewed-only", action="store_true", help="leave out analyses that nobody has reviewed"
    )
    group.add_argument(
        "--notes",
        action=BooleanOptionalAction,
        help="print the annotators' notes (an edition has them only if you ask)",
    )
    group.add_argument("--no-names", action="store_true", help="make no index of names")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a number of times. Give one such as 10.")
    return int(text)


def _tiers(text: str) -> tuple[Tier, ...]:
    names = text.replace(",", " ").split()
    if unknown := [name for name in names if name not in tuple(Tier)]:
        raise ArgumentTypeError(f"there is no tier {unknown[0]!r}. Choose from {','.join(Tier)}.")
    return tuple(map(Tier, names))


def _page_options(args: Namespace) -> PageOptions:
    return PageOptions(
        script=Script(args.script),
        reviewed_only=args.reviewed_only,
        tiers=args.tiers,
        translation=TranslationPlace(args.translation),
        notes=args.notes,
        gloss_below=args.gloss_below,
        frequency_in=FrequencySource(args.frequency_in),
        glossary=GlossaryOrder(args.glossary),
        names=not args.no_names,
        paper=Paper(args.paper),
    )


def run(args: Namespace) -> None:
    from nuhara.api.export import export_texts
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.store.store import Store
    from nuhara.files import check_outputs
    from nuhara.messages import counted
    from nuhara.parallel import usual_processes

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
            pages=_page_options(args),
            warn=warn,
            processes=usual_processes(),
            progress=progress,
        )
    if args.json:
        print_json({"texts": texts, "losses": losses})
    else:
        print(f"Wrote {counted(texts, 'text')} to {args.output}.")
