"""Progress, pace, agreement and disputes in a project that several people work in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import TypeAlias

from nuhara.analysis.agreement import Agreement, agreement, agreement_by_step
from nuhara.corpus.events import SECOND
from nuhara.corpus.records import Annotation, TextInfo
from nuhara.corpus.team.adjudication import SharedWord
from nuhara.corpus.team.assignments import Assignment
from nuhara.morph.scheme import Scheme, with_length
from nuhara.study.team_work import TeamWork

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


def team_report(work: TeamWork) -> TeamReport:
    texts, shared = {text.id: text for text in work.texts}, work.shared
    compared = defaultdict(list)
    for each in shared:
        for person, others in _against_colleagues(each.opinions):
            compared[each.word.text_id, person].append(others)
    progress_rows = []
    for share in work.assignments:
        key = (share.text_id, share.person)
        seconds = [spent.active / SECOND for spent in work.times.get(key, ())]
        pace = fmean(seconds) if seconds else None
        progress_rows.append(
            PersonProgress(share, texts[share.text_id], pace, agreement(compared[key]))
        )
    return TeamReport(
        texts=work.texts,
        sizes=work.sizes,
        progress_rows=progress_rows,
        pairs=sorted({pair for each in shared for pair in combinations(sorted(each.opinions), 2)}),
        disputes=_disputes(work),
        agreed=sum(len(each.groups) == 1 for each in shared if not each.is_settled),
        includes_away=any(spent.includes_away for own in work.times.values() for spent in own),
    )


def agreement_between(
    pair: Pair | None, shared: Iterable[SharedWord], scheme: Scheme
) -> dict[str, Agreement]:
    """By step, between two people or everyone."""
    opinions = [
        {person: said for person, said in each.opinions.items() if not pair or person in pair}
        for each in shared
    ]
    return agreement_by_step(opinions, scheme)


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


def _disputes(work: TeamWork) -> list[Dispute]:
    disputes = []
    for each in work.disputed:
        chance = dict(work.truths.get(each.word.id, ()))
        backing = {
            person: chance.get(with_length(work.scheme, said.analysis, said.length), 0.0)
            for person, said in sorted(each.opinions.items())
        }
        favoured = max(backing, key=backing.__getitem__)
        disputes.append(Dispute(each.word.id, favoured, backing[favoured]))
    return disputes
