"""The expected accuracy of a whole corpus for each budget, by three ways of spending it.

It counts only the errors that people mend, not what the analyzer learns from them. People are
taken to err independently, and a third opinion settles what two disagree on.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.planning.project_pool import ProjectPool
from nuhara.analysis.timing.cost_model import CostModel
from nuhara.morph.consensus.estimation import Ability
from nuhara.morph.scheme import WHOLE

ASSUMED_HUMAN_ERROR = 0.05
_POINTS = 120


class BudgetCurve(NamedTuple):
    name: str
    cost: list[float]
    accuracy: list[float]
    """In per cent, with each text counted by its weight."""

    def at(self, budget: float) -> float:
        return float(np.interp(budget, self.cost, self.accuracy))


@dataclass(frozen=True)
class BudgetForecast:
    pay: Pay
    curves: list[BudgetCurve]
    seconds: CostModel
    timed_sentences: int
    caution: str
    """About the timed sentences."""
    human_error: float
    abilities: dict[str, dict[str, Ability]]


def forecast_project(project: ProjectPool) -> BudgetForecast:
    abilities = project.words.consensus.abilities()
    wholes = [own[WHOLE] for own in abilities.values() if WHOLE in own]
    # The assumption counts as a hundred words, so that the first few cannot overturn it.
    wrong = sum((1 - each.mean) * each.words for each in wholes) + 100 * ASSUMED_HUMAN_ERROR
    error = wrong / (sum(each.words for each in wholes) + 100)
    pool = replace(project.pool, is_open=project.words.could_be_done)
    curves = forecast(pool, project.cost, error) if len(pool) else []
    return BudgetForecast(Pay(project.plan.pay), curves, *project.timing, error, abilities)


def forecast(pool: Pool, cost: CostModel, human_error: float) -> list[BudgetCurve]:
    """`pool.is_open` marks the words that anyone could still do."""

    def sums(of_words: np.ndarray) -> np.ndarray:
        totals: np.ndarray = np.add.reduceat(of_words * pool.is_open, pool.starts)
        return totals

    def price(doing: np.ndarray) -> np.ndarray:
        words = sums(pool.reading * doing)
        return np.where(words > 0, cost.seconds(words, sums(pool.error * doing)), 0.0)

    once = np.where(pool.is_done, pool.error, np.minimum(pool.error, human_error))
    twice = np.minimum(once, 3 * human_error**2 - 2 * human_error**3)
    gains = [sums(pool.weight * each) for each in (pool.error - once, once - twice)]
    disagreement = 1 - (1 - human_error) ** 2
    costs = [price(~pool.is_done), price(np.ones(len(pool))) * (1 + disagreement)]
    total = pool.weight.sum() or 1.0
    start = 1 - (pool.weight * pool.error).sum() / total

    def curve(name: str, spent: np.ndarray, gained: np.ndarray) -> BudgetCurve:
        x, y = np.cumsum([0, *spent]), 100 * (start + np.cumsum([0, *gained]) / total)
        kept = np.unique(np.linspace(0, len(x) - 1, _POINTS).astype(int))
        return BudgetCurve(name, x[kept].tolist(), y[kept].tolist())

    first, second = (
        gain / np.maximum(each, 1e-12) for gain, each in zip(gains, costs, strict=True)
    )
    # A second opinion cannot come before the first.
    second = np.where(costs[0] > 0, np.minimum(first, second), second)
    best = np.argsort(-np.concatenate([first, second]), kind="stable")
    return [
        curve("Best first", np.concatenate(costs)[best], np.concatenate(gains)[best]),
        curve("Everything once", costs[0], gains[0]),
        curve("Everything twice", costs[0] + costs[1], gains[0] + gains[1]),
    ]
