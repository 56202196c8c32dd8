"""Analyse texts, and write each word with its suggested analysis.

Reads plain text, TEI, tables, DOCX, USFM, OSIS, CoNLL-U, Text-Fabric, PAGE XML and ALTO. In a word
table, filled cells are kept and constrain the rest. The extension of OUT picks the format: .tsv,
.csv, .xlsx, .xml (TEI), .conllu, .html or .docx.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import cast

from nuhara.morph.tradition import Tradition


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help="a file or a folder")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT")
    parser.add_argument("--model", type=Path, help="(default: the one that comes with Nuhara)")
    parser.add_argument("--format", metavar="NAME", help="such as text-fabric or glossary")
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="processes (default: 2 for a large input)"
    )
    parser.add_argument(
        "--vowels", choices=list(map(str, Tradition)), help="add the vowels of each word's analysis"
    )
    parser.add_argument("--json", action="store_true", help="print a summary as JSON")


def run(args: Namespace) -> None:
    from dataclasses import asdict
    from functools import partial

    from nuhara.app.cli.notices import Notices
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.app.jobs.analyzer_loader import AnalyzerLoader
    from nuhara.corpus.batch import annotate_files
    from nuhara.files import check_outputs
    from nuhara.messages import counted
    from nuhara.morph.any_model import AnyModel, open_model, scheme_of
    from nuhara.morph.model_file import SHIPPED_MODEL
    from nuhara.morph.scheme_file import syriac_scheme

    check_outputs([args.output], [args.model or SHIPPED_MODEL])
    load = AnalyzerLoader(partial(open_model, args.model))
    scheme = scheme_of(cast(AnyModel, load())) if args.model else syriac_scheme()
    with Notices() as notices, TerminalProgress() as progress:
        done = annotate_files(
            args.inputs,
            args.output,
            load,
            scheme,
            format=args.format,
            vowels=args.vowels,
            processes=args.jobs,
            progress=progress,
            warn=notices.add,
        )
    if args.json:
        print_json(asdict(done) | {"notices": notices.all})
    else:
        words, texts = counted(done.words, "word"), counted(done.texts, "text")
        print(f"Analysed {words} in {texts}, and wrote {args.output}.")
