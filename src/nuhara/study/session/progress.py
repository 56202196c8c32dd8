"""One participant's progress through a study, derived from what is stored."""

import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from string import Template
from typing import TypeAlias

from sqlalchemy import func, select

from nuhara.corpus.editor import Editor
from nuhara.corpus.events import Clock, EventLog, Kind, monotonic_ns
from nuhara.corpus.records import MAIN
from nuhara.corpus.store.rows import insert_new, upsert
from nuhara.corpus.store.tables.annotation import annotations, commits
from nuhara.corpus.store.tables.history import events
from nuhara.corpus.worksheet import Options
from nuhara.errors import NuharaError
from nuhara.messages import counted
from nuhara.morph.analyzer import Analyzer
from nuhara.study import scores
from nuhara.study.design import surveys
from nuhara.study.design.conditions import GOLD_LEVEL, Condition
from nuhara.study.design.surveys import Answers
from nuhara.study.participants.answers import answers_of
from nuhara.study.participants.erasure import erase
from nuhara.study.participants.roster import Participant, ParticipantStatus
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.session.steps import STOPPED, Screen, Step, next_step, steps_of
from nuhara.study.study import Study, Trial
from nuhara.study.tables import STUDY, finished_steps, survey_answers
from nuhara.study.timing.durations import (
    ANSWERED,
    ANSWERS_KEPT,
    PRACTICE_NOT_PASSED,
    REPEATED,
    STEP_SKIPPED,
    UNPROMPTED,
)
from nuhara.study.timing_table import AIDS

STEP_FINISHED = "step_finished"
ATTEMPTS_REQUIRED = 3
"""At the last practice sentence, before a participant may go on without passing."""
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+\.)\s.*?\$(\w+)")
_IN_THEIR_OWN_TIME = {*UNPROMPTED, Kind.SENTENCE_SHOWN, Kind.WINDOW_LEFT, Kind.WINDOW_ENTERED}

Watcher: TypeAlias = Callable[[str, int | None, str, Mapping[str, object]], None]
"""Is given an event's kind, word, field and detail."""


class ObservedLog(EventLog):
    watcher: Watcher | None = None
    input_at: int | None = None
    """When the key or click that is being handled was made. Its effects are logged as of then."""

    def log(
        self,
        kind: str,
        sentence_id: int | None = None,
        word_id: int | None = None,
        field: str = "",
        *,
        at: int | None = None,
        **detail: object,
    ) -> None:
        if at is None and kind not in _IN_THEIR_OWN_TIME:
            at = self.input_at
        super().log(kind, sentence_id, word_id, field, at=at, **detail)
        if self.watcher:
            self.watcher(kind, word_id, field, detail)


