"""Loads a project for the planner: to rank what is left, or compare strategies."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nuhara.analysis.planning.comparison import Comparison, compare
from nuhara.analysis.planning.project_pool import ProjectPool
from nuhara.analysis.planning.queue_offers import make_offers
from nuhara.analysis.planning.simulation import Setup
from nuhara.app.features.planning.project_paces import seconds_for
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.plan import Offer
from nuhara.learning.dataset import load_dataset, sentences_of
from nuhara.learning.gold_tables import read_gold
from nuhara.learning.project_words import ProjectWords, load_offer_inputs, usual_sentence
from nuhara.morph.evaluation.curve import hold_out
from nuhara.progress import Progress

_MOST_SIMULATED = 30_000
"""Words of the latest work. Each round of a simulation analyses them all."""


def rank_offers(store: Store, author: str, passed: set[int], progress: Progress) -> list[Offer]:
    project = _load_pool(store, author, progress)
    return make_offers(project, load_offer_inputs(store, author), passed, np.random.default_rng())


def compare_strategies(
    store: Store,
    author: str,
    table: Path | None,
    setups: Sequence[Setup],
    seeds: int,
    progress: Progress,
) -> Comparison:
    """On a gold table or the project's work, every tenth sentence of which is the test."""
    seconds = seconds_for(store, author, *usual_sentence(current_index(store, progress)))
    gold = (
        read_gold(table, store.scheme, "all")[1]
        if table
        else sentences_of(load_dataset(store, None, most_words=_MOST_SIMULATED).whole)
    )
    pool, test = hold_out(gold, table.name if table else "The project")
    return compare(pool, test, store.scheme, seconds, setups, seeds, progress)


def _load_pool(store: Store, author: str, progress: Progress) -> ProjectPool:
    words = ProjectWords(store, author, progress)
    return ProjectPool(words, seconds_for(store, author, *usual_sentence(words.index)))
