"""Loading what a team has done in a project, and how long it took, for the team's report."""

from dataclasses import dataclass
from typing import NamedTuple

from nuhara.corpus.ranges import Assignment
from nuhara.corpus.records import TextInfo
from nuhara.corpus.store.assigned_ranges import list_assignments
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import count_units, list_texts
from nuhara.corpus.team.range_progress import summarise_ranges
from nuhara.learning.opinion_table import Numbers, OpinionTable, current_opinions
from nuhara.learning.step_answers import StepAnswers, step_answers, steps_of
from nuhara.learning.team_consensus import Dispute, TeamConsensus
from nuhara.progress import Progress
from nuhara.study.timing.word_times import Sittings, WordTimes, word_times


class Part(NamedTuple):
    """Of a text that a person has only some of."""

    size: int
    name: str


@dataclass(frozen=True, slots=True)
class SharedWork:
    opinions: OpinionTable
    steps: tuple[str, ...]
    answers: StepAnswers
    answer_rows: Numbers
    """For each of `opinions.shared`."""


@dataclass(frozen=True, slots=True)
class TeamWork:
    shared: SharedWork
    texts: list[TextInfo]
    sizes: dict[int, int]
    assignments: list[Assignment]
    parts: dict[Assignment, Part]
    disputes: list[Dispute]
    times: WordTimes
    sittings: Sittings


def load_shared_work(store: Store, progress: Progress) -> SharedWork:
    opinions = current_opinions(store, progress)
    progress("Comparing", 0.0)
    answers = step_answers(store, opinions.shared.analysis)
    return SharedWork(opinions, steps_of(store.scheme), *answers)


def load_team_work(store: Store, progress: Progress) -> TeamWork:
    shared = load_shared_work(store, progress)
    disputes = TeamConsensus(store, shared.opinions, progress).disputes()
    with store.read() as db:
        texts, assignments = list_texts(db), list_assignments(db)
        parts = {
            each: Part(*summarise_ranges(db, store.scheme, each))
            for each in assignments
            if not each.is_whole
        }
        sizes = count_units(db, store.scheme)
    times = word_times(store, progress)
    return TeamWork(shared, texts, sizes, assignments, parts, disputes, *times)
