"""The field in which a translation is typed, beneath its line in the context pane."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from nuhara.ui.annotate.context_pane import ContextPane
from nuhara.ui.annotate.line_layout import TRANSLATION, Typing
from nuhara.ui.annotate.paint_helpers import zoomed
from nuhara.ui.widgets.shaped_text import font_of

_STEPS = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_SAVING = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PASSING = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
_TALLEST = 220


class TranslationField(QTextEdit):
    """What is typed is saved however the field is left, except by Esc."""

    closed = Signal()
    """By a key, so the focus needs a new home."""
    ended = Signal()
    """In any way."""

    def __init__(
        self, pane: ContextPane, load: Callable[[int], str], save: Callable[[int, str], object]
    ) -> None:
        """Both callbacks take the id of a word in the line."""
        super().__init__(pane.viewport())
        self._pane, self._load, self._save = pane, load, save
        self._typing: Typing | None = None
        self._word_id, self._saved = 0, ""
        self.setAcceptRichText(False)
        self.setAccessibleName("Translation")
        self.setPlaceholderText("Translation. Enter saves it, and Tab goes on to the next.")
        self.hide()
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        pane.view_moved.connect(self._follow)
        pane.painted.connect(self._follow)
        pane.pressed.connect(self.finish)
        pane.translation_clicked.connect(self.begin)

    def is_open(self) -> bool:
        return self._typing is not None

    def begin(self, passage: int, word: int) -> None:
        self.finish()
        own = self._pane.passages[passage]
        if own.flow is None or not own.cells:
            return
        _, last, self._word_id = own.flow.line(word % len(own.cells))
        self._saved = self._load(self._word_id)
        self.setFont(font_of(TRANSLATION))
        self.setPlainText(self._saved)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._typing = Typing(passage, last, 0)
        self.show()
        self._fit()
        self.setFocus()

    def finish(self) -> None:
        """If it cannot be saved, the field stays open."""
        if self._typing:
            self._store()
            self._close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, typing = Qt.Key(event.key()), self._typing
        if key in _STEPS and typing:
            self._step(typing, _STEPS[key])
        elif key in (*_SAVING, Qt.Key.Key_Escape):
            (self.finish if key in _SAVING else self._close)()
            self.closed.emit()
        else:
            super().keyPressEvent(event)
            if self._typing and event.text():
                self._pane.keep_room(self._typing)
        # Else the lens would take what is no key of the field's.
        event.accept()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _PASSING:
            self.finish()
        elif self._typing:
            self._store()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.finish()
        return super().event(event)

    def _step(self, typing: Typing, step: int) -> None:
        passages, (passage, word, _) = self._pane.passages, typing
        if step > 0:
            word += 1
            if word == len(passages[passage].cells):
                passage, word = passage + 1, 0
        else:
            flow = passages[passage].flow
            word = flow.line(word).first - 1 if flow else -1
            passage -= word < 0
        self.finish()
        if 0 <= passage < len(self._pane.passages):
            self.begin(passage, word)
        if not self._typing:
            self.closed.emit()

    def _store(self) -> None:
        if (text := self.toPlainText()) != self._saved:
            self._save(self._word_id, text)
            self._saved = text

    def _close(self) -> None:
        self._typing = None
        self.hide()
        self._pane.keep_room(None)
        self.ended.emit()

    def _fit(self) -> None:
        frame = self.height() - self.viewport().height()
        height = min(self.document().size().height() + frame + 1, zoomed(_TALLEST))
        if self._typing and height != self._typing.height:
            self._typing = self._typing._replace(height=height)
            self._pane.keep_room(self._typing)

    def _follow(self) -> None:
        if self._typing and (rect := self._pane.typing_rect()):
            self.setGeometry(rect.toRect())
        elif self._typing:
            self.move(self.x(), -self.height())
