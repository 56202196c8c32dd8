"""Train a model on word tables, and on no other data.

Only people's analyses count: rows whose status is `suggested` are context and no more.
"""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="+", type=Path, metavar="TABLE", help="analysed words")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="MODEL", help="the model to write"
    )
    parser.add_argument(
        "--base",
        metavar="MODEL",
        help="go on from this model, or from `shipped`, instead of starting from nothing",
    )
    parser.add_argument("--scheme", help="another task's name or file (default: syriac)")
    parser.add_argument("--seed", type=int, default=0, help="(default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print a summary as JSON")


def run(args: argparse.Namespace) -> None:
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.formats.readers import sources_of
    from nuhara.errors import NuharaError
    from nuhara.files import check_outputs, replacing
    from nuhara.learning.consensus_labels import training_examples
    from nuhara.morph.any_model import open_model, to_bytes, train_for
    from nuhara.morph.model_file import SHIPPED_MODEL
    from nuhara.morph.scheme_file import find_scheme, is_syriac

    base_file = SHIPPED_MODEL if args.base == "shipped" else args.base and Path(args.base)
    check_outputs([args.output], [*sources_of(args.tables), base_file, args.scheme])
    scheme = find_scheme(args.scheme)
    if args.base and not is_syriac(scheme):
        raise NuharaError(
            f"A model for {scheme.title} always starts from nothing. Leave out --base, and give "
            "all the tables."
        )
    sentences = training_examples(args.tables, scheme)
    base = open_model(base_file, scheme) if base_file else None
    # Opened first, so that a file that cannot be written does not waste the training.
    with replacing(args.output) as draft, TerminalProgress() as progress:
        model = train_for(scheme, sentences, seed=args.seed, base=base, progress=progress)
        draft.write_bytes(to_bytes(model))
    words = sum(bool(example.labels) for sentence in sentences for example in sentence)
    if args.json:
        print_json({"model": model.name, "sentences": len(sentences), "words": words})
    else:
        print(f"Trained {model.name} on {words:,} words and wrote it to {args.output}.")
