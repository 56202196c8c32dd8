"""Ranking what is left to annotate, for a child process."""

from nuhara.corpus.store.store import Store
from nuhara.corpus.team.plan import Offer
from nuhara.progress import Progress


def rank_offers(store: Store, author: str, passed: set[int], progress: Progress) -> list[Offer]:
    # The window imports this module at start, and does not need the planner's libraries.
    from nuhara.app.features.planning import project_planning

    return project_planning.rank_offers(store, author, passed, progress)
