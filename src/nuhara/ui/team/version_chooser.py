"""Choosing between versions of something that stand side by side beneath their context."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QVBoxLayout, QWidget

from nuhara.morph.script import for_display
from nuhara.ui.annotate.context_pane import ContextPane
from nuhara.ui.annotate.passages import Passage
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import OneLine, button, label
from nuhara.ui.widgets.table import Column, Emphasis, TableView

_KEYS = (
    "Press a column's number to choose it, or Enter for the marked column. Page Up and "
    "Page Down go back and forward without choosing."
)
_Key = Qt.Key


@dataclass(frozen=True, slots=True)
class Question:
    heading: str
    title: str
    """Of the text that it is about, if any."""
    sides: Sequence[str]
    """Who holds each version."""
    rows: Sequence[tuple[str, Sequence[str]]]
    """What is compared, and each side's value."""
    favoured: int
    passages: Sequence[Passage] = ()
    in_hand: int = 0
    word: int = 0


class VersionChooser(QWidget):
    chosen = Signal(int)
    moved = Signal(int)
    """By so many questions."""
    open_requested = Signal()

    def __init__(self, *, right_to_left: bool) -> None:
        super().__init__()
        self.heading = label("", "heading", wrap=True)
        self.title = styled(OneLine(), "muted")
        self.context = ContextPane(right_to_left=right_to_left)
        self.context.setMinimumHeight(130)
        self.table = TableView("Versions to choose between")
        self.table.setSelectionBehavior(TableView.SelectionBehavior.SelectColumns)
        self.table.verticalHeader().show()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.installEventFilter(self)
        self.table.doubleClicked.connect(self._take_marked)
        self.tools = QHBoxLayout()
        self.tools.addWidget(self.heading, 1)
        self._open = button("&Open in the Lens", self.open_requested.emit)
        self._foot = QWidget()
        foot = QHBoxLayout(self._foot)
        foot.setContentsMargins(0, 0, 0, 0)
        foot.addWidget(label(_KEYS, "muted", wrap=True), 1)
        foot.addWidget(self._open)
        foot.addWidget(button("&Back", lambda: self.moved.emit(-1)))
        foot.addWidget(button("&Skip", lambda: self.moved.emit(1)))
        foot.addWidget(button("Take the &Marked One", self._take_marked, "primary"))
        column = QVBoxLayout(self)
        column.addLayout(self.tools)
        column.addWidget(self.title)
        column.addWidget(self.context, 2)
        column.addWidget(self.table, 3)
        column.addWidget(self._foot)
        column.addStretch()
        self.show_nothing("")

    def show_nothing(self, reason: str) -> None:
        self.heading.setText(reason)
        # Else the keys would leave the tabs, and a further Enter would press whatever came next.
        had_focus = self.table.hasFocus()
        self.setFocusProxy(self.heading)
        if had_focus:
            self.setFocus()
        for each in (self.title, self.context, self.table, self._foot):
            each.hide()

    def show_question(self, question: Question) -> None:
        self.heading.setText(question.heading)
        self.title.setText(for_display(question.title))
        self.title.setVisible(bool(question.title))
        self.setFocusProxy(self.table)
        for each in (self.context, self._open):
            each.setVisible(bool(question.passages))
        if self.table.isHidden():
            self.table.show()
            if self.isVisible():
                self.table.setFocus()
        self._foot.show()
        self.context.show_passages(question.passages, question.in_hand, question.word)
        sides = [f"{number}   {side}" for number, side in enumerate(question.sides, 1)]
        # What differs comes first, so that it is on screen however many fields there are.
        rows = sorted(question.rows, key=lambda row: len(set(row[1])) == 1)
        looks = [Emphasis.STRONG if len(set(values)) > 1 else Emphasis.MUTED for _, values in rows]
        self.table.set_columns(())
        self.table.rows.row_heading = lambda row: rows[row][0]
        self.table.rows.emphasis = looks.__getitem__
        self.table.show_rows([values for _, values in rows], [Column(side) for side in sides])
        self.table.scrollToTop()
        self.table.set_current(0, question.favoured)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, side = event.key(), event.key() - _Key.Key_1
        if key in (_Key.Key_PageUp, _Key.Key_PageDown):
            self.moved.emit(1 if key == _Key.Key_PageDown else -1)
            return True
        if key in (_Key.Key_Return, _Key.Key_Enter):
            side = self.table.currentIndex().column()
        if not 0 <= side < min(self.table.rows.columnCount(), 9):
            return False
        if not event.isAutoRepeat():  # a held key must not decide what nobody has seen
            self.chosen.emit(side)
        return True

    def _take_marked(self) -> None:
        self.chosen.emit(self.table.currentIndex().column())
