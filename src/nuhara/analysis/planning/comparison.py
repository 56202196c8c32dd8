"""Comparing strategies by simulation, over several seeds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nuhara.analysis.figures import Lines, Series
from nuhara.analysis.planning.costs import pay_model
from nuhara.analysis.planning.options import Unit
from nuhara.analysis.planning.simulation import Setup, simulate
from nuhara.analysis.timing.cost_model import CostModel
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress, part_of

_MOST_TEST_SENTENCES = 400
_GRID = 21


def comparison_figure(
    pool: Sequence[Sentence],
    test: Sequence[Sentence],
    scheme: Scheme,
    seconds: CostModel,
    setups: Sequence[Setup],
    seeds: int,
    progress: Progress,
) -> Lines:
    """For each setup, the mean accuracy against cost, in a band from the worst seed to the best."""
    test = test[:: len(test) // _MOST_TEST_SENTENCES + 1]
    series, runs = [], len(setups) * seeds
    for number, setup in enumerate(setups):
        # A budget far beyond what there is to do would leave the curve a single step.
        cost = pay_model(setup.pay, seconds)
        budget = min(setup.budget, sum(cost.seconds(len(each), len(each)) for each in pool))
        curves = []
        for seed in range(seeds):
            done = number * seeds + seed
            step = part_of(progress, "Simulating", done / runs, (done + 1) / runs)
            seeded = replace(setup, seed=seed, seconds=seconds, budget=budget)
            curves.append(simulate(pool, test, scheme, seeded, progress=step).curve)
        x = np.linspace(0, min(curve[-1].cost for curve in curves), _GRID)
        y = np.array([np.interp(x, [p.cost for p in c], [p.accuracy for p in c]) for c in curves])
        name = setup.strategy.label + (", word by word" if setup.unit is Unit.WORD else "")
        series.append(
            Series(name, x.tolist(), *(each.tolist() for each in (y.mean(0), y.min(0), y.max(0))))
        )
    return Lines(
        f"Cost ({setups[0].pay}s, simulated)",
        f"Test {scheme.unit}s wholly right (%)",
        series,
        title="Strategies for choosing what to annotate (simulated)",
        caption="A model learns from the work that each strategy chooses, done without mistakes. "
        f"Lines are means over seeds (here {seeds}), and bands run from the worst to the best.",
    )
