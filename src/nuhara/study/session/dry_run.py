"""A dry run: made-up participants go through a study at the real worksheet.

Their times and mistakes come from the constants here, and say nothing about real people.
"""

import random
import time
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nuhara.corpus.editor import Editor
from nuhara.corpus.events import HEARTBEAT_SECONDS, SECOND, Kind
from nuhara.corpus.records import Annotation, Changed
from nuhara.corpus.worksheet import LENGTH, Worksheet
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.scheme import SEGMENTATION
from nuhara.progress import Progress, silent
from nuhara.study import tables
from nuhara.study.design.surveys import Answer, Question, QuestionKind
from nuhara.study.participants.erasure import copy_work
from nuhara.study.participants.roster import Participant, enrol, free_pseudonym
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.session.steps import Screen
from nuhara.study.study import Study, Trial

MOST_PARTICIPANTS = 1000
# Median seconds, chosen so that an unaided Syriac word takes about a minute and a half.
_READING, _CHECKING, _FILLING, _CORRECTING, _FOLLOWING_LINK = 20.0, 3.0, 6.0, 8.0, 2.0
_SLIP = 0.04
_ANCHORING = 0.08
"""The chance that a wrong suggestion is let stand."""
_GOING_ON = 0.4


def simulate(path: Path, participants: int, seed: int = 0, progress: Progress = silent) -> None:
    if not 1 <= participants <= MOST_PARTICIPANTS:
        raise NuharaError(f"A dry run takes from 1 to {MOST_PARTICIPANTS:,} participants.")
    # On a copy, so that the study gains all of them or none.
    with Study.open(path) as study, TemporaryDirectory() as folder:
        if study.is_for_experts:
            raise NuharaError(
                f"{study.store.name} has no gold answers yet for simulated people to give. Try the "
                "dry run on the study that you make from its answers."
            )
        study.store.save_copy(Path(folder, path.name))
        with Study.open(Path(folder, path.name)) as copy:
            copy.store.name = study.store.name
            people = []
            for number in range(participants):
                progress("Simulating participants", number / participants)
                people.append(enrol(copy, free_pseudonym(copy, "simulated-"), simulated=True))
                SimulatedParticipant(copy, people[-1], seed).take_part()
            with copy.store.read() as source, study.store.write() as target:
                for person in people:
                    target.execute(tables.participants.insert(), asdict(person))
                    copy_work(source, target, person.author)


