"""Progress, pace, agreement and disputes in a project that several people work in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import TypeAlias

from nuhara.analysis.agreement import Agreement, agreement, agreement_by_step
from nuhara.corpus.events import IDLE_SECONDS, SECOND, read_events
from nuhara.corpus.records import Annotation, TextInfo
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import count_units, list_texts
from nuhara.corpus.team.adjudication import SharedWord, shared_words
from nuhara.corpus.team.assignments import Assignment, list_assignments
from nuhara.learning.project_consensus import project_consensus
from nuhara.morph.scheme import with_length
from nuhara.progress import Progress
from nuhara.study.timing.durations import derive

Pair: TypeAlias = tuple[str, str]


@dataclass(frozen=True, slots=True)
class PersonProgress:
    """How one person is getting on with one text."""

    share: Assignment
    text: TextInfo
    seconds_a_word: float | None
    agreement: Agreement
    """Of their whole analyses with each colleague's."""


@dataclass(frozen=True, slots=True)
class Dispute:
    word_id: int
    favoured: str
    """A person whose analysis the consensus estimate takes for the right one."""
    confidence: float


@dataclass(frozen=True, slots=True)
class TeamReport:
    texts: list[TextInfo]
    sizes: dict[int, int]
    """Of each text, in the words or sentences that are decided."""
    progress_rows: list[PersonProgress]
    pairs: list[Pair]
    """The people who share any words."""
    disputes: list[Dispute]
    agreed: int
    """Words on which all agree, and that are not gold yet."""
    includes_away: bool
    """Some pace rests on times from which time away was not taken."""


def report_team(store: Store, progress: Progress) -> TeamReport:
    with store.read() as db:
        progress("Comparing", 0.0)
        texts = {text.id: text for text in list_texts(db)}
        shared = list(shared_words(db))
        disputes = _disputes(store, shared, progress)
        progress("Timing", 0.5)
        shares, sizes = list_assignments(db), count_units(db, store.scheme)
        timed = {
            (person, word_id): spent
            for person in {share.person for share in shares}
            for word_id, spent in derive(read_events(db, person), IDLE_SECONDS).words.items()
        }
        words = load_words(db, {word_id for _, word_id in timed})
    seconds, includes_away = defaultdict(list), False
    for (person, word_id), spent in timed.items():
        own = words[word_id].annotation_by(person) if word_id in words else None
        if own and own.status.is_decided:
            seconds[words[word_id].text_id, person].append(spent.active / SECOND)
            includes_away |= spent.includes_away
    compared = defaultdict(list)
    for each in shared:
        for person, others in _against_colleagues(each.opinions):
            compared[each.word.text_id, person].append(others)
    progress_rows = []
    for share in shares:
        key = (share.text_id, share.person)
        pace = fmean(seconds[key]) if seconds[key] else None
        progress_rows.append(
            PersonProgress(share, texts[share.text_id], pace, agreement(compared[key]))
        )
    return TeamReport(
        texts=list(texts.values()),
        sizes=sizes,
        progress_rows=progress_rows,
        pairs=sorted({pair for each in shared for pair in combinations(sorted(each.opinions), 2)}),
        disputes=disputes,
        agreed=sum(len(each.groups) == 1 for each in shared if not each.is_settled),
        includes_away=includes_away,
    )


def report_agreement(
    store: Store, text_id: int | None, pair: Pair | None, progress: Progress
) -> dict[str, Agreement]:
    """By step, in one text or all, between two people or everyone."""
    with store.read() as db:
        progress("Comparing", 0.0)
        opinions = [
            {person: said for person, said in each.opinions.items() if not pair or person in pair}
            for each in shared_words(db, None if text_id is None else [text_id])
        ]
        return agreement_by_step(opinions, store.scheme)


def _against_colleagues(
    opinions: Mapping[str, Annotation],
) -> Iterator[tuple[str, dict[str, object]]]:
    for person, said in opinions.items():
        for colleague, theirs in opinions.items():
            if colleague != person:
                yield (
                    person,
                    {
                        "own": (said.analysis, said.length),
                        "other": (theirs.analysis, theirs.length),
                    },
                )


def _disputes(store: Store, shared: Sequence[SharedWord], progress: Progress) -> list[Dispute]:
    disputed = [each for each in shared if len(each.groups) > 1 and not each.is_settled]
    truths = project_consensus(store, progress).truths if disputed else {}
    disputes = []
    for each in disputed:
        chance = dict(truths.get(each.word.id, ()))
        backing = {
            person: chance.get(with_length(store.scheme, said.analysis, said.length), 0.0)
            for person, said in sorted(each.opinions.items())
        }
        favoured = max(backing, key=backing.__getitem__)
        disputes.append(Dispute(each.word.id, favoured, backing[favoured]))
    return disputes
