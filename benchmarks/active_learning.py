"""What each strategy buys on the New Testament, from no training data. All of it is simulated.

The pool is nine tenths of the verses, and every tenth, from the fifth on, is the test.
Name the parts to run.
"""

import argparse
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.common import corpus, print_table
from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.analysis.planning.simulation import Setup, simulate
from nuhara.learning.gold_tables import read_gold
from nuhara.morph.analyzer import Query
from nuhara.morph.consensus.estimation import Consensus
from nuhara.morph.evaluation.outcomes import gold_of, with_marks
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.training import train
from tests.morph.consensus.crowd import STYLES, crowd_cases, majority


def run(pool, test, setup):
    return simulate(pool, test, syriac_scheme(), setup).curve


def hours(pool, test, seeds, growth):
    """How soon benefit per cost reaches what random order has after 40 hours. Means of seeds."""
    pool, test = (with_marks(each, "seyame") for each in (pool, test))
    plans = [
        Setup(Strategy.RANDOM, Pay.HOUR, 40, growth=growth),
        Setup(Strategy.EBPB, Pay.HOUR, 20, Unit.DOUBTS, growth=growth),
        Setup(Strategy.EBPB, Pay.HOUR, 20, growth=growth),
    ]
    rows, goal = [], None
    for plan in plans:
        curves = [run(pool, test, replace(plan, seed=seed)) for seed in range(seeds)]
        spent = np.linspace(0, plan.budget, 401)
        mean = np.mean([np.interp(spent, *np.transpose(each)[:2]) for each in curves], axis=0)
        ends = [each[-1].accuracy for each in curves]
        goal = goal or mean[-1]
        reached = next(iter(spent[mean >= goal]), "never")
        words = round(np.mean([each[-1].words for each in curves]))
        name = f"{plan.strategy.label}, {plan.unit.label}"
        rows.append([name, plan.budget, words, mean[-1], min(ends), max(ends), reached])
    header = ["Strategy", "Hours", "Words", "Right, %", "Worst", "Best", "Reaches random's, h"]
    print_table(header, rows)


def pay(pool, test):
    """Whether the way of paying decides which strategy wins."""
    terms = [(Pay.SENTENCE, 200), (Pay.WORD, 3000)]
    strategies = (Strategy.RANDOM, Strategy.LONGEST, Strategy.NQBU, Strategy.EBPB)
    print_table(
        ["Right, %", *(f"{budget:,} {unit}s" for unit, budget in terms)],
        (
            [
                each.label,
                *(run(pool, test, Setup(each, *t, points=10))[-1].accuracy for t in terms),
            ]
            for each in strategies
        ),
    )


def unit(pool, test):
    """Each unit of work, for the same five hours."""
    setups = [Setup(Strategy.EBPB, Pay.HOUR, 5, each, points=10) for each in Unit]
    ends = [run(pool, test, setup)[-1] for setup in setups]
    rows = ([each.value, end.words, end.accuracy] for each, end in zip(Unit, ends, strict=True))
    print_table(["Unit", "Words", "Right, %"], rows)


def consensus(pool, test):
    """One good and four poor annotators, three to a verse, on consonants the model has not seen."""
    verses = with_marks(test, "none")
    rankings = train(pool).analyse([Query([word.form for word in each]) for each in verses], 9)
    golds = [list(map(gold_of, verse)) for verse in verses]
    gold, rows = [each for verse in golds for each in verse], []
    for style in STYLES:
        cases = crowd_cases(golds, rankings, style)
        answers = [
            [each.readings[0].analysis for each in cases],
            list(map(majority, cases)),
            [truths[0][0] for truths in Consensus(cases, syriac_scheme()).truths],
        ]
        wrong = (np.mean([a != g for a, g in zip(each, gold, strict=True)]) for each in answers)
        rows.append([style, *(100 * float(each) for each in wrong)])
    print_table(["Mistakes", "Model wrong, %", "Majority wrong, %", "Consensus wrong, %"], rows)


def main():
    parts = {each.__name__: each for each in (hours, pay, unit, consensus)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=list(parts))
    parser.add_argument("--development", action="store_true", help="leave the test verses out")
    parser.add_argument("--seeds", type=int, default=5, help="for hours")
    parser.add_argument(
        "--growth", type=float, default=0, help="for hours: 0.25 retrains less often"
    )
    args = parser.parse_args()
    parts["hours"] = partial(hours, seeds=args.seeds, growth=args.growth)
    _, verses = read_gold(corpus("peshitta-nt.tsv"), syriac_scheme(), "all")
    pool, test = [each for at, each in enumerate(verses) if at % 10 != 4], verses[4::10]
    if args.development:
        pool, test = [each for at, each in enumerate(pool) if at % 3], pool[::3]
    for name in args.parts:
        parts[name](pool, test)


if __name__ == "__main__":
    main()
