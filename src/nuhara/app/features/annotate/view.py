"""The annotating view, which any host can embed with its own editor, analyzer and options."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget
from shiboken6 import isValid

from nuhara.app.features.annotate.activity_log import Presence
from nuhara.app.features.annotate.analyzer_thread import Solver
from nuhara.app.features.annotate.context_sentences import Surroundings
from nuhara.app.features.annotate.controller import Controller
from nuhara.app.features.annotate.hooks import Hooks
from nuhara.app.features.annotate.input_filter import Input
from nuhara.app.features.annotate.navigation import go_to_neighbour
from nuhara.app.features.annotate.presenter import Drawing
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import Kind
from nuhara.corpus.records import Changed, SentenceHead, StoredWord
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.texts import marking_of, sentence_of
from nuhara.corpus.worksheet import EVERYDAY, Options, Worksheet, navigation
from nuhara.corpus.worksheet.analyzer_requests import Answer
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.mark_levels import Marking
from nuhara.ui.annotate.lens import Lens


@dataclass(frozen=True, slots=True)
class _Text:
    id: int
    title: str
    marking: Marking


class AnnotatingView(QWidget):
    sentence_opened = Signal(object)
    """Its `SentenceHead`, as for the next two."""
    sentence_shown = Signal(object)
    committed = Signal(object)
    """Unless a slot opens a sentence, a view with navigation goes on to the next in the text."""
    word_changed = Signal(object)
    """The cursor has come to this `StoredWord`."""
    acted = Signal()
    """After each gesture of the person's, a mere move included."""
    pause_changed = Signal(bool)
    analyzer_failed = Signal(object)

    def __init__(
        self,
        editor: Editor,
        analyzer: Analyzer | None = None,
        options: Options = EVERYDAY,
        hooks: Hooks | None = None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.editor, self.analyzer, self.options = editor, analyzer, options
        self.hooks = hooks or Hooks()
        self.sheet: Worksheet | None = None
        self.is_paused = False
        self.lens = Lens(editor.store.scheme, options)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.lens)
        self.controller = Controller(self)
        Input(self.controller)
        self._drawing = Drawing(self.lens, self.hooks, self)
        self._drawing.begun.connect(self._take_focus)
        self._solver = Solver(self)
        self._solver.answered.connect(self._receive)
        self._solver.failed.connect(self._do_without_answer)
        self.patience = self._drawing.patience
        """How long a sentence with no suggestions waits for them before it is shown."""
        self._presence = Presence(editor, self)
        self._presence.shown.connect(self.sentence_shown)
        self._text: _Text | None = None
        self._word_id: int | None = None
        self._is_stale = False
        self.lens.context.painted.connect(self._note_paint)
        editor.listeners.append(self.refresh)
        self.destroyed.connect(partial(editor.listeners.remove, self.refresh))

    @property
    def word(self) -> StoredWord | None:
        """The current word, with its annotations as they were when the sentence was opened."""
        return self.sheet.current.word if self.sheet else None

    @property
    def surroundings(self) -> Surroundings | None:
        return self._drawing.surroundings

    @property
    def is_settled(self) -> bool:
        """The sentence is on screen, and no answer is on its way."""
        if self.sheet is None or self._solver.is_busy:
            return False
        return self.sheet.is_shown or self.sheet.is_locked or self.is_paused

    def open(
        self,
        head: SentenceHead,
        word_id: int | None = None,
        *,
        context: tuple[str, str] | None = None,
    ) -> None:
        """`context` is the text to show before and after, in place of the store's neighbours."""
        self.set_paused(False)
        self._drawing.context = context
        self._open(head, word_id)

    def go_to_word(self, word_id: int) -> bool:
        """False if the word is gone."""
        sheet = self.sheet
        if sheet and sheet.is_live and not self._is_stale and word_id in sheet.drafts.index_of:
            self.act(self.controller.keep_typing)
            self.act(lambda _: sheet.focus(sheet.drafts.index_of[word_id]))
            return True
        with self.editor.store.read() as db:
            head = sentence_of(db, word_id)
        if head:
            self.open(head, word_id)
        return head is not None

    def configure(self, analyzer: Analyzer | None, options: Options) -> None:
        """For the sentences that are opened from now on."""
        self.analyzer, self.options = analyzer, options
        self.lens.set_options(options)

    def set_analyzer(self, analyzer: Analyzer | None) -> None:
        """For the sentence in hand too."""
        self.analyzer = analyzer
        if self.sheet:
            self.sheet.ask_again()
            self._solver.serve(self.sheet, analyzer)

    def set_paused(self, paused: bool) -> None:
        if paused != self.is_paused:
            self.act(self.controller.keep_typing)
            self.is_paused = paused
            if self.sheet:
                self.sheet.set_paused(paused)
            self.lens.set_paused(paused)
            self.focus_form()
            self.pause_changed.emit(paused)
            self._presence.flush()

    def log_input(self, kind: Kind, **detail: object) -> None:
        self._presence.note_input()
        if self.sheet and self.sheet.is_shown:
            self.sheet.log(kind, self.sheet.row, None, **detail)

    def act(self, gesture: Callable[[Worksheet], object]) -> None:
        """Make a gesture on the worksheet, if the person can see it, and show what came of it."""
        sheet = self.sheet
        if sheet is None or not sheet.is_live:
            return
        self._presence.note_input()
        self._drawing.notice, commits = "", sheet.commits
        try:
            gesture(sheet)
            if sheet.commits > commits:
                self.committed.emit(sheet.head)
                if self.sheet is sheet:
                    go_to_neighbour(self, sheet, 1)
        except ServerUnavailableError as error:
            self.tell(str(error))
        finally:
            # A slot may have taken the view down.
            if self.sheet is sheet and isValid(self):
                self._show_outcome(sheet)
        if isValid(self):
            self.acted.emit()

    def refresh(self, changed: Changed | None = None) -> None:
        """Take in a change that was made elsewhere. None means that anything may have changed."""
        sheet = self.sheet
        if sheet is None or sheet.drafts.is_saving:
            return
        focus = changed.focus if changed and changed.replayed else None
        if changed is None or changed.reshaped or self._is_stale:
            self._text, self._is_stale = None, True
            self._drawing.forget_text()
            if self.isVisible():
                self._reopen(focus)
            return
        if changed.replayed:
            self.lens.form.take_pending()
        sheet.reload(changed.words)
        self._drawing.forget_words(changed.words)
        if focus and focus in sheet.drafts.index_of:
            sheet.focus(sheet.drafts.index_of[focus], sheet.row if focus == self._word_id else None)
        elif focus and self.options.navigation and self.go_to_word(focus):
            return
        self._drawing.draw()
        self._solver.serve(sheet, self.analyzer)
        self._announce_word()

    def tell(self, notice: str) -> None:
        """Say something in the status line, until the next gesture."""
        self._drawing.notice = notice
        self.lens.status.setText(notice)

    def focus_form(self) -> None:
        (self.lens.resume if self.is_paused else self.lens.form.current or self).setFocus()

    def finish(self) -> None:
        """Save what is half typed and stop the clock. Call it before the store closes."""
        self._presence.note_input()
        self._put_down()
        self._presence.flush()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focus_form()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._reopen()
        # A restored window may be shown from a copy, and gestures wait for a paint.
        self.lens.context.viewport().update()
        if self.sheet and not event.spontaneous():
            self.focus_form()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.sheet is None or not self.sheet.is_shown:
            return
        if not event.spontaneous():
            self.finish()
        elif not self._is_stale:
            # The window was minimised, which is time away from a sentence that stays in hand.
            self.controller.keep_typing(self.sheet)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.EnabledChange and self.isEnabled() and self.isVisible():
            self.focus_form()

    def _open(self, head: SentenceHead, word_id: int | None) -> None:
        self._put_down()
        if self._text is None or self._text.id != head.text_id:
            with self.editor.store.read() as db:
                title = navigation.title_of(db, head.text_id)
                self._text = _Text(head.text_id, title, marking_of(db, head.text_id))
        self.sheet = sheet = Worksheet(
            self.editor,
            head,
            self.options,
            word_id=word_id,
            marking=self._text.marking,
            entries=self.hooks.entries,
        )
        self._is_stale, self._drawing.title = False, self._text.title
        self._drawing.begin(sheet, has_analyzer=self.analyzer is not None)
        self._solver.serve(sheet, self.analyzer)
        self.sentence_opened.emit(head)
        self._announce_word()

    def _put_down(self) -> None:
        if self.sheet:
            if not self._is_stale:
                self.controller.keep_typing(self.sheet)
            self.sheet.leave()

    def _reopen(self, word_id: int | None = None) -> None:
        if self.sheet is None:
            return
        typed, word = self.lens.form.take_pending(), self.sheet.current.word
        with self.editor.store.read() as db:
            found = navigation.nearest(db, [word_id, word.id], word)
        if found is None:
            self._put_down()
            return
        row = self.sheet.row
        self._open(*found)
        self.sheet.set_paused(self.is_paused)
        if self._word_id == word.id:
            self.sheet.focus(row=row)
            self._drawing.draw()
            if typed:
                self.lens.form.rows[typed[0]].propose(typed[1])

    def _show_outcome(self, sheet: Worksheet) -> None:
        self._drawing.draw()
        if self.isVisible():
            self.focus_form()
        self._drawing.paint_now()
        self._solver.serve(sheet, self.analyzer)
        self._announce_word()

    def _take_focus(self) -> None:
        if self.isVisible() and not self.lens.is_in_side_panel(self.window().focusWidget()):
            self.focus_form()

    def _note_paint(self) -> None:
        if self.sheet and self.sheet is self._drawing.sheet and not self._is_stale:
            self._presence.note_paint(self.sheet)

    def _receive(self, answer: Answer) -> None:
        if self.sheet and (updated := self.sheet.receive(answer)) is not None:
            self._drawing.show_answer(updated)

    def _do_without_answer(self, error: Exception) -> None:
        self._drawing.stop_waiting()
        self.tell(f"No new suggestions: {error}")
        self.analyzer_failed.emit(error)

    def _announce_word(self) -> None:
        if self.word and self.word.id != self._word_id:
            self._word_id = self.word.id
            self.word_changed.emit(self.word)
