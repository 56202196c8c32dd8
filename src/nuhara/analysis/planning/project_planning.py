"""Planning for a project: ranking what is left, forecasting, and comparing strategies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from nuhara.analysis.figures import Lines, Series
from nuhara.analysis.planning.budget_forecast import BudgetCurve, forecast
from nuhara.analysis.planning.costs import pay_model
from nuhara.analysis.planning.gold_tables import read_gold
from nuhara.analysis.planning.next_best import make_offers
from nuhara.analysis.planning.options import Pay, Unit
from nuhara.analysis.planning.project_pool import ProjectPool
from nuhara.analysis.planning.simulation import Setup, simulate
from nuhara.analysis.timing.cost_model import CostModel
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.plan import Offer
from nuhara.learning.dataset import load_dataset, sentences_of
from nuhara.morph.consensus.estimation import Ability
from nuhara.morph.evaluation.curve import hold_out
from nuhara.morph.scheme import WHOLE
from nuhara.progress import Progress, part_of

ASSUMED_HUMAN_ERROR = 0.05
_MOST_TEST_SENTENCES = 400
_GRID = 21


@dataclass(frozen=True)
class Outlook:
    pay: Pay
    courses: list[BudgetCurve]
    seconds: CostModel
    timed_sentences: int
    caution: str
    """About the timed sentences."""
    human_error: float
    abilities: dict[str, dict[str, Ability]]


def rank_offers(store: Store, author: str, passed: set[int], progress: Progress) -> list[Offer]:
    return make_offers(ProjectPool(store, author, progress), passed, np.random.default_rng())


def look_ahead(store: Store, author: str, progress: Progress) -> Outlook:
    project = ProjectPool(store, author, progress)
    abilities = project.weighed.abilities()
    wholes = [own[WHOLE] for own in abilities.values() if WHOLE in own]
    # The assumption counts as a hundred words, so that the first few cannot overturn it.
    wrong = sum((1 - each.mean) * each.words for each in wholes) + 100 * ASSUMED_HUMAN_ERROR
    error = wrong / (sum(each.words for each in wholes) + 100)
    pool = replace(project.pool, is_open=project.could_be_done)
    courses = forecast(pool, project.cost, error) if len(pool) else []
    return Outlook(Pay(project.plan.pay), courses, *project.timing, error, abilities)


def compare_strategies(
    store: Store,
    author: str,
    table: Path | None,
    setups: Sequence[Setup],
    seeds: int,
    progress: Progress,
) -> Lines:
    """On a gold table or the project's work, every tenth sentence of which is the test."""
    scheme, seconds = store.scheme, ProjectPool(store, author, progress).timing[0]
    gold = (
        read_gold(table, scheme, "all")[1]
        if table
        else sentences_of(load_dataset(store, None).whole)
    )
    pool, test = hold_out(gold, table.name if table else "The project")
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
        f"Cost ({setups[0].pay}s, simulated)", f"Test {scheme.unit}s wholly right (%)", series
    )
