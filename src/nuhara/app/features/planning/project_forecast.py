"""Gathers what the forecast must know of a project, from counts and the search index."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

import numpy as np

from nuhara.analysis.planning.budget_forecast import Forecast, Learning, Situation, forecast
from nuhara.analysis.planning.error_model import ErrorEvidence, Tally
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.workload import Workload, workload_of
from nuhara.app.features.planning.project_paces import project_paces
from nuhara.corpus.audit.records import Verdict, load_audits
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.units import unit_rows
from nuhara.corpus.store.models import model_info
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.plan import Plan
from nuhara.corpus.team.staffing import Person, load_people
from nuhara.learning.dataset import MOST_WORDS
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.learning.team_consensus import project_abilities
from nuhara.morph.consensus.estimation import Ability
from nuhara.morph.scheme import WHOLE
from nuhara.progress import Progress, silent
from nuhara.study.timing.recent_work import TIMED_WORD, TimedWords, recent_work
from nuhara.study.timing_table import away_caution


def forecast_project(
    store: Store,
    author: str,
    progress: Progress = silent,
    *,
    index: Index | None = None,
    cap_breaks: bool = True,
) -> Forecast:
    """`author` is taken to do the work, if the project knows of nobody else."""
    index = index or current_index(store, progress)
    with store.read() as db:
        weights = {text.id: text.weight for text in list_texts(db)}
    by_sentence = store.scheme.target == "sentence"
    workload = workload_of(index, unit_rows(store, index), weights, labels_sentences=by_sentence)
    work = recent_work(store)
    abilities = project_abilities(store, progress)
    people = _people(store, author, work, workload)
    shape = workload.sentence_length, workload.mean_doubt
    timed = np.concatenate([np.zeros(0, TIMED_WORD), *work.values()])
    situation = Situation(
        workload,
        people,
        project_paces(store, work, *shape, cap_breaks=cap_breaks),
        _evidence(store, people, abilities, workload, timed),
        date.today(),
        Pay(Plan.load(store).pay),
        *_learning(store, people),
    )
    caution = away_caution(timed["includes_away"].tolist())
    # Without another opinion, an estimate would only repeat what the consensus assumes.
    measured = {name: own for name, own in abilities.items() if workload.compared.get(name)}
    return replace(forecast(situation), unit=store.scheme.unit, abilities=measured, caution=caution)


def _people(
    store: Store, author: str, work: Mapping[str, TimedWords], workload: Workload
) -> list[Person]:
    """The lead's table, then whoever has timed work, then the authors of imported work."""
    people = {each.name: each for each in load_people(store)}
    for name in sorted(work) if work or people else [author]:
        people.setdefault(name, Person(name))
    for name in sorted(workload.decided_once):
        people.setdefault(name, Person(name, hours=0))
    return [people[name] for name in sorted(people)]


def _evidence(
    store: Store,
    people: list[Person],
    abilities: Mapping[str, Mapping[str, Ability]],
    workload: Workload,
    timed: TimedWords,
) -> ErrorEvidence:
    seen = timed[timed["decided"] & ~np.isnan(timed["doubt"])]
    return ErrorEvidence(
        {each.name: 1 - each.accuracy / 100 for each in people if each.accuracy},
        {
            name: (1 - own[WHOLE].mean, workload.compared.get(name, 0))
            for name, own in abilities.items()
            if WHOLE in own
        },
        Tally.of(seen["doubt"], int(seen["corrected"].sum())),
        _audited(store),
    )


def _audited(store: Store) -> Tally:
    """The analyzer's suggestions in the latest finished audit."""
    for audit in reversed([each for each in load_audits(store) if each.is_finished]):
        judged = [
            (1 - word.confidence, audit.verdicts[at] is Verdict.WRONG)
            for at, word in enumerate(audit.draw.words[: audit.judged])
            if word.confidence is not None and audit.verdicts[at] is not Verdict.UNDECIDED
        ]
        return Tally.of(np.array([doubt for doubt, _ in judged]), sum(bad for _, bad in judged))
    return Tally()


def _learning(store: Store, people: list[Person]) -> tuple[Learning, float]:
    """As the people's settings for retraining have it, and the words that it can still take in."""
    chosen = [RetrainingSettings.load(store, each.name) for each in people if each.hours]
    with store.read() as db:
        models = [model_info(db, each.name) for each in people]
    room = max(MOST_WORDS - max((each.words for each in models if each), default=0), 0)
    if not any(each.automatic for each in chosen):
        return Learning.OFF, room
    is_shared = len(people) == 1 or any(each.automatic and each.colleagues for each in chosen)
    return Learning.SHARED if is_shared else Learning.OWN, room
