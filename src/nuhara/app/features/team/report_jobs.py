"""The Team view's reports, for a child process."""

from nuhara.analysis.agreement import Agreement
from nuhara.analysis.reports.team import Pair, TeamReport, agreement_by_step, team_report
from nuhara.corpus.store.store import Store
from nuhara.progress import Progress
from nuhara.study.team_work import load_shared_work, load_team_work


def report_team(store: Store, progress: Progress) -> TeamReport:
    return team_report(load_team_work(store, progress))


def report_agreement(
    store: Store, text_id: int | None, pair: Pair | None, progress: Progress
) -> dict[str, Agreement]:
    """In one text or all, and between two people or everyone."""
    return agreement_by_step(load_shared_work(store, progress), text_id, pair)
