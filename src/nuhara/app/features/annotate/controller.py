"""Turns the lens's commands and clicks into the worksheet's gestures."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu

from nuhara.app.features.annotate.navigation import go_to_doubt, go_to_neighbour, go_to_place
from nuhara.corpus.events import Kind
from nuhara.corpus.worksheet import Options, Worksheet
from nuhara.ui.annotate.choice_row import ChoiceRow
from nuhara.ui.annotate.keys import Command, key_name
from nuhara.ui.annotate.text_row import TextRow

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotatingView

_COMPLETIONS = 8
_WORD_STEPS = {Command.WORD_LEFT: -1, Command.WORD_RIGHT: 1}
_SIGNS = {
    Command.NEXT_FIELD: 1,
    Command.PREVIOUS_FIELD: -1,
    Command.FIELD_BELOW: 1,
    Command.FIELD_ABOVE: -1,
    Command.NEXT_SENTENCE: 1,
    Command.PREVIOUS_SENTENCE: -1,
}


class Controller(QObject):
    def __init__(self, view: "AnnotatingView") -> None:
        super().__init__(view)
        self._view, self.lens = view, view.lens
        form = self.lens.form
        self.lens.commanded.connect(self.perform)
        self.lens.ranked.chosen.connect(self.take_reading)
        self.lens.context.word_clicked.connect(self._click_word)
        self.lens.context.words_dragged.connect(self._select_span)
        self.lens.context.menu_requested.connect(self._show_menu)
        form.word.cut.connect(self._cut)
        form.word.stretched.connect(self._stretch)
        form.completed.connect(self._complete)
        for row in form.rows.values():
            row.entered.connect(self.enter_row)
            row.chosen.connect(self._choose)
            row.link_clicked.connect(self._take_link)
            if isinstance(row, ChoiceRow):
                row.more_clicked.connect(self._show_all)
            elif isinstance(row, TextRow):
                row.edited.connect(self.offer_completions)

    @property
    def options(self) -> Options:
        return self._view.options

    def log(self, kind: Kind, **detail: object) -> None:
        self._view.log_input(kind, **detail)

    def actions(self) -> list[tuple[str, str, Callable[[], object]]]:
        """The current word's menu: each item's text, keys and deed."""
        offered = self._view.hooks.actions
        return [(each.text, each.keys, partial(self._run, each.run)) for each in offered]

    def perform(self, command: Command) -> None:
        if command is Command.PAUSE:
            self._view.set_paused(not self._view.is_paused)
        elif command is Command.MENU:
            button = self.lens.buttons[Command.MENU]
            self._show_menu(button.mapToGlobal(QPoint(0, button.height())))
        elif command in (Command.FIELD_ABOVE, Command.FIELD_BELOW):
            if not self.lens.form.step_completion(_SIGNS[command]):
                self._do(lambda sheet: sheet.move_row(_SIGNS[command]))
        else:
            self._view.act(partial(self._perform, command))

    def take_reading(self, rank: int) -> None:
        if rank < self.lens.ranked.rows_on_screen:
            self.lens.form.take_pending()
            self._do(lambda sheet: sheet.take_reading(rank))

    def enter_row(self, row: str) -> None:
        if self._view.sheet and row != self._view.sheet.row:
            self._do(lambda sheet: sheet.focus(row=row))
        self._view.focus_form()

    def type_label(self, letter: str) -> None:
        """A letter typed on a span accepts its extent and begins its label."""
        self._do(lambda sheet: sheet.accept_row())
        if isinstance(row := self.lens.form.current, ChoiceRow):
            row.type_ahead(letter)

    def keep_typing(self, sheet: Worksheet, *, finished: bool = False) -> None:
        """What was typed is kept when the person turns to something else, a half word too."""
        if pending := self.lens.form.take_pending():
            sheet.choose(*pending, finished=finished or pending[0] not in sheet.form.texts)

    def _perform(self, command: Command, sheet: Worksheet) -> None:
        form, view = self.lens.form, self._view
        is_typing = form.current is not None and form.current.pending is not None
        if command is Command.ACCEPT_RUN and (is_typing or not self.options.interlinear):
            command = Command.NEXT_FIELD
        if command in (Command.NEXT_FIELD, Command.PREVIOUS_FIELD):
            pending = form.take_pending()
            sheet.accept_row(pending[1] if pending else None, _SIGNS[command])
            return
        if command is Command.RESET:
            form.take_pending()
        self.keep_typing(sheet, finished=command in (Command.ACCEPT_WORD, Command.COMMIT))
        match command:
            case Command.ACCEPT_RUN:
                self._accept_run(sheet)
            case Command.ACCEPT_WORD | Command.STEP:
                self._tell_if_incomplete(sheet)
                sheet.accept_word()
            case Command.COMMIT:
                if not sheet.commit():
                    view.tell("Accept every word before you commit the sentence.")
            case Command.WORD_LEFT | Command.WORD_RIGHT:
                step = _WORD_STEPS[command] * (-1 if sheet.form.scheme.right_to_left else 1)
                if not sheet.move_word(step):
                    go_to_neighbour(view, sheet, step, at_end=step < 0)
            case Command.NEXT_SENTENCE | Command.PREVIOUS_SENTENCE:
                go_to_neighbour(view, sheet, _SIGNS[command])
            case Command.NEXT_DOUBT:
                go_to_doubt(view, sheet)
            case Command.TAKE_LINK:
                sheet.take_link()
            case Command.MORE:
                sheet.show_all(not sheet.shows_all)
            case Command.RESET:
                sheet.reset()

    def _accept_run(self, sheet: Worksheet) -> None:
        on_screen = self.lens.context.visible_words()
        if sheet.index in on_screen or not on_screen:
            self._tell_if_incomplete(sheet)
            sheet.accept_run(on_screen)
        else:
            # The person has scrolled away, so this key only brings the word back.
            self.lens.context.set_current(sheet.index)

    def _tell_if_incomplete(self, sheet: Worksheet) -> None:
        if missing := sheet.form.missing(sheet.current.values):
            self._view.tell(f"Fill in the {missing.label.lower()} first.")

    def _do(self, gesture: Callable[[Worksheet], object]) -> None:
        def after_typing(sheet: Worksheet) -> None:
            self.keep_typing(sheet)
            gesture(sheet)

        self._view.act(after_typing)

    def _run(self, action: Callable[["AnnotatingView"], object]) -> None:
        if self._view.sheet and self._view.sheet.is_live:
            self._view.act(self.keep_typing)
            action(self._view)

    def _choose(self, row: str, value: str) -> None:
        def choose(sheet: Worksheet) -> None:
            sheet.focus(row=row)
            if sheet.row == row:
                sheet.accept_row(value)

        self.lens.form.rows[row].drop_pending()
        self._do(choose)

    def _complete(self, value: str) -> None:
        if self._view.sheet:
            self._choose(self._view.sheet.row, value)

    def _take_link(self, row: str) -> None:
        self._do(lambda sheet: sheet.take_link(row))

    def _show_all(self) -> None:
        self._do(lambda sheet: sheet.show_all(True))

    def _cut(self, start: int, end: int) -> None:
        self._do(lambda sheet: sheet.segment(start, end))

    def _stretch(self, step: int) -> None:
        self._do(lambda s: s.set_span(s.index, s.index + s.current.length - 1 + step))

    def _select_span(self, first: int, last: int) -> None:
        self._do(lambda sheet: sheet.set_span(first, last))

    def _click_word(self, passage: int, word: int) -> None:
        self._do(lambda sheet: go_to_place(self._view, sheet, passage, word))

    def offer_completions(self) -> None:
        sheet, row = self._view.sheet, self.lens.form.current
        if sheet is None or not isinstance(row, TextRow) or row.pending is None:
            return
        name, typed = row.name, sheet.form.tidy(row.name, row.pending)
        likely = (each.analysis[name] for each in sheet.readings)
        known = (complete(name, typed) for complete in self._view.hooks.completions)
        found = dict.fromkeys(each for each in chain(likely, *known) if each.startswith(typed))
        values = list(found)[:_COMPLETIONS] if typed else []
        options = []
        for value in values:
            entry = sheet.entry_of(sheet.current.values.replace({name: value}))
            gloss = entry.gloss[:18] if entry and name == sheet.form.headword else ""
            options.append((value, f"{value} {gloss}".strip()))
        self.lens.form.show_completions(options)
        if values:
            self.lens.scroller.ensureWidgetVisible(self.lens.form.completions, 0, 8)

    def _show_menu(self, where: QPoint) -> None:
        if not self.options.navigation and not self.actions():
            return
        menu = QMenu(self.lens)
        menu.aboutToHide.connect(menu.deleteLater)
        for text, command in (("Accept Word", Command.ACCEPT_WORD), ("Reset Word", Command.RESET)):
            menu.addAction(f"{text}\t{command.hint}", partial(self.perform, command))
        menu.addSeparator()
        for text, keys, run in self.actions():
            menu.addAction(f"{text}\t{key_name(keys)}" if keys else text, run)
        menu.popup(where)