class ParticipantProgress:
    """Nothing is written until the participant has agreed."""

    def __init__(
        self,
        study: Study,
        person: Participant,
        clock: Clock = monotonic_ns,
        wall_clock: Clock = time.time_ns,
    ) -> None:
        if person.standing is ParticipantStatus.WITHDRAWN:
            raise NuharaError(
                f"{person.author} has withdrawn. To let them continue, mark them as counted."
            )
        self.study, self.person = study, person
        self.events = ObservedLog(person.author, clock, wall_clock)
        self.editor = Editor(study.store, person.author, self.events)
        self.steps = steps_of(study)
        self._read: set[str] = set()

    @property
    def step(self) -> Step:
        return next_step(self.study, self.person.author, self.steps, self._read)

    def text(self, name: str) -> str:
        """An item of a list is left out if it names a part that the study lacks."""
        design = self.study.design
        asked = {key: len(surveys.asked(each, {})) for key, each in design.surveys.items()}
        sizes = {**asked, "surveys": sum(map(bool, asked.values())), "practice": design.practice}
        lines = [
            line
            for line in design.texts[name].splitlines(keepends=True)
            if not (item := _LIST_ITEM.match(line)) or sizes.get(item[1]) != 0
        ]
        return Template("".join(lines)).safe_substitute(
            {key: counted(count, "question") for key, count in asked.items()},
            surveys=counted(sizes["surveys"], "survey"),
            practice=counted(design.practice, "sentence"),
            main=counted(design.main, "sentence"),
            mistakes=counted(design.words_with_mistakes, "word"),
            essentials=scores.essentials(self.study.scheme),
        )

    def condition(self, trial: Trial) -> Condition:
        return self.study.condition(self.person.seat, trial)

    def aids(self, trial: Trial) -> tuple[Analyzer | None, Options]:
        """What the lens is given for that sentence."""
        condition = self._teaching if trial.phase is Phase.TUTORIAL else self.condition(trial)
        return self.study.analyzer(condition, trial), self.study.options(condition)

    def advance(self, *, skipped: bool = False) -> None:
        """Finish the present step. A sentence is finished only by committing it."""
        step = self.step
        if step.screen is Screen.INTRODUCTION:
            self._read.add(step.key)
        elif step.screen is Screen.FEEDBACK and step.trial and self.must_repeat(step.trial):
            self._reopen(step.trial)
        elif step.screen not in (Screen.SENTENCE, Screen.END):
            if step.screen is Screen.SURVEY:
                questions = self.study.design.surveys[step.name]
                if faults := surveys.faults(questions, self.answers(step.name)):
                    raise NuharaError(f"The survey still needs: {', '.join(faults)}.")
            if step.screen is Screen.LESSON and step.trial:
                self.start_afresh(step.trial)
            self._finish([*self._read, step.key], STEP_SKIPPED if skipped else STEP_FINISHED)

    def decline(self) -> None:
        """Even the enrolment goes. A packet has only that, and stays as it came."""
        if self.study.store.kind == STUDY:
            erase(self.study, [self.person.author], took_part=False)

    def stop(self) -> None:
        """Do no further sentences."""
        self._finish([STOPPED], STEP_FINISHED)

    def answers(self, survey: str) -> Answers:
        return answers_of(self.study, self.person.author, survey)

    def save_answers(self, survey: str, answers: Answers) -> None:
        """Complete or not. Answers to follow-ups that are no longer asked are dropped."""
        asked = surveys.asked(self.study.design.surveys[survey], answers)
        kept = {q.id: answers[q.id] for q in asked if surveys.spelled(answers.get(q.id))}
        if kept != self.answers(survey):
            row = {"author": self.person.author, "survey": survey, "answers": json.dumps(kept)}
            self.events.log(ANSWERED, survey=survey)
            with self.editor.gesture("Answer") as gesture:
                upsert(gesture.db, survey_answers, [row])

    def verdicts(self, trial: Trial) -> list[scores.Verdict]:
        return self.study.verdicts(trial, self.study.annotations(self.person.author, trial))

    def is_check(self, trial: Trial) -> bool:
        return trial.phase is Phase.PRACTICE and trial.number == self.study.design.practice - 1

    def must_repeat(self, trial: Trial) -> bool:
        allowed = self.study.design.words_with_mistakes
        return self.is_check(trial) and not scores.passes(
            self.study.scheme, self.verdicts(trial), allowed
        )

    def attempts(self, trial: Trial) -> int:
        """At that sentence, the present one included."""
        query = select(func.count()).select_from(events)
        query = query.filter_by(author=self.person.author, kind=REPEATED, sentence_id=trial.head.id)
        with self.study.store.read() as db:
            return 1 + (db.scalar(query) or 0)

    def may_go_on_unpassed(self, trial: Trial) -> bool:
        return self.must_repeat(trial) and self.attempts(trial) >= ATTEMPTS_REQUIRED

    def go_on_unpassed(self) -> None:
        """Leave the last practice sentence's feedback, where that is allowed."""
        step = self.step
        if step.screen is Screen.FEEDBACK and step.trial and self.may_go_on_unpassed(step.trial):
            self._finish([step.key], PRACTICE_NOT_PASSED)

    def _reopen(self, trial: Trial) -> None:
        self.events.log(REPEATED, trial.head.id, None, "", at=None, **{ANSWERS_KEPT: True})
        with self.editor.gesture("Try again", permanent=True) as gesture:
            gesture.delete(commits, [(trial.head.id, self.person.author)])

    def start_afresh(self, trial: Trial) -> None:
        """Clear the training sentence."""
        author = self.person.author
        self.events.log(REPEATED, trial.head.id)
        with self.editor.gesture("Begin again", permanent=True) as gesture:
            gesture.delete(annotations, [(key, author, MAIN) for key in trial.word_ids])
            gesture.delete(commits, [(trial.head.id, author)])

    @cached_property
    def _teaching(self) -> Condition:
        """Every control that the participant can meet, over suggestions that teach no mistakes."""
        met = self.study.design.all_conditions
        return replace(
            max(met, key=lambda each: each.dictionary or 0),
            level=GOLD_LEVEL if self.study.trials(Phase.TUTORIAL)[0].gold else None,
            propagation=any(each.propagation for each in met),
            aids=tuple(aid for aid in AIDS if any(aid in each.aids for each in met)),
        )

    def _finish(self, keys: list[str], kind: str) -> None:
        self.events.log(kind, step=keys[-1])
        with self.editor.gesture("Finish step") as gesture:
            rows = [{"author": self.person.author, "step": key} for key in keys]
            insert_new(gesture.db, finished_steps, rows)
        self._read.clear()


def did_not_pass(study: Study) -> set[str]:
    """Those who went on to the main sentences without passing the last practice sentence."""
    with study.store.read() as db:
        return set(db.scalars(select(events.c.author).filter_by(kind=PRACTICE_NOT_PASSED)))
