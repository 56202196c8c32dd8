"""Turns each command that a widget reports into calls of the worksheet, and then one redraw."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QMenu
from shiboken6 import isValid

from nuhara.app.features.annotate.activity_log import ActivityLog
from nuhara.app.features.annotate.current_sentence import CurrentSentence
from nuhara.app.features.annotate.presenter import Presenter
from nuhara.corpus.events import Kind
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.worksheet import Options, Worksheet, navigation
from nuhara.ui.annotate.choice_row import ChoiceRow
from nuhara.ui.annotate.key_bindings import CORRECT_VOWELS, Command, key_name

P = ParamSpec("P")

_WORD_STEPS = {Command.WORD_LEFT: -1, Command.WORD_RIGHT: 1}
_STEPS = {
    Command.NEXT_FIELD: 1,
    Command.PREVIOUS_FIELD: -1,
    Command.FIELD_BELOW: 1,
    Command.FIELD_ABOVE: -1,
    Command.NEXT_SENTENCE: 1,
    Command.PREVIOUS_SENTENCE: -1,
}


class MenuItem(NamedTuple):
    text: str
    keys: str
    run: Callable[[], object]


class Controller(QObject):
    committed = Signal(object)
    acted = Signal()

    def __init__(
        self, current: CurrentSentence, presenter: Presenter, activity: ActivityLog
    ) -> None:
        super().__init__(current.parent())
        self._current, self._presenter, self._activity = current, presenter, activity
        self.lens = presenter.lens
        self.word_menu: list[MenuItem] = []
        form = self.lens.form
        self.lens.commanded.connect(self.perform)
        self.lens.ranked.chosen.connect(self.take_reading)
        self.lens.context.word_clicked.connect(self._click_word)
        self.lens.context.words_dragged.connect(self._select_span)
        self.lens.context.menu_requested.connect(self._show_menu)
        form.word.cut.connect(self._segment)
        form.word.stretched.connect(self._stretch_span)
        self.lens.vowels_button.clicked.connect(self._correct_vowels)
        form.completed.connect(self._take_completion)
        for row in form.rows.values():
            row.entered.connect(self.enter_row)
            row.chosen.connect(self._choose)
            row.link_clicked.connect(self._take_link)
            if isinstance(row, ChoiceRow):
                row.more_clicked.connect(self._show_all)

    @property
    def options(self) -> Options:
        return self._current.options

    def add_word_action(self, text: str, keys: str, run: Callable[[], object]) -> None:
        self.word_menu.append(MenuItem(text, keys, partial(self.run_word_action, run)))

    def log_input(self, kind: Kind, **detail: object) -> None:
        self._activity.note_input()
        if (sheet := self._current.sheet) and sheet.is_shown:
            sheet.log(kind, sheet.row, None, **detail)

    def perform(self, command: Command) -> None:
        if command is Command.PAUSE:
            self.set_paused(not self._current.is_paused)
        elif command is Command.UNFOLD:
            self.lens.ranked.toggle_fold()
        elif command is Command.MENU:
            button = self.lens.buttons[Command.MENU]
            self._show_menu(button.mapToGlobal(QPoint(0, button.height())))
        elif command in (Command.FIELD_ABOVE, Command.FIELD_BELOW):
            if not self.lens.form.step_completion(_STEPS[command]):
                self._call(Worksheet.move_row, _STEPS[command])
        elif sheet := self._current.live_sheet:
            with self._command(sheet):
                self._dispatch(sheet, command)

    def set_paused(self, paused: bool) -> None:
        if paused:
            self._save_typing()
        self._current.set_paused(paused)

    def go_to_word(self, word_id: int) -> bool:
        sheet = self._current.live_sheet
        if sheet and not self._current.is_stale and word_id in sheet.drafts.index_of:
            self._call(Worksheet.focus, sheet.drafts.index_of[word_id])
            return True
        return self._current.open_at_word(word_id)

    def take_reading(self, rank: int) -> None:
        if rank < len(self.lens.ranked.choices):
            self.lens.form.take_pending()
            self._call(Worksheet.take_reading, rank)

    def enter_row(self, row: str) -> None:
        if self._current.sheet and row != self._current.sheet.row:
            self._call(Worksheet.focus, row=row)
        self.lens.focus_form()

    def type_label(self, letter: str) -> None:
        """A letter typed on a span accepts its extent and begins its label."""
        self._call(Worksheet.accept_row)
        if isinstance(row := self.lens.form.current, ChoiceRow):
            row.type_ahead(letter)

    @contextmanager
    def _command(self, sheet: Worksheet) -> Iterator[None]:
        """Surrounds every command: it goes on after a commit, and has the result drawn."""
        self._activity.note_input()
        self._presenter.message, commits = "", sheet.commits
        try:
            yield
            if sheet.commits > commits:
                self.committed.emit(sheet.head)
                if self._current.sheet is sheet:
                    self._current.open_neighbour(sheet, 1)
        except ServerUnavailableError as error:
            self._presenter.show_message(str(error))
        finally:
            # A slot may have destroyed the view.
            if self._current.sheet is sheet and isValid(self):
                self._presenter.show_result()
                self._current.follow_cursor()
        if isValid(self):
            self.acted.emit()

    def _call(
        self, method: Callable[Concatenate[Worksheet, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """A command that saves what was typed and then makes one call."""
        if sheet := self._current.live_sheet:
            with self._command(sheet):
                self._current.save_typing()
                method(sheet, *args, **kwargs)

    def _save_typing(self) -> None:
        if sheet := self._current.live_sheet:
            with self._command(sheet):
                self._current.save_typing()

    def _dispatch(self, sheet: Worksheet, command: Command) -> None:
        form = self.lens.form
        is_typing = form.current is not None and form.current.pending is not None
        if command is Command.ACCEPT_RUN and (is_typing or not self.options.interlinear):
            command = Command.NEXT_FIELD
        if command in (Command.NEXT_FIELD, Command.PREVIOUS_FIELD):
            pending = form.take_pending()
            sheet.accept_row(pending[1] if pending else None, _STEPS[command])
            return
        if command is Command.RESET:
            form.take_pending()
        self._current.save_typing(finished=command in (Command.ACCEPT_WORD, Command.COMMIT))
        match command:
            case Command.ACCEPT_RUN:
                self._accept_run(sheet)
            case Command.ACCEPT_WORD | Command.STEP:
                self._warn_if_incomplete(sheet)
                sheet.accept_word()
            case Command.COMMIT:
                if not sheet.commit():
                    message = "Accept every word before you commit the sentence."
                    self._presenter.show_message(message)
            case Command.WORD_LEFT | Command.WORD_RIGHT:
                step = _WORD_STEPS[command] * (-1 if sheet.form.scheme.right_to_left else 1)
                if not sheet.move_word(step):
                    self._current.open_neighbour(sheet, step, at_end=step < 0)
            case Command.NEXT_SENTENCE | Command.PREVIOUS_SENTENCE:
                self._current.open_neighbour(sheet, _STEPS[command])
            case Command.NEXT_DOUBT:
                self._go_to_doubt(sheet)
            case Command.TAKE_LINK:
                sheet.take_link()
            case Command.MORE:
                sheet.show_all(not sheet.shows_all)
            case Command.RESET:
                sheet.reset()

    def _accept_run(self, sheet: Worksheet) -> None:
        on_screen = self.lens.context.visible_words()
        if sheet.index in on_screen or not on_screen:
            self._warn_if_incomplete(sheet)
            sheet.accept_run(on_screen)
        else:
            # The user has scrolled away, so this key only brings the word back.
            self.lens.context.set_current(sheet.index)

    def _warn_if_incomplete(self, sheet: Worksheet) -> None:
        if missing := sheet.form.missing(sheet.current.values):
            self._presenter.show_message(f"Fill in the {missing.label.lower()} first.")

    def _go_to_doubt(self, sheet: Worksheet) -> None:
        if not sheet.options.confidence or sheet.go_to_doubt(wrap=False):
            return
        later = navigation.next_doubt(sheet) if sheet.options.navigation else None
        if not (self._current.open_at_word(later) if later else sheet.go_to_doubt()):
            self._presenter.show_message("There are no more doubtful words after this one.")

    def _go_to_clicked(self, sheet: Worksheet, passage: int, word: int) -> None:
        if (context := self._presenter.context) is None:
            return
        if passage == context.current:
            sheet.focus(word)
        elif sheet.options.navigation and (word_id := context.word_at(passage, word)):
            self._current.open_at_word(word_id)

    def run_word_action(self, run: Callable[[], object]) -> None:
        if self._current.live_sheet:
            self._save_typing()
            run()

    def _correct_vowels(self) -> None:
        for each in self.word_menu:
            if each.keys == CORRECT_VOWELS:
                each.run()

    def _choose(self, row: str, value: str) -> None:
        self.lens.form.rows[row].drop_pending()
        self._call(Worksheet.accept_value, row, value)

    def _take_completion(self, value: str) -> None:
        if self._current.sheet:
            self._choose(self._current.sheet.row, value)

    def _take_link(self, row: str) -> None:
        self._call(Worksheet.take_link, row)

    def _show_all(self) -> None:
        self._call(Worksheet.show_all, True)

    def _segment(self, start: int, end: int) -> None:
        self._call(Worksheet.segment, start, end)

    def _stretch_span(self, step: int) -> None:
        self._call(Worksheet.stretch_span, step)

    def _select_span(self, first: int, last: int) -> None:
        self._call(Worksheet.set_span, first, last)

    def _click_word(self, passage: int, word: int) -> None:
        self._call(self._go_to_clicked, passage, word)

    def _show_menu(self, where: QPoint) -> None:
        if not self.options.navigation and not self.word_menu:
            return
        menu = QMenu(self.lens)
        menu.aboutToHide.connect(menu.deleteLater)
        for text, command in (("Accept Word", Command.ACCEPT_WORD), ("Reset Word", Command.RESET)):
            menu.addAction(f"{text}\t{command.hint}", partial(self.perform, command))
        menu.addSeparator()
        for text, keys, run in self.word_menu:
            menu.addAction(f"{text}\t{key_name(keys)}" if keys else text, run)
        menu.popup(where)
