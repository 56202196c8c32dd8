"""Comparing strategies by simulation, over several seeds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from nuhara.analysis.figures import Lines, Series
from nuhara.analysis.planning.costs import pay_model
from nuhara.analysis.planning.simulation import Outcome, Setup, simulate
from nuhara.analysis.planning.verdict import verdict
from nuhara.analysis.timing.cost_model import CostModel
from nuhara.messages import counted
from nuhara.morph.evaluation.outcomes import analysed_words
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, part_of

_MOST_TEST_SENTENCES = 400
_GRID = 21


class Comparison(NamedTuple):
    figure: Lines
    verdict: str


def compare(
    pool: Sequence[Sentence],
    test: Sequence[Sentence],
    scheme: Scheme,
    seconds: CostModel,
    setups: Sequence[Setup],
    seeds: int,
    progress: Progress,
) -> Comparison:
    """For each setup, the mean accuracy against cost, in a band from the worst seed to the best."""
    test = test[:: len(test) // _MOST_TEST_SENTENCES + 1]
    outcomes: dict[str, list[Outcome]] = {}
    runs = list(product(setups, range(seeds)))
    for done, (setup, seed) in enumerate(runs):
        # A budget far beyond what there is to do would leave the curve a single step.
        cost = pay_model(setup.pay, seconds)
        budget = min(setup.budget, sum(cost.seconds(len(each), len(each)) for each in pool))
        step = part_of(progress, "Simulating", done / len(runs), (done + 1) / len(runs))
        seeded = replace(setup, seed=seed, seconds=seconds, budget=budget)
        outcome = simulate(pool, test, scheme, seeded, progress=step)
        outcomes.setdefault(_name(setup, setups), []).append(outcome)
    # Strategies are compared only over the costs that all of them reached.
    x = np.linspace(0, min(o.curve[-1].cost for each in outcomes.values() for o in each), _GRID)
    right = {name: np.array([_right_at(x, o) for o in each]) for name, each in outcomes.items()}
    sizes = np.array([size for each in test if (size := analysed_words(each))])
    series = [
        Series(name, x.tolist(), *(each.tolist() for each in (y.mean(0), y.min(0), y.max(0))))
        for name, counts in right.items()
        for y in [100 * counts.sum(axis=1) / sizes.sum()]
    ]
    found = verdict({name: each.mean(axis=2) for name, each in right.items()}, sizes)
    tested = f"{counted(int(sizes.sum()), scheme.unit)} in {counted(len(sizes), 'sentence')}"
    ran_out = " The work ran out before the budget did." * (budget < setup.budget)
    figure = Lines(
        f"Cost ({setups[0].pay}s, simulated)",
        f"Test {scheme.unit}s wholly right (%)",
        series,
        title="Strategies for choosing what to annotate (simulated)",
        caption="A model learns from the work that each strategy chooses, done without mistakes. "
        f"Lines are means over seeds (here {seeds}), and bands run from the worst to the best. "
        f"The test has {tested}.{ran_out} {found}",
    )
    return Comparison(figure, found)


def _name(setup: Setup, setups: Sequence[Setup]) -> str:
    has_one_unit = all(each.unit is setup.unit for each in setups)
    return setup.strategy.label if has_one_unit else f"{setup.strategy.label}, {setup.unit.label}"


def _right_at(costs: np.ndarray, outcome: Outcome) -> np.ndarray:
    """By test sentence and cost."""
    spent = [point.cost for point in outcome.curve]
    return np.array([np.interp(costs, spent, each) for each in np.transpose(outcome.right)])
