"""Rebuild the shipped model from the public corpora. It takes some minutes."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpora", type=Path, metavar="CORPORA", help="the folder with syrnt, tei and etcbc-syriac"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="MODEL", help="the model to write"
    )
    parser.add_argument(
        "--letters", type=Path, metavar="FILE", help="also write the model of letter sequences"
    )
    parser.add_argument(
        "--vowels", type=Path, metavar="FILE", help="also write the model of vowels"
    )
    parser.add_argument("--seed", type=int, default=0, help="(default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print a summary as JSON")


def run(args: Namespace) -> None:
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.files import check_outputs, replacing
    from nuhara.learning.shipped.letters import build_letter_model
    from nuhara.learning.shipped.recipe import SOURCES, build_shipped_model
    from nuhara.learning.shipped.vowels import build_vocaliser
    from nuhara.morph.model_file import model_to_bytes
    from nuhara.morph.vowels.file import vocaliser_to_bytes

    outputs = [args.output, *filter(None, [args.letters, args.vowels])]
    check_outputs(outputs, [args.corpora / name for name in SOURCES])
    with replacing(args.output) as draft, TerminalProgress() as progress:
        model = build_shipped_model(args.corpora, seed=args.seed, progress=progress)
        size = draft.write_bytes(model_to_bytes(model))
    if args.letters:
        with replacing(args.letters) as draft:
            draft.write_bytes(build_letter_model(args.corpora))
    if args.vowels:
        with replacing(args.vowels) as draft, TerminalProgress() as progress:
            vocaliser = build_vocaliser(args.corpora, model, seed=args.seed, progress=progress)
            draft.write_bytes(vocaliser_to_bytes(vocaliser))
    if args.json:
        print_json({"model": model.name, "bytes": size})
    else:
        print(f"Built {model.name} ({size / 1e6:.1f} MB) and wrote it to {args.output}.")
