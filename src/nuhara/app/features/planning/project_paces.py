"""The pace model of a project's people, which Next Best and the forecast share."""

from nuhara.analysis.timing.cost_model import CostModel
from nuhara.analysis.timing.pace_model import PaceModel
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.plan import Plan
from nuhara.corpus.team.staffing import load_people
from nuhara.study.timing.recent_work import TimedWords, recent_work


def seconds_for(store: Store, author: str, sentence_length: float, error_rate: float) -> CostModel:
    """That person's, in a project with such sentences and such a share of wrong suggestions."""
    return project_paces(store, recent_work(store), sentence_length, error_rate).seconds(author)


def project_paces(
    store: Store,
    work: dict[str, TimedWords],
    sentence_length: float,
    error_rate: float,
    *,
    cap_breaks: bool = True,
) -> PaceModel:
    stated = {each.name: each.pace for each in load_people(store) if each.pace}
    assumed = Plan.load(store).seconds_a_word
    return PaceModel(work, assumed, sentence_length, error_rate, stated, cap_breaks=cap_breaks)
