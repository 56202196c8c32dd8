"""Send simulated participants through a study, as a dry run.

Their rows are marked as simulated, and a study that has them refuses real participants.
"""

import argparse
from pathlib import Path

from nuhara.app.cli.terminal import TerminalProgress


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY")
    parser.add_argument("--participants", type=int, required=True, metavar="N")
    parser.add_argument("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> None:
    from nuhara.messages import counted
    from nuhara.study.session.dry_run import simulate

    with TerminalProgress() as progress:
        simulate(args.study, args.participants, args.seed, progress)
    print(f"Added {counted(args.participants, 'simulated participant')} to {args.study}.")
