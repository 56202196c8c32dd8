"""The steps of a study in order, and which of them a participant has come to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select

from nuhara.corpus.store.tables.annotation import commits
from nuhara.study.design.surveys import ENTRANCE, EXIT
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.session.lessons import Lesson, lessons_for
from nuhara.study.study import Study, Trial
from nuhara.study.tables import finished_steps

STOPPED = "stopped"
"""Stands among the finished steps of someone who wants no further sentences."""


class Screen(StrEnum):
    INTRODUCTION = "introduction"
    AGREEMENT = "agreement"
    TEXT = "text"
    SURVEY = "survey"
    LESSON = "lesson"
    SENTENCE = "sentence"
    FEEDBACK = "feedback"
    OFFER = "offer"
    END = "end"


@dataclass(frozen=True, slots=True)
class Step:
    screen: Screen
    stage: str
    """As the participant and the proctor read it."""
    name: str
    """Of its text, its survey or its lesson."""
    trial: Trial | None = None
    lesson: Lesson | None = None

    @property
    def key(self) -> str:
        return f"{self.screen} {self.name} {self.trial.number if self.trial else ''}".strip()


def steps_of(study: Study) -> list[Step]:
    design = study.design

    def text(stage: str, name: str, screen: Screen = Screen.TEXT) -> list[Step]:
        return [Step(screen, stage, name)] if design.texts[name].strip() else []

    def survey(stage: str, name: str) -> list[Step]:
        return [Step(Screen.SURVEY, stage, name)] if design.surveys[name] else []

    def sentences(stage: str, phase: Phase, *screens: Screen) -> list[Step]:
        return [Step(s, stage, phase, trial) for trial in study.trials(phase) for s in screens]

    [tutorial] = study.trials(Phase.TUTORIAL)
    lessons = lessons_for(design, study.scheme)
    return [
        *text("Welcome", "welcome", Screen.INTRODUCTION),
        *text("Welcome", "roadmap", Screen.INTRODUCTION),
        Step(Screen.AGREEMENT, "Welcome", "agreement"),
        *survey("Entrance survey", ENTRANCE),
        *(Step(Screen.LESSON, "Training", each.name, tutorial, each) for each in lessons),
        *text("Training", "conventions"),
        *(text("Practice", "practice") if design.practice else []),
        *sentences("Practice", Phase.PRACTICE, Screen.SENTENCE, Screen.FEEDBACK),
        *text("Main sentences", "main"),
        *sentences("Main sentences", Phase.MAIN, Screen.SENTENCE),
        *survey("Exit survey", EXIT),
        *sentences("Further sentences", Phase.EXTRA, Screen.OFFER, Screen.SENTENCE),
        Step(Screen.END, "Finished", "thanks"),
    ]


def next_step(study: Study, author: str, steps: Sequence[Step], read: Collection[str] = ()) -> Step:
    """`read` are steps that are finished but not stored."""
    with study.store.read() as db:
        done = {*read, *db.scalars(select(finished_steps.c.step).filter_by(author=author))}
        committed = set(db.scalars(select(commits.c.sentence_id).filter_by(author=author)))

    def is_due(step: Step) -> bool:
        if step.screen is Screen.SENTENCE and step.trial:
            return step.trial.head.id not in committed
        return step.key not in done

    return steps[-1] if STOPPED in done else next(filter(is_due, steps))
