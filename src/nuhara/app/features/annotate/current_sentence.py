"""Which sentence is open: opening another, pausing, and taking in what the user did not type."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from nuhara.app.features.annotate.activity_log import ActivityLog
from nuhara.app.features.annotate.analyzer_thread import AnalyzerThread
from nuhara.app.features.annotate.lookups import Lookups
from nuhara.app.features.annotate.presenter import Presenter
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed, SentenceHead, StoredWord
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.store.texts import context_of, sentence_of
from nuhara.corpus.worksheet import Options, Worksheet, navigation
from nuhara.corpus.worksheet.analyzer_requests import Answer
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.text_context import TextContext


@dataclass(frozen=True, slots=True)
class _Text:
    id: int
    title: str
    start: TextContext


class CurrentSentence(QObject):
    """Owns the worksheet. It hears the editor and the analyzer, and calls the presenter."""

    opened = Signal(object)
    word_changed = Signal(object)
    pause_changed = Signal(bool)
    analyzer_failed = Signal(object)

    def __init__(
        self,
        editor: Editor,
        analyzer: Analyzer | None,
        options: Options,
        lookups: Lookups,
        presenter: Presenter,
        activity: ActivityLog,
    ) -> None:
        super().__init__(presenter.parent())
        self.analyzer, self.options = analyzer, options
        self.sheet: Worksheet | None = None
        self.is_paused = False
        self.is_stale = False
        """The text was reshaped, so the sentence must be opened again before it is shown."""
        self.is_translating: Callable[[], bool] = lambda: False
        """Opening the sentence again would send the rest of the typing to the form."""
        self._editor, self._lookups = editor, lookups
        self._presenter, self._lens, self._activity = presenter, presenter.lens, activity
        self._text: _Text | None = None
        self._word_id: int | None = None
        self._analyzer_thread = AnalyzerThread(self)
        self._analyzer_thread.answered.connect(self._receive_answer)
        self._analyzer_thread.failed.connect(self._report_failure)
        self._lens.context.painted.connect(self._note_paint)
        editor.listeners.append(self.follow_change)
        self.destroyed.connect(partial(editor.listeners.remove, self.follow_change))

    @property
    def live_sheet(self) -> Worksheet | None:
        """The worksheet, while it takes gestures."""
        return self.sheet if self.sheet and self.sheet.is_live else None

    @property
    def word(self) -> StoredWord | None:
        return self.sheet.current.word if self.sheet else None

    @property
    def is_settled(self) -> bool:
        if self.sheet is None or self._analyzer_thread.is_busy:
            return False
        return self.sheet.is_shown or self.sheet.is_locked or self.is_paused

    def open(
        self, head: SentenceHead, word_id: int | None, context: tuple[str, str] | None = None
    ) -> None:
        self.set_paused(False)
        self._presenter.fixed_context = context
        self._load(head, word_id)

    def open_at_word(self, word_id: int) -> bool:
        """False if the word is gone."""
        with self._editor.store.read() as db:
            head = sentence_of(db, word_id)
        if head:
            self.open(head, word_id)
        return head is not None

    def open_neighbour(self, sheet: Worksheet, step: int, *, at_end: bool = False) -> None:
        if not sheet.options.navigation:
            return
        nearby = self._presenter.context.nearby if self._presenter.context else None
        if not (found := nearby.neighbour(sheet, step) if nearby else None):
            with self._editor.store.read() as db:
                found = navigation.neighbour(db, sheet.head, step)
        if found:
            self.open(found[0], found[1] if at_end else None)
        else:
            end = "last" if step > 0 else "first"
            self._presenter.show_message(f"This is the {end} sentence of the text.")

    def reopen(self, word_id: int | None = None) -> None:
        """Read the sentence again. The cursor and what was typed stay, if their word does."""
        if self.sheet is None:
            return
        typed, word = self._lens.form.take_pending(), self.sheet.current.word
        with self._editor.store.read() as db:
            found = navigation.nearest(db, [word_id, word.id], word)
        if found is None:
            self.leave()
            return
        row = self.sheet.row
        self._load(*found)
        self.sheet.set_paused(self.is_paused)
        if self._word_id == word.id:
            self.sheet.focus(row=row)
            self._presenter.draw()
            if typed:
                self._lens.form.rows[typed[0]].propose(typed[1])

    def leave(self) -> None:
        if self.sheet:
            if not self.is_stale:
                self.save_typing()
            self.sheet.leave()

    def save_typing(self, *, finished: bool = False) -> None:
        """What was typed is kept when the user turns to something else, a half word too."""
        if (sheet := self.sheet) and (pending := self._lens.form.take_pending()):
            sheet.choose(*pending, finished=finished or pending[0] not in sheet.form.texts)

    def set_paused(self, paused: bool) -> None:
        if paused != self.is_paused:
            self.is_paused = paused
            if self.sheet:
                self.sheet.set_paused(paused)
            self._lens.set_paused(paused)
            self._lens.focus_form()
            self.pause_changed.emit(paused)
            self._activity.flush()

    def set_analyzer(self, analyzer: Analyzer | None) -> None:
        self.analyzer = analyzer
        if self.sheet:
            self.sheet.ask_again()
            self._ask_analyzer()

    def follow_change(self, changed: Changed | None) -> None:
        """None means that anything may have changed. The worksheet has its own changes already."""
        sheet = self.sheet
        if sheet is None or (changed is not None and changed.initiator is sheet):
            return
        focus = changed.focus if changed and changed.replayed else None
        if changed is None or changed.reshaped or self.is_stale:
            self._text, self.is_stale = None, True
            self._presenter.forget_text()
            if self._lens.isVisible() and not self.is_translating():
                self.reopen(focus)
            return
        if changed.replayed:
            self._lens.form.take_pending()
        if translations.name in changed.tables:
            self._presenter.forget_translations()
        sheet.reload(changed.words)
        self._presenter.forget_words(changed.words)
        if focus and focus in sheet.drafts.index_of:
            sheet.focus(sheet.drafts.index_of[focus], sheet.row if focus == self._word_id else None)
        elif focus and self.options.navigation and self.open_at_word(focus):
            return
        self._presenter.draw()
        self.follow_cursor()

    def follow_cursor(self) -> None:
        """Send the analyzer any new request, and announce a new current word."""
        self._ask_analyzer()
        self._announce_word()

    def _load(self, head: SentenceHead, word_id: int | None) -> None:
        self.leave()
        if self._text is None or self._text.id != head.text_id:
            with self._editor.store.read() as db:
                title = navigation.title_of(db, head.text_id)
                self._text = _Text(head.text_id, title, context_of(db, head.text_id))
        self.sheet = Worksheet(
            self._editor,
            head,
            self.options,
            word_id=word_id,
            text_start=self._text.start,
            entries=self._lookups.entries,
        )
        self.is_stale = False
        self._presenter.begin(self.sheet, self._text.title, has_analyzer=self.analyzer is not None)
        self._ask_analyzer()
        self.opened.emit(head)
        self._announce_word()

    def _ask_analyzer(self) -> None:
        if self.sheet:
            self._analyzer_thread.serve(self.sheet, self.analyzer)

    def _receive_answer(self, answer: Answer) -> None:
        if self.sheet and (updated := self.sheet.receive(answer)) is not None:
            self._presenter.show_answer(updated)

    def _report_failure(self, error: Exception) -> None:
        self._presenter.stop_waiting()
        self._presenter.show_message(f"The analyzer gave no new suggestions: {error}")
        self.analyzer_failed.emit(error)

    def _note_paint(self) -> None:
        if self.sheet and self.sheet is self._presenter.sheet and not self.is_stale:
            self._activity.note_paint(self.sheet)

    def _announce_word(self) -> None:
        if self.word and self.word.id != self._word_id:
            self._word_id = self.word.id
            self.word_changed.emit(self.word)
