"""The running text alone, with a card that tells the analysis of the word that is pointed at."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from nuhara.morph.script import for_display
from nuhara.ui.annotate.context_pane import ContextPane
from nuhara.ui.annotate.paint_helpers import smooth_painter, zoomed
from nuhara.ui.annotate.word_cells import Cell, Look, ShapedCell, shape_cell
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import OneLine
from nuhara.ui.widgets.shaped_text import Face, font_of

_CARD_WIDTH = 300
_ROW = 64
_Key = Qt.Key
_ROWS = {_Key.Key_Down: 1, _Key.Key_Up: -1}
_PAGES = {_Key.Key_PageDown: 1, _Key.Key_Space: 1, _Key.Key_PageUp: -1}
_SIDES = {_Key.Key_Left: -1, _Key.Key_Right: 1}


class WordSummary(NamedTuple):
    word: Cell
    meaning: str = ""
    headword: str = ""
    tags: str = ""
    standing: str = ""


class WordCard(QFrame):
    def __init__(self, parent: QWidget, *, right_to_left: bool) -> None:
        super().__init__(parent)
        styled(self, "card")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._right_to_left, self._word = right_to_left, Cell("")
        self._faces = (Face(12, bold=True), Face(14 if right_to_left else 10), Face(10), Face(9))
        self.labels = [styled(QLabel(), role) for role in ("", "muted", "", "muted")]
        self._column = layout = QVBoxLayout(self)
        layout.setSpacing(1)
        for each in self.labels:
            each.setTextFormat(Qt.TextFormat.PlainText)
            each.setWordWrap(True)
            each.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            layout.addWidget(each)
        self.hide()

    def show_beside(self, summary: WordSummary, word: QRectF, room: QRectF) -> None:
        self._word = summary.word
        self._column.setContentsMargins(12, round(self._shaped().height), 12, 8)
        for label, text, face in zip(self.labels, summary[1:], self._faces, strict=True):
            label.setFont(font_of(face))
            label.setText(for_display(text))
            label.setVisible(bool(text))
        width = round(zoomed(_CARD_WIDTH))
        self.show()
        height = self.heightForWidth(width)
        x = max(min(word.center().x() - width / 2, room.right() - width - 4), 4)
        y = word.bottom() + 2 if word.bottom() + height < room.bottom() else word.top() - height - 2
        self.setGeometry(round(x), round(y), width, height)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with smooth_painter(self) as painter:
            self._shaped().paint(painter, QRectF(self.rect()))

    def _shaped(self) -> ShapedCell:
        return shape_cell(self._word, Look.READING, right_to_left=self._right_to_left)


class ReadingPage(QWidget):
    pointed = Signal(object)
    """At a passage and a word in it, or at None."""
    stepped = Signal(int)
    """By a word, in reading order."""
    left = Signal()
    """For the lens, at the marked word."""

    def __init__(self, *, right_to_left: bool) -> None:
        super().__init__()
        self._forwards = -1 if right_to_left else 1
        self.pane = ContextPane(right_to_left=right_to_left, for_reading=True)
        self.card = WordCard(self.pane.viewport(), right_to_left=right_to_left)
        self.status = styled(OneLine(), "muted")
        self.bar = QHBoxLayout()
        self.bar.addSpacing(6)
        self.bar.addWidget(self.status, 1)
        frame = styled(QFrame(), "card")
        inside = QVBoxLayout(frame)
        inside.setContentsMargins(4, 4, 4, 4)
        inside.addWidget(self.pane)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 6, 4)
        layout.addWidget(frame, 1)
        layout.addLayout(self.bar)
        self.setAccessibleName("Reading")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pane.viewport().setMouseTracking(True)
        self.pane.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.pointed.emit(None)
        elif isinstance(event, QMouseEvent):
            word = self.pane.word_at(event.position())
            if event.type() == QEvent.Type.MouseMove:
                self.pointed.emit(word)
            elif word and event.type() == QEvent.Type.MouseButtonDblClick:
                self.left.emit()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _SIDES:
            self.stepped.emit(_SIDES[key] * self._forwards)
        elif key in _ROWS:
            self.pane.scroll_by(_ROWS[key] * zoomed(_ROW))
        elif key in _PAGES:
            self.pane.scroll_by(_PAGES[key] * (self.pane.viewport().height() - zoomed(_ROW)))
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Escape):
            self.left.emit()
        else:
            super().keyPressEvent(event)
