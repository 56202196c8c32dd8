"""A study's progress, for the proctor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from nuhara.messages import counted
from nuhara.study.conduct import Conduct, conduct_of
from nuhara.study.design.surveys import as_text
from nuhara.study.participants.answers import answers_of
from nuhara.study.participants.roster import (
    Participant,
    ParticipantStatus,
    balance,
    committed_sentences,
    list_participants,
)
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.reports.methods import methods_summary
from nuhara.study.session.steps import next_step, steps_of
from nuhara.study.study import Study
from nuhara.study.timing.rows import rows_of

Table: TypeAlias = list[list[str]]
"""Its first row is the header."""


@dataclass(frozen=True)
class Overview:
    summary: str
    notice: str
    people: Table
    balance: Table
    answers: Table
    methods: str
    counted: frozenset[str]
    """The pseudonyms of those who are neither pilots nor withdrawn."""
    has_work: bool


def overview_of(study: Study) -> Overview:
    people, design = list_participants(study), study.design
    seats = {each.seat for each in people if each.standing is ParticipantStatus.COUNTED}
    rounds = max(seats, default=0) // study.round_size + 1
    summary = [
        counted(design.main, "sentence"),
        counted(len(design.conditions), "condition"),
        f"{len(seats)} of the {rounds * study.round_size} participants that balance the design",
    ]
    notice = ""
    if any(each.simulated for each in people):
        notice = (
            "This is a dry run with simulated participants. To enrol real ones, choose "
            "More › Erase the Dry Run."
        )
    elif study.is_for_experts:
        summary[1:] = [counted(len(seats), "expert")]
        notice = (
            "Enrol two experts, and seat them here or send them packets. When both have finished, "
            "press Adjudicate."
        )
    elif not people:
        notice = "Press Enrol to add a participant, and then Seat Here to hand them the screen."
    counts = [[str(key), str(done), str(due)] for key, (done, due) in balance(study).items()]
    return Overview(
        "  ·  ".join(summary),
        notice,
        _people(study, people),
        [["Condition", "Sentences done", "Sentences assigned"], *counts],
        _answers(study, people),
        methods_summary(study),
        frozenset(each.author for each in people if each.standing is ParticipantStatus.COUNTED),
        any(committed_sentences(study).values()),
    )


def conduct_in(path: Path) -> dict[str, Conduct]:
    """Slow, since it reads every event."""
    with Study.open(path) as study:
        main = {each.label for each in study.trials(Phase.MAIN)}
        rows = rows_of(study, None)
    # A pilot's rows do not say which of them were practice.
    return conduct_of(r if r.sentence in main else replace(r, phase="practice") for r in rows)


def _people(study: Study, people: Sequence[Participant]) -> Table:
    steps, committed = steps_of(study), committed_sentences(study)
    main = {each.head.id for each in study.trials(Phase.MAIN)}
    rows = [["Pseudonym", "Status", "Order", "Stage", "Main sentences", "Where"]]
    for each in people:
        step = next_step(study, each.author, steps)
        rows.append(
            [
                each.author,
                each.standing.capitalize(),
                str(each.seat % study.round_size + 1),
                "Not begun" if step == steps[0] else step.stage,
                f"{len(main & committed.get(each.author, set()))} of {len(main)}",
                "Simulated" if each.simulated else "By packet" if each.remote else "Here",
            ]
        )
    return rows


def _answers(study: Study, people: Sequence[Participant]) -> Table:
    rows = [["Question", *(each.author for each in people)]]
    for name, questions in study.design.surveys.items():
        given = [answers_of(study, each.author, name) for each in people]
        rows += [[q.text, *(as_text(a.get(q.id)) for a in given)] for q in questions]
    return rows
