"""The Team view's reports, for a child process."""

from nuhara.analysis.agreement import Agreement
from nuhara.analysis.reports.team import Pair, TeamReport, agreement_between, team_report
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.adjudication import shared_words
from nuhara.progress import Progress
from nuhara.study.team_work import load_team_work


def report_team(store: Store, progress: Progress) -> TeamReport:
    return team_report(load_team_work(store, progress))


def report_agreement(
    store: Store, text_id: int | None, pair: Pair | None, progress: Progress
) -> dict[str, Agreement]:
    """In one text or all."""
    with store.read() as db:
        progress("Comparing", 0.0)
        shared = shared_words(db, None if text_id is None else [text_id])
        return agreement_between(pair, shared, store.scheme)
