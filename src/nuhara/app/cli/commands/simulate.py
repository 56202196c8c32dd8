"""Simulate active learning against a gold table, starting from no training data.

An infallible simulated annotator does what the strategy chooses, until the budget is spent.
"""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.app.cli.terminal import TerminalProgress, print_json


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pool", type=Path, metavar="POOL", help="a word table to choose from")
    add("--test", required=True, type=Path, metavar="TABLE", help="a word table to score on")
    add("--strategy", required=True, type=str.lower, choices=list(map(str, Strategy)))
    add("--pay", required=True, type=str.lower, choices=list(map(str, Pay)))
    add("--budget", required=True, type=_positive, metavar="N", help="in the unit of pay")
    add(
        "--unit",
        type=str.lower,
        choices=list(map(str, Unit)),
        default=Unit.SENTENCE.value,
        help="what is offered: a sentence (default), its doubtful words, or one word",
    )
    add(
        "--seconds",
        nargs=3,
        type=_not_negative,
        metavar=("WORD", "CORRECTION", "SENTENCE"),
        help="the cost model for pay by the hour (default: 3.795 5.387 12.57)",
    )
    add("--marks", choices=("none", "seyame", "all"), default="all", help="strip words to these")
    add("--scheme", help="the task, if it is not Syriac: a shipped scheme's name, or a file")
    add("--seed", type=int, default=0)
    add("--json", action="store_true", help="print the curve and the choices as JSON")


def run(args: Namespace) -> None:
    from nuhara.analysis.planning.simulation import Setup, simulate
    from nuhara.analysis.timing.cost_model import CARROLL, CostModel
    from nuhara.learning.gold_tables import read_gold
    from nuhara.morph.scheme_file import find_scheme

    scheme = find_scheme(args.scheme)
    (labels, pool), (_, test) = (read_gold(p, scheme, args.marks) for p in (args.pool, args.test))
    seconds = CostModel(args.seconds[2], *args.seconds[:2]) if args.seconds else CARROLL
    terms = (Strategy(args.strategy), Pay(args.pay), args.budget, Unit(args.unit))
    setup = Setup(*terms, seconds, args.seed)
    with TerminalProgress() as progress:
        outcome = simulate(pool, test, scheme, setup, progress=progress)
    if args.json:
        chosen = [{"sentence": labels[at], "positions": places} for at, places in outcome.selected]
        print_json(
            {
                "simulated": True,
                "curve": [point._asdict() for point in outcome.curve],
                "selected": list(dict.fromkeys(labels[at] for at, _ in outcome.selected)),
                **({"selected_words": chosen} if setup.unit is not Unit.SENTENCE else {}),
            }
        )
        return
    print(
        f"Simulated: {setup.strategy.label}, {setup.unit.label} at a time, paid by the {setup.pay}"
    )
    print(f"{setup.pay.title() + 's':>10} {'Words':>8} {'Right':>7}")
    for cost, accuracy, words in outcome.curve:
        print(f"{cost:10,.1f} {words:8,} {accuracy:6.1f}%")


def _not_negative(text: str) -> float:
    if not 0 <= (number := float(text)) < math.inf:
        raise ArgumentTypeError(f"{text} is not a number from 0 up")
    return number


def _positive(text: str) -> float:
    if not (number := _not_negative(text)):
        raise ArgumentTypeError("give a number above 0")
    return number
