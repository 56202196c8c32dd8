"""Keeps the lens's widgets showing what a worksheet holds."""

from collections.abc import Collection, Mapping
from copy import copy
from itertools import chain

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer

from nuhara.app.features.annotate.context_sentences import ContextSentences
from nuhara.app.features.annotate.lookups import Lookups
from nuhara.app.features.annotate.reference_loader import ReferenceLoader
from nuhara.corpus.citation import capitalised
from nuhara.corpus.worksheet import MEANING, Propagation, Worksheet
from nuhara.corpus.worksheet.doubt_reasons import expansion_of, reason_for_doubt
from nuhara.corpus.worksheet.nearby_sentences import NearbySentences
from nuhara.messages import counted
from nuhara.ui.annotate.key_bindings import Command
from nuhara.ui.annotate.lens import Lens
from nuhara.ui.annotate.text_row import TextRow
from nuhara.ui.annotate.view_model import ranked_choices, row_states

_COMPLETIONS = 8
_REST_MILLISECONDS = 30
_MARK_MILLISECONDS = 1200
_SUGGESTION_MILLISECONDS = 1500


class Presenter(QObject):
    def __init__(self, lens: Lens, lookups: Lookups, parent: QObject) -> None:
        super().__init__(parent)
        self.lens, self._lookups = lens, lookups
        self.sheet: Worksheet | None = None
        self.context: ContextSentences | None = None
        self._title = ""
        self.message = ""
        """Shown in the status line in place of the progress."""
        self.fixed_context: tuple[str, str] | None = None
        """The text to show before and after, in place of the store's neighbours."""
        self.suggestion_timeout = QTimer(self, singleShot=True, interval=_SUGGESTION_MILLISECONDS)
        """How long a sentence with no suggestions waits for them before it is shown."""
        self.suggestion_timeout.timeout.connect(self.stop_waiting)
        self._waiting_sheet: Worksheet | None = None
        self._nearby: NearbySentences | None = None
        self._updated: Mapping[int, Collection[str]] = {}
        self._cursor: tuple[int, int] | None = None
        self._mark_timer = QTimer(self, singleShot=True, interval=_MARK_MILLISECONDS)
        self._mark_timer.timeout.connect(self._clear_marks)
        self._ahead: list[int] = []
        self._idle = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._idle.timeout.connect(self._prepare_ahead)
        self.reference = ReferenceLoader(lens.reference, self)
        lens.context.view_moved.connect(self._draw_run)
        for row in lens.form.rows.values():
            if isinstance(row, TextRow):
                row.edited.connect(self.show_completions)

    def begin(self, sheet: Worksheet, title: str, *, has_analyzer: bool) -> None:
        """A sentence with no suggestions waits a little for them before it is shown."""
        self._waiting_sheet, self._title, self.message = sheet, title, ""
        is_blank = sheet.current.suggestion is None and not sheet.current.decided
        if is_blank and has_analyzer and sheet.awaits_answer:
            self.suggestion_timeout.start()
        else:
            self.stop_waiting()

    def stop_waiting(self) -> None:
        self.suggestion_timeout.stop()
        sheet, self._waiting_sheet = self._waiting_sheet, None
        if sheet is None:
            return
        self._nearby = NearbySentences(sheet, self._nearby)
        context = self.fixed_context or sheet.given_context
        around = ContextSentences(sheet, self._lookups, context, self._nearby)
        self.sheet, self.context = sheet, around
        self._updated, self._cursor = {}, None
        self.lens.form.take_pending()
        self.lens.context.show_passages(around.passages, around.current, sheet.index)
        self._draw_state(sheet)
        if self.lens.isVisible() and not self.lens.is_focus_in_side_panel():
            self.lens.focus_form()

    def forget_text(self) -> None:
        self._nearby = None

    def forget_translations(self) -> None:
        if self._nearby:
            self._nearby.reload_translations()

    def forget_words(self, word_ids: Collection[int]) -> None:
        if self._waiting_sheet:
            # The sentence on screen has been left, and is told of no change.
            self.forget_text()
        if self.context:
            self.context.forget(word_ids)
        self.lens.context.refresh()

    def show_answer(self, updated: Mapping[int, Collection[str]]) -> None:
        if self._waiting_sheet or self.sheet is None:
            self.stop_waiting()
            return
        # Where updates are a study's condition, marks would give it away.
        is_marked = self.sheet.options.propagation is Propagation.IN_PLACE
        if updated and self.sheet.is_shown and is_marked:
            self._updated = {**self._updated, **updated}
            self._mark_timer.start()
        self.draw()
        self._paint_now()

    def show_result(self) -> None:
        """Of a command."""
        self.draw()
        if self.lens.isVisible():
            self.lens.focus_form()
        self._paint_now()

    def show_message(self, message: str) -> None:
        self.message = message
        self.lens.status.setText(message)

    def show_completions(self) -> None:
        sheet, row = self._waiting_sheet or self.sheet, self.lens.form.current
        if sheet is None or not isinstance(row, TextRow) or row.pending is None:
            return
        if row.name == MEANING:
            part = row.pending.strip().casefold()
            self.lens.form.show_completions(
                [o for o in row.state.options if part in o[0].casefold()]
            )
            return
        name, typed = row.name, sheet.form.tidy(row.name, row.pending)
        likely = (each.analysis[name] for each in sheet.readings)
        known = (complete(name, typed) for complete in self._lookups.completions)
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

    def draw(self) -> None:
        if self.sheet and self.context:
            self.context.follow_analyses()
            self.lens.context.refresh(self.context.current)
            self._draw_state(self.sheet)
            if not self.sheet.is_shown:
                # It takes no gesture until it has been painted.
                self.lens.context.viewport().update()

    def draw_vowels(self) -> None:
        self.lens.context.refresh()
        self.draw()

    def _paint_now(self) -> None:
        """So that the next key in the queue cannot accept what is not yet on screen."""
        QCoreApplication.sendPostedEvents(self.lens.window(), QEvent.Type.UpdateRequest)

    def _draw_state(self, sheet: Worksheet) -> None:
        lens = self.lens
        is_sentence = sheet.form.scheme.target == "sentence"
        cursor = sheet.index, 0 if is_sentence else sheet.current.length
        if cursor != self._cursor:
            self._cursor = cursor
            lens.context.set_current(*cursor, look_ahead=sheet.options.interlinear)
        lens.context.mark_updated(set(self._updated))
        lens.form.show_rows(row_states(sheet, self._updated.get(sheet.index, ())))
        if lens.form.current:
            lens.scroller.ensureVisible(0, lens.form.current.geometry().center().y(), 0, 70)
        reason = reason_for_doubt(sheet.current) if sheet.is_doubtful(sheet.index) else ""
        lens.doubt.show_word(expansion_of(sheet.current), reason)
        lens.ranked.show_choices(ranked_choices(sheet), sheet.current.word.id)
        self.reference.follow(sheet)
        lens.buttons[Command.COMMIT].setEnabled(sheet.can_commit)
        lens.buttons[Command.RESET].setEnabled(not sheet.is_locked)
        lens.buttons[Command.ACCEPT_WORD].setEnabled(not sheet.is_locked)
        lens.buttons[Command.MORE].setText("Fewer tags" if sheet.shows_all else "More tags")
        lens.status.setText(self.message or self._progress(sheet))
        self._draw_run()

    def _draw_run(self) -> None:
        if (sheet := self.sheet) is None or not sheet.options.interlinear:
            return
        run = sheet.run(self.lens.context.visible_words())
        ahead = {sheet.index + 1, max(run, default=sheet.index) + 1}
        self._ahead = [index for index in ahead if index < len(sheet.drafts)]
        self._idle.start()
        self.lens.context.mark_run(() if sheet.form.scheme.target == "sentence" else run)
        if sheet.can_commit and not sheet.drafts.unaccepted:
            text = "Next sentence" if sheet.drafts.committed else "Commit sentence"
        elif len(run) > 1:
            text = f"Accept {len(run)} words"
        else:
            text = "Accept" if run else "Continue"
        self.lens.buttons[Command.ACCEPT_RUN].setText(f"{text}  ⏎")

    def _prepare_ahead(self) -> None:
        """Between keys, point and look up the readings of a word that a key may go to next."""
        if self._ahead and self.sheet and self.sheet.is_live and not self.sheet.awaits_answer:
            there = copy(self.sheet)
            there.index = self._ahead.pop()
            self.lens.ranked.prepare(ranked_choices(there))
            self._idle.start()

    def _progress(self, sheet: Worksheet) -> str:
        total, left = len(sheet.drafts), len(sheet.drafts.open)
        if not left:
            state = "Committed" if sheet.drafts.committed else "Ready to commit"
        elif sheet.form.scheme.target == "sentence":
            state = "Not labelled yet"
        elif left == total:
            state = f"{counted(total, 'word')} to check"
        else:
            state = f"{total - left:,} of {total:,} words accepted"
        place: tuple[str, ...] = ()
        if sheet.options.navigation and (around := self.context):
            number = f"Sentence {around.current + 1:,} of {len(around.passages):,}"
            cited = capitalised(around.shape.place(sheet.index))
            is_numbered = around.nearby and not (cited and around.shape.is_verse)
            place = (cited, number if is_numbered else "")
        parts = (*place, state, self._title if place else "")
        # Isolates keep a Syriac title from turning the line around.
        return "  ·  ".join(f"\u2068{part}\u2069" for part in parts if part)

    def _clear_marks(self) -> None:
        self._updated = {}
        if self.sheet:
            self._draw_state(self.sheet)
