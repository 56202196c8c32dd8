"""The Annotate view, which any host can embed with its own editor, analyzer and options."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from nuhara.app.features.annotate.activity_log import ActivityLog
from nuhara.app.features.annotate.controller import Controller
from nuhara.app.features.annotate.current_sentence import CurrentSentence
from nuhara.app.features.annotate.input_filter import InputFilter
from nuhara.app.features.annotate.lookups import Lookups
from nuhara.app.features.annotate.presenter import Presenter
from nuhara.app.features.annotate.text_flow import translation_field
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed, SentenceHead, StoredWord
from nuhara.corpus.worksheet import EVERYDAY, Options, Worksheet
from nuhara.morph.analyzer import Analyzer
from nuhara.ui.annotate.lens import Lens
from nuhara.ui.annotate.vowel_display import suggested_vowels, tradition_choice, transliteration
from nuhara.ui.theme.fonts import fonts


class AnnotateView(QWidget):
    """Builds the parts and is what other features use. None of the parts calls it."""

    sentence_opened = Signal(object)
    """Its `SentenceHead`, as for the next two."""
    sentence_shown = Signal(object)
    committed = Signal(object)
    """Unless a slot opens a sentence, a view with navigation goes on to the next in the text."""
    word_changed = Signal(object)
    """The cursor has come to this `StoredWord`."""
    acted = Signal()
    """After each of the user's commands, even one that only moves the cursor."""
    pause_changed = Signal(bool)
    analyzer_failed = Signal(object)

    def __init__(
        self,
        editor: Editor,
        analyzer: Analyzer | None = None,
        options: Options = EVERYDAY,
        lookups: Lookups | None = None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.editor, lookups = editor, lookups or Lookups()
        self.lens = Lens(editor.store.scheme, options)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.lens)
        self.presenter = Presenter(self.lens, lookups, self)
        self._activity = ActivityLog(editor, self)
        self._current = CurrentSentence(
            editor, analyzer, options, lookups, self.presenter, self._activity
        )
        self._controller = Controller(self._current, self.presenter, self._activity)
        InputFilter(self._controller)
        self.translation = translation_field(self.lens.context, editor)
        self.translation.closed.connect(self.focus_form)
        self.translation.ended.connect(self._catch_up)
        self._current.is_translating = self.translation.is_open
        for setting in (suggested_vowels(), tradition_choice(), transliteration(), fonts()):
            setting.changed.connect(self.presenter.draw_vowels)
        self._current.opened.connect(self.sentence_opened)
        self._current.word_changed.connect(self.word_changed)
        self._current.pause_changed.connect(self.pause_changed)
        self._current.analyzer_failed.connect(self.analyzer_failed)
        self._activity.shown.connect(self.sentence_shown)
        self._controller.committed.connect(self.committed)
        self._controller.acted.connect(self.acted)

    @property
    def sheet(self) -> Worksheet | None:
        return self._current.sheet

    @property
    def word(self) -> StoredWord | None:
        """The current word, with its annotations as they were when the sentence was opened."""
        return self._current.word

    @property
    def options(self) -> Options:
        return self._current.options

    @property
    def is_paused(self) -> bool:
        return self._current.is_paused

    @property
    def is_settled(self) -> bool:
        """The sentence is on screen, and no answer is on its way."""
        return self._current.is_settled

    def add_word_action(
        self, text: str, keys: str, run: Callable[["AnnotateView"], object]
    ) -> None:
        self._controller.add_word_action(text, keys, partial(run, self))

    def run_word_action(self, run: Callable[["AnnotateView"], object]) -> None:
        self._controller.run_word_action(partial(run, self))

    def translate(self) -> None:
        """Open the field beneath the current word's line."""
        if (sheet := self.presenter.sheet) and (context := self.presenter.context):
            self.run_word_action(lambda view: view.translation.begin(context.current, sheet.index))

    def open(
        self,
        head: SentenceHead,
        word_id: int | None = None,
        *,
        context: tuple[str, str] | None = None,
    ) -> None:
        """`context` is the text to show before and after, in place of the store's neighbours."""
        self._current.open(head, word_id, context)

    def go_to_word(self, word_id: int) -> bool:
        """False if the word is gone."""
        return self._controller.go_to_word(word_id)

    def configure(self, analyzer: Analyzer | None, options: Options) -> None:
        """For the sentences that are opened from now on."""
        self._current.analyzer, self._current.options = analyzer, options
        self.lens.set_options(options)

    def set_analyzer(self, analyzer: Analyzer | None) -> None:
        """For the current sentence too."""
        self._current.set_analyzer(analyzer)

    def set_paused(self, paused: bool) -> None:
        self._controller.set_paused(paused)

    def refresh(self, changed: Changed | None = None) -> None:
        """Take in a change that the editor did not announce. None means any change."""
        self._current.follow_change(changed)

    def tell(self, message: str) -> None:
        """Show it in the status line, until the next command."""
        self.presenter.show_message(message)

    def enter_row(self, row: str) -> None:
        self._controller.enter_row(row)

    def focus_form(self) -> None:
        self.lens.focus_form()

    def finish(self) -> None:
        """Save what is half typed and stop the clock. Call it before the store closes."""
        self.translation.finish()
        self._activity.note_input()
        self._current.leave()
        self.presenter.reference.stop()
        self._activity.flush()

    def _catch_up(self) -> None:
        if self._current.is_stale and self.isVisible():
            self._current.reopen()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focus_form()

    def showEvent(self, event: QShowEvent) -> None:
        if self._current.is_stale:
            self._current.reopen()
        # A restored window may be shown from a copy, and gestures wait for a paint.
        self.lens.context.viewport().update()
        if self.sheet and not event.spontaneous():
            self.presenter.reference.follow(self.sheet)
            self.focus_form()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.sheet is None or not self.sheet.is_shown:
            return
        if not event.spontaneous():
            self.finish()
        elif not self._current.is_stale:
            # The window was minimised, which is time away from a sentence that stays open.
            self._current.save_typing()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.EnabledChange and self.isEnabled() and self.isVisible():
            self.focus_form()
