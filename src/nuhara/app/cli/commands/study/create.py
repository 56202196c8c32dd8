"""Make a study: choose its sentences, and find a model for each level.

Without --design, the design is the published one: clauses drawn at random from the gold table,
4 for practice and 30 under 16 conditions.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from nuhara.app.cli.terminal import TerminalProgress, print_json
from nuhara.app.cli.wildcards import expand
from nuhara.errors import NuharaError
from nuhara.messages import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="the file to make")
    parser.add_argument("--gold", metavar="TABLE", help="a word table or a project")
    parser.add_argument("--train", nargs="+", action="extend", metavar="TABLE", help="the corpus")
    parser.add_argument("--design", type=Path, metavar="FILE", help="a design in TOML")
    parser.add_argument("--seed", type=int, help="in place of the design's")
    parser.add_argument("--json", action="store_true", help="print the levels reached as JSON")


def run(args: argparse.Namespace) -> None:
    from dataclasses import asdict

    from nuhara.study.design.design import Design
    from nuhara.study.design.design_file import read_design
    from nuhara.study.design.locations import locate
    from nuhara.study.preparation.create import create_study
    from nuhara.study.study import Study

    design = read_design(args.design) if args.design else Design()
    design = replace(
        design,
        gold=locate(args.gold) if args.gold else design.gold,
        training=tuple(map(locate, expand(args.train or ()))) or design.training,
        seed=design.seed if args.seed is None else args.seed,
    )
    if design.gold is None:
        raise NuharaError("The study has no gold sentences. Name them with --gold.")
    with TerminalProgress() as progress:
        notices = create_study(args.study, design, progress)
    for notice in notices:
        print(f"nuhara: {notice}", file=sys.stderr)
    with Study.open(args.study) as study:
        design, levels = study.design, list(study.levels.values())
    if args.json:
        counts = {name: getattr(design, name) for name in ("practice", "main", "extra", "seed")}
        conditions = list(map(str, design.conditions))
        print_json({**counts, "conditions": conditions, "levels": list(map(asdict, levels))})
        return
    print(
        f"Made {args.study}: {design.practice} practice, {design.main} main and {design.extra} "
        f"further sentences, under {counted(len(design.conditions), 'condition')}."
    )
    for each in levels:
        weakened = ", weakened" if each.weakening else ""
        print(f"Level {each.level}: {each.reached:.2f}% ({each.words:,} training words{weakened})")
