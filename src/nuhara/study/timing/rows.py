"""Timing rows from a study's events."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import select

from nuhara.corpus.document import Status
from nuhara.corpus.events import AWAY_RECORDED, SECOND, Event, Kind, read_events
from nuhara.corpus.records import Annotation
from nuhara.corpus.store.tables.history import events
from nuhara.corpus.worksheet.form import Form
from nuhara.study.participants.roster import (
    Participant,
    ParticipantStatus,
    committed_sentences,
    list_participants,
)
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.study import Study
from nuhara.study.timing.decisions import Decision, decisions_of, first_suggestions
from nuhara.study.timing.durations import (
    ANSWERS_KEPT,
    PRACTICE_NOT_PASSED,
    REPEATED,
    STEP_SKIPPED,
    WordTime,
    derive,
)
from nuhara.study.timing_table import TimingRow

UNTAGGED = "none"


def study_rows(path: Path, phases: Collection[str] | None = ("main", "extra")) -> list[TimingRow]:
    with Study.open(path) as study:
        return rows_of(study, phases)


def rows_of(study: Study, phases: Collection[str] | None) -> list[TimingRow]:
    """The committed sentences of those phases, or of all. A pilot's are all of phase `pilot`."""
    return [row for row, _ in rows_and_decisions(study, phases)]


def rows_and_decisions(
    study: Study, phases: Collection[str] | None
) -> Iterator[tuple[TimingRow, list[Decision]]]:
    committed = committed_sentences(study)
    for person in list_participants(study):
        for row, decisions in _participant_rows(study, person, committed.get(person.author, set())):
            if phases is None or row.phase in phases:
                yield row, decisions


def trials_including_away(study: Study) -> list[bool]:
    """For each analysed sentence of each counted person, whether a sitting missed time away."""
    unmarked = select(events.c.author, events.c.sentence_id).where(
        events.c.kind == Kind.SENTENCE_SHOWN, ~events.c.detail.contains(AWAY_RECORDED)
    )
    with study.store.read() as db:
        missed = {tuple(row) for row in db.execute(unmarked)}
    analysed = {each.head.id for phase in (Phase.MAIN, Phase.EXTRA) for each in study.trials(phase)}
    committed = committed_sentences(study)
    return [
        (person.author, sentence) in missed
        for person in list_participants(study)
        if person.standing is ParticipantStatus.COUNTED
        for sentence in analysed & committed.get(person.author, set())
    ]


def _participant_rows(
    study: Study, person: Participant, done: set[int]
) -> Iterator[tuple[TimingRow, list[Decision]]]:
    trials = [t for t in study.all_trials if t.head.id in done and t.phase is not Phase.TUTORIAL]
    with study.store.read() as db:
        logged = list(read_events(db, person.author))
    kept = list(_last_attempts(logged))
    log, firsts = derive(kept, study.design.idle_seconds), first_suggestions(kept)
    skipped = sum(event.kind == STEP_SKIPPED for event in logged)
    failed = any(event.kind == PRACTICE_NOT_PASSED for event in logged)
    attempts = _practice_attempts(study, logged)
    unscored = {each.name for each in study.scheme.fields if not each.scored}
    is_counted = person.standing is ParticipantStatus.COUNTED
    for trial in trials:
        condition = study.condition(person.seat, trial)
        form = Form(study.scheme, root=study.options(condition).root)
        made = study.annotations(person.author, trial)
        for position, verdict in enumerate(study.verdicts(trial, made)):
            category = verdict.gold[study.scheme.caption] or UNTAGGED
            row = TimingRow(person.author, trial.label, position, str(condition), category, 0.0)
            word = trial.word_ids[position]
            decisions = decisions_of(form, verdict, firsts.get(word), made[position])
            wrong = [d for d in decisions if d.was_misleading and d.field not in unscored]
            row = replace(
                measured(row, log.words[word], made[position]),
                accuracy=verdict.accuracy,
                phase=trial.phase.value if is_counted else person.standing.value,
                simulated=person.simulated,
                word=trial.words[position].form,
                interrupted=trial.head.id in log.cut_short or trial.head.id in log.left,
                wrong_suggested=tuple(each.field for each in wrong),
                wrong_accepted=tuple(d.field for d in wrong if d.answered == d.suggested),
                lessons_skipped=skipped,
                practice_attempts=attempts,
                practice_failed=failed,
            )
            yield row, decisions


def _practice_attempts(study: Study, logged: Sequence[Event]) -> int | None:
    """At the last practice sentence, which is the one that repeats."""
    if not (practice := study.trials(Phase.PRACTICE)):
        return None
    last = practice[-1].head.id
    return sum(e.kind == Kind.SENTENCE_COMMITTED and e.sentence_id == last for e in logged)


def measured(row: TimingRow, spent: WordTime, made: Annotation | None) -> TimingRow:
    started = spent.started and datetime.fromtimestamp(spent.started / SECOND, UTC)
    return replace(
        row,
        seconds=spent.active / SECOND,
        links_shown=spent.counts[Kind.LINK_SHOWN],
        links_clicked=spent.counts[Kind.LINK_TAKEN],
        corrected=made is not None and made.status is Status.CORRECTED,
        started=started.isoformat(timespec="milliseconds") if started else "",
        keys=spent.counts[Kind.KEY],
        clicks=spent.counts[Kind.CLICK],
        idle_seconds=spent.idle / SECOND,
        paused_seconds=spent.paused / SECOND,
        away_seconds=None if spent.includes_away else spent.away / SECOND,
        includes_away=spent.includes_away,
        suspended_seconds=spent.suspended / SECOND,
        field_seconds={name: time / SECOND for name, time in spent.by_field.items() if name},
    )


def _last_attempts(logged: list[Event]) -> Iterator[Event]:
    """A sentence that was cleared and begun again has only the times of its last go."""
    begun = {
        event.sentence_id: at
        for at, event in enumerate(logged)
        if event.kind == REPEATED and ANSWERS_KEPT not in event.detail
    }
    return (event for at, event in enumerate(logged) if at >= begun.get(event.sentence_id, 0))
