"""Loading what a team has done in a project, and how long it took, for the team's report."""

from collections import defaultdict
from dataclasses import dataclass

from nuhara.corpus.events import IDLE_SECONDS, read_events
from nuhara.corpus.records import TextInfo
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import count_units, list_texts
from nuhara.corpus.team.adjudication import SharedWord, shared_words
from nuhara.corpus.team.assignments import Assignment, list_assignments
from nuhara.learning.consensus import Truths
from nuhara.learning.project_consensus import project_consensus
from nuhara.morph.scheme import Scheme
from nuhara.progress import Progress
from nuhara.study.timing.durations import WordTime, derive


@dataclass(frozen=True, slots=True)
class TeamWork:
    scheme: Scheme
    texts: list[TextInfo]
    sizes: dict[int, int]
    assignments: list[Assignment]
    shared: list[SharedWord]
    disputed: list[SharedWord]
    truths: dict[int, Truths]
    """The consensus estimate by word id. It is empty if nothing is disputed."""
    times: dict[tuple[int, str], list[WordTime]]
    """Of the decided words, by text id and person."""


def load_team_work(store: Store, progress: Progress) -> TeamWork:
    with store.read() as db:
        progress("Comparing", 0.0)
        texts, shared = list(list_texts(db)), list(shared_words(db))
        disputed = [each for each in shared if len(each.groups) > 1 and not each.is_settled]
        truths = project_consensus(store, progress).truths if disputed else {}
        progress("Timing", 0.5)
        assignments, sizes = list_assignments(db), count_units(db, store.scheme)
        timed = {
            (person, word_id): spent
            for person in {each.person for each in assignments}
            for word_id, spent in derive(read_events(db, person), IDLE_SECONDS).words.items()
        }
        words = load_words(db, {word_id for _, word_id in timed})
    times = defaultdict(list)
    for (person, word_id), spent in timed.items():
        own = words[word_id].annotation_by(person) if word_id in words else None
        if own and own.status.is_decided:
            times[words[word_id].text_id, person].append(spent)
    return TeamWork(store.scheme, texts, sizes, assignments, shared, disputed, truths, dict(times))
