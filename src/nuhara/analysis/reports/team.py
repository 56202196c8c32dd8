"""Progress, pace, agreement and disputes in a project that several people work in."""

from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from nuhara.analysis.agreement import Agreement, Answers, agreement, pairs_of
from nuhara.corpus.events import SECOND
from nuhara.corpus.ranges import Assignment
from nuhara.corpus.records import TextInfo
from nuhara.learning.opinion_table import (
    SETTLED,
    TO_REVIEW,
    Mask,
    Numbers,
    OpinionTable,
    places_of,
    run_starts,
)
from nuhara.learning.team_consensus import Dispute
from nuhara.study.team_work import SharedWork, TeamWork

Pair: TypeAlias = tuple[str, str]
Totals: TypeAlias = Counter[tuple[int, str]]
"""By text id and person."""


@dataclass(frozen=True, slots=True)
class PersonProgress:
    """How one person is getting on with one text."""

    text: TextInfo
    person: str
    assignment: Assignment | None
    ranges: str
    """In a few words. Empty unless they were given only some of the text."""
    decided: int
    size: int
    """Like `decided`, within their ranges."""
    seconds_a_word: float | None
    comparisons: int
    """Of their whole analyses with each colleague's."""
    agreeing: int


@dataclass(frozen=True, slots=True)
class TeamReport:
    texts: list[TextInfo]
    sizes: dict[int, int]
    """Of each text, in the words or sentences that are decided."""
    progress_rows: list[PersonProgress]
    pairs: list[Pair]
    """The people who share any words."""
    agreement: dict[str, Agreement]
    """By step, of everyone in all texts."""
    disputes: list[Dispute]
    agreed: int
    """Words on which all agree, and that are not gold yet."""
    includes_away: bool
    """Some pace rests on times from which time away was not taken."""
    is_pace_sampled: bool


def team_report(work: TeamWork) -> TeamReport:
    table = work.shared.opinions
    shared, votes = table.shared, table.votes
    first, second = pairs_of(shared.word)
    is_same = (shared.analysis[first] == shared.analysis[second]) & (
        shared.length[first] == shared.length[second]
    )
    sides = np.concatenate([first, second])
    compared, agreeing = (
        _totals(table, shared.text[each], shared.author[each])
        for each in (sides, sides[np.tile(is_same, 2)])
    )
    (paces, includes_away), decided = _paces(work), _decided(work)
    texts = {text.id: text for text in work.texts}
    given = {(each.text_id, each.person): each for each in work.assignments}
    progress_rows = []
    for key in sorted(each for each in given.keys() | decided.keys() if each[0] in texts):
        part = work.parts.get(given[key]) if key in given else None
        size, ranges = part or (work.sizes[key[0]], "")
        progress_rows.append(
            PersonProgress(
                texts[key[0]],
                key[1],
                given.get(key),
                ranges,
                decided[key],
                size,
                paces.get(key),
                compared[key],
                agreeing[key],
            )
        )
    pairs = np.unique(shared.author[first].astype(np.int64) << 16 | shared.author[second])
    names = ([table.authors[at] for at in divmod(each, 1 << 16)] for each in pairs.tolist())
    return TeamReport(
        texts=work.texts,
        sizes=work.sizes,
        progress_rows=progress_rows,
        pairs=sorted((min(each), max(each)) for each in names),
        agreement=agreement_by_step(work.shared),
        disputes=work.disputes,
        agreed=int(((votes.people > 1) & ~table.is_disputed & ~votes.is_gold).sum()),
        includes_away=includes_away,
        is_pace_sampled=bool((work.sittings.one_in > 1).any()),
    )


def agreement_by_step(
    work: SharedWork, text_id: int | None = None, pair: Pair | None = None
) -> dict[str, Agreement]:
    """A step counts only the words to which it applies for someone, so blanks earn nothing."""
    table, shared = work.opinions, work.opinions.shared
    chosen = np.ones(len(shared.word), bool)
    if text_id is not None:
        chosen &= (np.array(table.text_ids, np.int64) == text_id)[shared.text]
    if pair:
        chosen &= np.array([each in pair for each in table.authors], bool)[shared.author]
    shared, rows = shared.take(chosen), work.answer_rows[chosen]
    starts, scores = run_starts(shared.word), {}
    for at, step in enumerate(work.steps):
        applies = np.logical_or.reduceat(work.answers.applies[rows, at], starts)
        said = work.answers.answers[rows, at] + shared.length
        answers = Answers(shared.word, shared.sentence, shared.author, said)
        scores[step] = agreement(
            answers.take(np.repeat(applies, np.diff(starts, append=len(rows))))
        )
    return scores


def _totals(
    table: OpinionTable, text: Numbers, author: Numbers, weights: Numbers | None = None
) -> Totals:
    people = len(table.authors)
    sums = np.bincount(text * people + author, weights)
    keys = np.flatnonzero(sums)
    found = zip(keys.tolist(), sums[keys].tolist(), strict=True)
    return Counter({(table.text_ids[k // people], table.authors[k % people]): n for k, n in found})


def _decided(work: TeamWork) -> Totals:
    table = work.shared.opinions
    rows, is_settled = table.rows, table.rows.state >= SETTLED
    totals = _totals(table, rows.text[is_settled], rows.author[is_settled])
    begun = [each for each in work.parts if (each.text_id, each.person) in totals]
    is_divided = np.isin(table.text_ids, [each.text_id for each in begun])
    at = np.flatnonzero(is_settled & is_divided[rows.text])
    at = at[np.argsort(rows.text[at], kind="stable")]
    by_text = {
        table.text_ids[rows.text[own[0]]]: own
        for own in np.split(at, run_starts(rows.text[at])[1:])
        if len(own)
    }
    for each in begun:
        own = by_text[each.text_id]
        position = rows.position[own[rows.author[own] == table.authors.index(each.person)]]
        inside = [(position >= start) & (position < stop) for start, stop, _ in each.ranges]
        totals[each.text_id, each.person] = int(np.any(inside, axis=0).sum())
    return totals


def _paces(work: TeamWork) -> tuple[dict[tuple[int, str], float], bool]:
    """The mean seconds on a decided word, and whether any of them include time away."""
    table, times, sittings = work.shared.opinions, work.times, work.sittings
    is_decided: Mask = table.rows.state >= TO_REVIEW
    timed = np.full(len(times.word), -1)
    for person in set(sittings.author.tolist()):
        own = np.flatnonzero(table.by(person) & is_decided)
        theirs = np.isin(times.sitting, sittings.id[sittings.author == person])
        timed[theirs] = np.append(own, -1)[places_of(times.word[theirs], table.rows.word[own])]
    times, timed = times.take(timed >= 0), timed[timed >= 0]
    spent = _totals(table, table.rows.text[timed], table.rows.author[timed], times.active)
    once = np.unique(timed)
    words = _totals(table, table.rows.text[once], table.rows.author[once])
    return {key: spent[key] / SECOND / size for key, size in words.items()}, bool(
        times.includes_away.any()
    )
