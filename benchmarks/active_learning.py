"""What each strategy buys on the New Testament, from no training data. All of it is simulated.

The pool is nine tenths of the verses, and every tenth is the test. Name the parts to run.
"""

import argparse
import time

import numpy as np

from benchmarks.common import corpus, hold_out_tenth, print_table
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
    began = time.perf_counter()
    curve = simulate(pool, test, syriac_scheme(), setup).curve
    return curve, time.perf_counter() - began


def hours(pool, test):
    """How soon benefit per cost reaches what random order has after 40 hours."""
    plans = [(Strategy.RANDOM, 40), (Strategy.EBPB, 20)]
    runs = [run(pool, test, Setup(strategy, Pay.HOUR, budget)) for strategy, budget in plans]
    goal = runs[0][0][-1].accuracy
    print_table(
        ["Strategy", "Hours", "Words", "Right, %", "First reaches random's, h", "Took, s"],
        (
            [strategy.label, budget, curve[-1].words, curve[-1].accuracy, reached, seconds]
            for (strategy, budget), (curve, seconds) in zip(plans, runs, strict=True)
            for reached in [next((p.cost for p in curve if p.accuracy >= goal), "never")]
        ),
    )


def pay(pool, test):
    """Whether the way of paying decides which strategy wins."""
    terms = [(Pay.SENTENCE, 200), (Pay.WORD, 3000)]
    strategies = (Strategy.RANDOM, Strategy.LONGEST, Strategy.NQBU, Strategy.EBPB)
    print_table(
        ["Right, %", *(f"{budget:,} {unit}s" for unit, budget in terms)],
        (
            [
                each.label,
                *(run(pool, test, Setup(each, *t, points=10))[0][-1].accuracy for t in terms),
            ]
            for each in strategies
        ),
    )


def unit(pool, test):
    """Whole sentences against single words, for the same five hours."""
    setups = [Setup(Strategy.EBPB, Pay.HOUR, 5, each, points=10) for each in Unit]
    ends = [run(pool, test, setup)[0][-1] for setup in setups]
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
    args = parser.parse_args()
    _, verses = read_gold(corpus("peshitta-nt.tsv"), syriac_scheme(), "all")
    pool, test = hold_out_tenth(hold_out_tenth(verses)[0] if args.development else verses)
    for name in args.parts:
        parts[name](pool, test)


if __name__ == "__main__":
    main()
