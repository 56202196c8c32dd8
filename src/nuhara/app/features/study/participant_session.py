"""One participant at the screen: each step of the study, until they leave."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from nuhara.app.features.annotate.lookups import Lookups
from nuhara.app.features.annotate.view import AnnotateView
from nuhara.errors import NuharaError
from nuhara.messages import counted
from nuhara.study.design.design import TEXTS
from nuhara.study.design.surveys import ENTRANCE
from nuhara.study.participants.passphrase import is_passphrase
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.scores import essentials
from nuhara.study.session.lessons import Checklist
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.session.steps import Screen, Step
from nuhara.study.study import PACKET, Trial
from nuhara.ui.study.lesson_panel import reference_panel
from nuhara.ui.study.participant_window import ParticipantWindow
from nuhara.ui.study.practice_feedback import feedback_table
from nuhara.ui.study.proctor_dialogs import ask_passphrase
from nuhara.ui.study.survey_form import SurveyForm
from nuhara.ui.study.text_pages import ColumnPage, text_page
from nuhara.ui.widgets.dialogs import Dialog, question

ANALYZER_FAILED = "analyzer_failed"
_ANALYZER_TIMEOUT_MILLISECONDS = 120_000
"""A sentence must never appear without the suggestions that its condition promises."""
_FEEDBACK_WIDTH = 1080
_READY = "You will continue where you stopped. The clock starts when the sentence appears."
_MAY_GO_ON = " You may also go on now. The proctor will see that you did."
_WITH_REFERENCE = (Screen.LESSON, Screen.SENTENCE, Screen.FEEDBACK)


class ParticipantSession(QObject):
    ended = Signal()
    """Before the window closes, so that the program has another by then."""

    def __init__(self, course: ParticipantProgress, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.course, study = course, course.study
        self._is_remote = study.store.kind == PACKET
        self._checklist: Checklist | None = None
        study.load_models()
        self.view = AnnotateView(course.editor, lookups=Lookups(entries=study.entries))
        self.view.presenter.suggestion_timeout.setInterval(_ANALYZER_TIMEOUT_MILLISECONDS)
        self.view.committed.connect(self._committed)
        self.view.analyzer_failed.connect(self._halt)
        reference = reference_panel(study.scheme, {name: course.text(name) for name in TEXTS})
        self.stage = ParticipantWindow(study.design.title, self.view, reference)
        self.stage.leaving.connect(self._ask_to_leave)
        self.stage.lesson.finished.connect(self._advance)
        self.view.pause_changed.connect(lambda paused: self.stage.offer_reference(not paused))
        course.events.watcher = self._watch
        self._show_step(is_ready=False)

    def end(self) -> None:
        self.view.finish()
        self.ended.emit()
        self.stage.release()
        self.stage.deleteLater()
        self.deleteLater()

    def _show_step(self, *, is_ready: bool = True) -> None:
        self.step = step = self.course.step
        self._checklist = Checklist(step.lesson, self.course.study.scheme) if step.lesson else None
        self._show_place(step)
        self.stage.lesson.setVisible(self._checklist is not None)
        if self._checklist:
            self.stage.lesson.show_lesson(self._checklist)
        if step.screen is Screen.SENTENCE and not is_ready:
            # Whoever opened this screen may not be the participant, who alone starts a clock.
            ready = ("I am ready", lambda: self._show_step())
            self.stage.show_page(text_page("Welcome back", _READY, ready))
        elif step.trial and step.screen in (Screen.LESSON, Screen.SENTENCE):
            self._open(step.trial)
        else:
            self.stage.show_page(self._page(step))
        self.stage.consult.setVisible(step.screen in _WITH_REFERENCE)
        self.stage.offer_reference(step.screen in _WITH_REFERENCE)

    def _show_place(self, step: Step) -> None:
        if step.lesson:
            lessons = [each for each in self.course.steps if each.lesson]
            noun, done, total = "Step", lessons.index(step), len(lessons)
        elif step.trial:
            total = len(self.course.study.trials(step.trial.phase))
            noun, done = "Sentence", step.trial.number
        else:
            self.stage.show_place(step.stage)
            return
        self.stage.show_place(step.stage, f"{noun} {done + 1} of {total}", done, total)

    def _open(self, trial: Trial) -> None:
        if trial.phase is Phase.TUTORIAL:
            self.view.finish()
            self.course.start_afresh(trial)
        if self.stage.page is not None:
            self._empty_lens()
        self.view.configure(*self.course.aids(trial))
        wrong = self._words_to_correct(trial)
        first = trial.word_ids[wrong[0]] if wrong else None
        self.view.open(trial.head, first, context=(trial.before, trial.after))
        if wrong:
            numbers = ", ".join(str(at + 1) for at in wrong)
            self.view.tell(f"Your answers are kept. Words to correct: {numbers}.")
        self.stage.show_page(None)
        self.view.focus_form()

    def _words_to_correct(self, trial: Trial) -> list[int]:
        """In another attempt at the last practice sentence."""
        if not self.course.is_check(trial) or self.course.attempts(trial) == 1:
            return []
        return [at for at, verdict in enumerate(self.course.verdicts(trial)) if verdict.mistakes]

    def _empty_lens(self) -> None:
        """It would show its last sentence again until the next one's suggestions arrive."""
        lens = self.view.lens
        lens.context.show_passages([], 0)
        lens.form.show_rows({})
        lens.ranked.show_choices([])
        lens.status.clear()

    def _page(self, step: Step) -> ColumnPage:
        go_on = ("Continue", self._advance)
        if step.screen is Screen.SURVEY:
            return self._survey_page(step.name)
        if step.screen is Screen.FEEDBACK and step.trial:
            return self._feedback_page(step.trial)
        heading, text = TEXTS[step.name], self.course.text(step.name)
        match step.screen:
            case Screen.AGREEMENT:
                choices = ("I decline", self._confirm_declining), ("I agree", self._advance)
                return text_page(heading, text, *choices)
            case Screen.OFFER:
                choices = ("Finish", self._stop), ("Annotate another", self._advance)
                return text_page(heading, text, *choices)
            case Screen.END:
                return self._last_page(heading, text)
        return text_page(heading, text, go_on)

    def _last_page(self, heading: str, text: str, *, has_work: bool = True) -> ColumnPage:
        page = text_page(heading, text, ("Leave…", self._ask_to_leave))
        if failure := self._save_file():
            page.tell(failure)
        elif not self._is_remote:
            page.tell("Please tell the proctor that you have finished.")
        elif has_work:
            page.tell(f"Please press Leave, then send this file back: {self._file}")
        else:
            page.tell("Nothing has been sent. Please tell whoever invited you.")
        return page

    def _survey_page(self, name: str) -> ColumnPage:
        form = SurveyForm(self.course.study.design.surveys[name], self.course.answers(name))
        form.changed.connect(lambda: self.course.save_answers(name, form.answers))

        def submit() -> None:
            if form.check():
                self.course.save_answers(name, form.answers)
                self._advance()

        heading = "About you" if name == ENTRANCE else "How it went"
        page = ColumnPage(heading, form, [("Continue", submit)])
        page.setFocusProxy(form)
        return page

    def _feedback_page(self, trial: Trial) -> ColumnPage:
        verdicts, must_repeat = self.course.verdicts(trial), self.course.must_repeat(trial)
        table = feedback_table(self.course.study.scheme, trial.forms, verdicts)
        right = sum(not each.mistakes for each in verdicts)
        choice = "Try again" if must_repeat else "Continue"
        heading = f"{right} of {len(verdicts)} wholly right"
        choices: list[tuple[str, Callable[[], object]]] = [(choice, self._advance)]
        if may_go_on := self.course.may_go_on_unpassed(trial):
            choices.insert(0, ("Go on without passing", self._go_on_unpassed))
        page = ColumnPage(heading, table, choices, _FEEDBACK_WIDTH)
        page.setFocusProxy(page.buttons[choice])
        if must_repeat:
            allowed = self.course.study.design.words_with_mistakes
            page.tell(
                f"To pass, every {essentials(self.course.study.scheme)} must be right, with other "
                f"mistakes in at most {counted(allowed, 'word')}. Your answers are kept, so "
                "correct only those marked ✗." + _MAY_GO_ON * may_go_on
            )
        elif self.course.is_check(trial):
            page.tell("That is good enough: you have finished the practice.")
        return page

    def _advance(self, skipped: bool = False) -> None:
        self.view.finish()
        self.course.advance(skipped=skipped)
        self._show_step()

    def _go_on_unpassed(self) -> None:
        self.course.go_on_unpassed()
        self._show_step()

    def _stop(self) -> None:
        self.course.stop()
        self._show_step()

    def _committed(self) -> None:
        if self._checklist is None:
            self._show_step()
        elif self.step.trial and not self._checklist.is_complete:
            # The lesson's tasks are still to be tried, which a committed sentence would not allow.
            self._open(self.step.trial)

    def _watch(self, kind: str, word: int | None, field: str, detail: Mapping[str, object]) -> None:
        if self._checklist:
            before = len(self._checklist.done)
            self._checklist.notice(kind, word, field, detail)
            if len(self._checklist.done) > before:
                self.stage.lesson.show_progress(self._checklist)

    def _halt(self, error: Exception) -> None:
        """Going on without the analyzer would record the sentence under the wrong condition."""
        self.course.events.log(
            ANALYZER_FAILED, self.step.trial.head.id if self.step.trial else None
        )
        self.view.finish()
        words = "Your work is saved, and the clock has stopped. Please tell the proctor."
        page = text_page("The suggestions failed", words, ("Try again", self._show_step))
        page.tell(str(error))
        self.stage.show_page(page)

    def _confirm_declining(self) -> None:
        self._ask("Decline to take part?", "Nothing about you is stored.", "Decline", self._decline)

    def _decline(self) -> None:
        self.course.decline()
        words = "Thank you for considering it."
        self.stage.show_page(self._last_page("Nothing was stored", words, has_work=False))

    def _ask_to_leave(self) -> None:
        if any(each.isVisible() for each in self.stage.findChildren(Dialog)):
            return
        if self.stage.page is None:
            self.view.set_paused(True)
        if not self._is_remote:
            words = "The work is saved. Only the proctor can leave this screen."
            ask_passphrase(self.stage, words, partial(is_passphrase, self.course.study), self.end)
        elif self.step.screen in (Screen.INTRODUCTION, Screen.AGREEMENT, Screen.END):
            self.end()
        else:
            words = self._save_file() or f"Your work is saved. To go on, open {self._file} again."
            self._ask("Leave for now?", words, "Leave", self.end)

    def _ask(self, heading: str, words: str, yes: str, then: Callable[[], object]) -> None:
        dialog = question(self.stage, heading, words, yes)
        dialog.accepted.connect(then)
        dialog.open()

    def _save_file(self) -> str:
        """Before saying that the file can be sent. Returns why it could not be written."""
        try:
            self.course.editor.flush()
            self.course.study.store.save()
        except NuharaError as error:
            return str(error)
        return ""

    @property
    def _file(self) -> str:
        return self.course.study.store.location
