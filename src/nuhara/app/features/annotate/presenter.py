"""Keeps the lens's widgets showing what a worksheet holds."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal

from nuhara.app.features.annotate.context_sentences import Surroundings
from nuhara.app.features.annotate.hooks import Hooks
from nuhara.corpus.worksheet import Propagation, Worksheet
from nuhara.corpus.worksheet.nearby_sentences import Nearby
from nuhara.ui.annotate.keys import Command
from nuhara.ui.annotate.lens import Lens
from nuhara.ui.annotate.view_model import ranked_choices, row_states

_MARK_MILLISECONDS = 1200
_PATIENCE_MILLISECONDS = 1500


class Drawing(QObject):
    begun = Signal()
    """Another worksheet has taken the screen."""

    def __init__(self, lens: Lens, hooks: Hooks, parent: QObject) -> None:
        super().__init__(parent)
        self._lens, self._hooks = lens, hooks
        self.sheet: Worksheet | None = None
        self.surroundings: Surroundings | None = None
        self.title = self.notice = ""
        self.context: tuple[str, str] | None = None
        self.patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self.patience.timeout.connect(self.stop_waiting)
        self._coming: Worksheet | None = None
        self._nearby: Nearby | None = None
        self._updated: Mapping[int, Collection[str]] = {}
        self._cursor: tuple[int, int] | None = None
        self._unmark = QTimer(self, singleShot=True, interval=_MARK_MILLISECONDS)
        self._unmark.timeout.connect(self._clear_marks)
        lens.context.view_moved.connect(self._draw_run)

    def begin(self, sheet: Worksheet, *, has_analyzer: bool) -> None:
        """A sentence with no suggestions waits a little for them before it is shown."""
        self._coming, self.notice = sheet, ""
        is_blank = sheet.current.suggestion is None and not sheet.current.decided
        if is_blank and has_analyzer and sheet.awaits_answer:
            self.patience.start()
        else:
            self.stop_waiting()

    def stop_waiting(self) -> None:
        self.patience.stop()
        sheet, self._coming = self._coming, None
        if sheet is None:
            return
        self._nearby = Nearby(sheet, self._nearby)
        around = Surroundings(sheet, self._hooks, self.context, self._nearby)
        self.sheet, self.surroundings = sheet, around
        self._updated, self._cursor = {}, None
        self._lens.form.take_pending()
        self._lens.context.show_passages(around.passages, around.in_hand, sheet.index)
        self._draw_state(sheet)
        self.begun.emit()

    def forget_text(self) -> None:
        self._nearby = None

    def forget_words(self, word_ids: Collection[int]) -> None:
        if self._coming:
            # The sentence on screen has been put down, and hears of no change.
            self.forget_text()
        if self.surroundings:
            self.surroundings.forget(word_ids)
        self._lens.context.refresh()

    def show_answer(self, updated: Mapping[int, Collection[str]]) -> None:
        if self._coming or self.sheet is None:
            self.stop_waiting()
            return
        # Where updates are a study's condition, marks would give it away.
        is_marked = self.sheet.options.propagation is Propagation.IN_PLACE
        if updated and self.sheet.is_shown and is_marked:
            self._updated = {**self._updated, **updated}
            self._unmark.start()
        self.draw()
        self.paint_now()

    def draw(self) -> None:
        if self.sheet and self.surroundings:
            self._lens.context.refresh(self.surroundings.in_hand)
            self._draw_state(self.sheet)
            if not self.sheet.is_shown:
                # It takes no gesture until it has been painted.
                self._lens.context.viewport().update()

    def paint_now(self) -> None:
        """So that the next key in the queue cannot accept what is not yet on screen."""
        QCoreApplication.sendPostedEvents(self._lens.window(), QEvent.Type.UpdateRequest)

    def _draw_state(self, sheet: Worksheet) -> None:
        lens = self._lens
        is_sentence = sheet.form.scheme.target == "sentence"
        cursor = sheet.index, 0 if is_sentence else sheet.current.length
        if cursor != self._cursor:
            self._cursor = cursor
            lens.context.set_current(*cursor)
        lens.context.mark_updated(set(self._updated))
        lens.form.show_rows(row_states(sheet, self._updated.get(sheet.index, ())))
        if lens.form.current:
            lens.scroller.ensureVisible(0, lens.form.current.geometry().center().y(), 0, 70)
        lens.ranked.show_choices(ranked_choices(sheet))
        lens.buttons[Command.COMMIT].setEnabled(sheet.can_commit)
        lens.buttons[Command.RESET].setEnabled(not sheet.is_locked)
        lens.buttons[Command.ACCEPT_WORD].setEnabled(not sheet.is_locked)
        lens.buttons[Command.MORE].setText("Fewer tags" if sheet.shows_all else "More tags")
        lens.status.setText(self.notice or self._progress(sheet))
        self._draw_run()

    def _draw_run(self) -> None:
        if (sheet := self.sheet) is None or not sheet.options.interlinear:
            return
        run = sheet.run(self._lens.context.visible_words())
        self._lens.context.mark_run(() if sheet.form.scheme.target == "sentence" else run)
        if sheet.can_commit and not sheet.drafts.unaccepted:
            text = "Next sentence" if sheet.drafts.committed else "Commit sentence"
        elif len(run) > 1:
            text = f"Accept {len(run)} words"
        else:
            text = "Accept" if run else "Go on"
        self._lens.buttons[Command.ACCEPT_RUN].setText(f"{text}  ⏎")

    def _progress(self, sheet: Worksheet) -> str:
        total, left = len(sheet.drafts), len(sheet.drafts.open)
        if not left:
            state = "Committed" if sheet.drafts.committed else "Ready to commit"
        elif sheet.form.scheme.target == "sentence":
            state = "Not labelled yet"
        else:
            state = f"{total - left:,} of {total:,} words accepted"
        place: tuple[str, ...] = ()
        if sheet.options.navigation and (around := self.surroundings):
            number = f"Sentence {around.in_hand + 1:,} of {len(around.passages):,}"
            place = (number if around.nearby else "", sheet.current.word.ref, self.title)
        # Isolates keep a Syriac title from turning the line around.
        return "  ·  ".join([state, *(f"\u2068{part}\u2069" for part in place if part)])

    def _clear_marks(self) -> None:
        self._updated = {}
        if self.sheet:
            self._draw_state(self.sheet)