class _EditorOfSentences(Editor):
    """Saves only at a commit. A dry run has no work to lose, and is much quicker so."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.store, editor.author, editor.events)
        self._unsaved: dict[int, Annotation | None] = {}

    def annotate(self, label: str, made: Mapping[int, Annotation | None], **how: Any) -> Changed:
        self._unsaved.update(made)
        if how.get("commit") is None:
            return Changed()
        made, self._unsaved = self._unsaved, {}
        return super().annotate(label, made, **how)


class SimulatedParticipant:
    def __init__(self, study: Study, person: Participant, seed: int = 0) -> None:
        self._chance = random.Random(f"{seed} {person.author}")
        self._pace = self._chance.lognormvariate(0, 0.25)
        self._now, self._next_beat, began = 0, 0, time.time_ns()
        self._tried: set[int] = set()
        self._is_careful = False
        self.course = ParticipantProgress(
            study, person, lambda: self._now, lambda: began + self._now
        )
        self._editor = _EditorOfSentences(self.course.editor)

    def take_part(self) -> None:
        while self.course.step.screen is not Screen.END:
            self.take_step()

    def take_step(self) -> None:
        session, step = self.course, self.course.step
        if step.screen is Screen.SENTENCE and step.trial:
            self._annotate(step.trial)
        elif step.screen is Screen.OFFER and self._chance.random() > _GOING_ON:
            session.stop()
        else:
            if step.screen is Screen.SURVEY:
                questions = session.study.design.surveys[step.name]
                session.save_answers(step.name, {each.id: self._answer(each) for each in questions})
            session.advance()

    def _answer(self, question: Question) -> Answer:
        match question.kind:
            case QuestionKind.CHOICE:
                return self._chance.choice(question.options)
            case QuestionKind.CHOICES:
                return [self._chance.choice(question.options)]
            case QuestionKind.SCALE:
                return self._chance.randint(1, len(question.options))
            case QuestionKind.NUMBER:
                return min(question.least + self._chance.randint(0, 10), question.most)
        return "(simulated)"

    def _annotate(self, trial: Trial) -> None:
        # Whoever repeats a sentence has just seen its answers.
        self._is_careful = trial.head.id in self._tried
        self._tried.add(trial.head.id)
        analyzer, options = self.course.aids(trial)
        sheet = Worksheet(self._editor, trial.head, options)
        _solve(sheet, analyzer)
        sheet.shown()
        if len(sheet.drafts.open) < len(sheet.drafts):
            _reset_words(sheet, analyzer)
        for index, gold in enumerate(trial.gold):
            if index in sheet.drafts.open:
                sheet.focus(index)
                self._annotate_word(sheet, analyzer, gold)
        if not sheet.commit():
            raise NuharaError(
                f"The gold answers of {trial.label!r} cannot be entered in the lens. Check the "
                f"word {sheet.current.word.form}."
            )

    def _annotate_word(self, sheet: Worksheet, analyzer: Analyzer | None, gold: Analysis) -> None:
        index, pace = sheet.index, self._pace * self._chance.lognormvariate(0, 0.35)
        self._spend(sheet, _READING * pace)
        passed: set[str] = set()
        while row := self._next_row(sheet, gold, passed):
            passed.add(row)
            sheet.show_all(row not in sheet.form.rows(sheet.current.values))
            sheet.focus(row=row)
            self._spend(sheet, _CHECKING * pace)
            values, wanted = sheet.current.values, self._belief(sheet, gold, row)
            if values.meets(wanted):
                continue
            if sheet.current.links.get(row) == wanted:
                self._spend(sheet, _FOLLOWING_LINK * pace)
                sheet.log(Kind.CLICK, row)
                sheet.take_link(row)
            else:
                is_empty = not any(map(values.__getitem__, wanted))
                self._spend(sheet, (_FILLING if is_empty else _CORRECTING) * pace)
                sheet.log(Kind.KEY, row)
                _enter(sheet, row, wanted)
            if self._next_row(sheet, gold, passed):
                _solve(sheet, analyzer)
        sheet.focus(index)
        sheet.log(Kind.KEY, sheet.row)
        sheet.accept_word()
        if sheet.drafts.open:
            _solve(sheet, analyzer)

    def _next_row(self, sheet: Worksheet, gold: Analysis, passed: set[str]) -> str | None:
        wanted = {*sheet.form.rows(sheet.current.values), *sheet.form.rows(gold)} - passed
        return next((row for row in sheet.form.rows(gold, every=True) if row in wanted), None)

    def _belief(self, sheet: Worksheet, gold: Analysis, row: str) -> dict[str, str]:
        right, shown = (sheet.form.part(each, row) for each in (gold, sheet.current.values))
        if row == LENGTH:
            return {LENGTH: gold[LENGTH] or "1"}
        if self._is_careful:
            return right
        if any(shown.values()) and shown != right and self._chance.random() < _ANCHORING:
            return shown
        values = sheet.form.scheme[row].values if row in sheet.form.scheme else ()
        slips = values and self._chance.random() < _SLIP
        return {row: self._chance.choice(values)} if slips else right

    def _spend(self, sheet: Worksheet, median: float) -> None:
        end = self._now + round(median * self._chance.lognormvariate(0, 0.4) * SECOND)
        while self._next_beat < end:
            self._now, self._next_beat = (
                self._next_beat,
                self._next_beat + HEARTBEAT_SECONDS * SECOND,
            )
            sheet.log(Kind.HEARTBEAT)
        self._now = end


def _solve(sheet: Worksheet, analyzer: Analyzer | None) -> None:
    if analyzer:
        sheet.solve(analyzer)


def _reset_words(sheet: Worksheet, analyzer: Analyzer | None) -> None:
    for index in range(len(sheet.drafts)):
        sheet.focus(index)
        sheet.reset()
    sheet.ask_again()
    _solve(sheet, analyzer)


def _enter(sheet: Worksheet, row: str, wanted: dict[str, str]) -> None:
    if row == SEGMENTATION:
        sheet.segment(*sheet.form.stem_of(Analysis.of(wanted)))
    elif row == LENGTH:
        sheet.set_span(sheet.index, sheet.index + int(wanted[LENGTH]) - 1)
    else:
        sheet.choose(row, wanted[row])
