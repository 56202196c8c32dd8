"""Loads a project for the planner: to rank what is left, or compare strategies."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nuhara.analysis.figures import Lines
from nuhara.analysis.planning.comparison import comparison_figure
from nuhara.analysis.planning.project_pool import ProjectPool
from nuhara.analysis.planning.queue_offers import make_offers
from nuhara.analysis.planning.simulation import Setup
from nuhara.app.features.planning.project_paces import seconds_for
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.plan import Offer
from nuhara.learning.dataset import load_dataset, sentences_of
from nuhara.learning.gold_tables import read_gold
from nuhara.learning.project_words import ProjectWords, load_offer_inputs
from nuhara.morph.evaluation.curve import hold_out
from nuhara.progress import Progress


def rank_offers(store: Store, author: str, passed: set[int], progress: Progress) -> list[Offer]:
    project, inputs = _load_pool(store, author, progress), load_offer_inputs(store, author)
    return make_offers(project, inputs, passed, np.random.default_rng())


def compare_strategies(
    store: Store,
    author: str,
    table: Path | None,
    setups: Sequence[Setup],
    seeds: int,
    progress: Progress,
) -> Lines:
    """On a gold table or the project's work, every tenth sentence of which is the test."""
    scheme, seconds = store.scheme, _load_pool(store, author, progress).seconds
    gold = (
        read_gold(table, scheme, "all")[1]
        if table
        else sentences_of(load_dataset(store, None).whole)
    )
    pool, test = hold_out(gold, table.name if table else "The project")
    return comparison_figure(pool, test, scheme, seconds, setups, seeds, progress)


def _load_pool(store: Store, author: str, progress: Progress) -> ProjectPool:
    words = ProjectWords(store, author, progress)
    length = len(words.opens) / max(int(words.opens.sum()), 1)
    return ProjectPool(words, seconds_for(store, author, length, words.suggestion_error))
