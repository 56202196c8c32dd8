"""Remove a study's forgotten passphrase.

The window asks for a new one before it seats the next participant.
"""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY")


def run(args: argparse.Namespace) -> None:
    from nuhara.study.participants.passphrase import set_passphrase
    from nuhara.study.study import Study

    with Study.open(args.study) as study:
        set_passphrase(study, None)
    print(f"Removed the passphrase of {args.study}.")
