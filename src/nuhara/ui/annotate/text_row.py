"""A field that is typed, such as the headword."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from nuhara.ui.annotate.paint_helpers import smooth_painter, zoomed
from nuhara.ui.annotate.row import LABEL_WIDTH, Row, RowState
from nuhara.ui.keyboard import SyriacLineEdit
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, shape

_EDIT_WIDTH = 150


class TextRow(Row):
    edited = Signal()

    def __init__(self, name: str, label: str, *, in_script: bool) -> None:
        super().__init__(name, label, in_script=in_script)
        self.edit = SyriacLineEdit(self, points=15) if in_script else QLineEdit(self)
        self.edit.setAccessibleName(label)
        self.edit.setObjectName("rowField")
        self.edit.textEdited.connect(self._note_edit)
        self.setFocusProxy(self.edit)
        self._is_edited = False

    @property
    def pending(self) -> str | None:
        return self.edit.text() if self._is_edited else None

    def drop_pending(self) -> None:
        if self._is_edited:
            self._is_edited = False
            self.edit.setText(self.state.value)

    def propose(self, value: str) -> None:
        self._is_edited = True
        self.edit.setText(value)

    def set_state(self, state: RowState) -> None:
        was_current = self.state.is_current
        super().set_state(state)
        is_stale = not self._is_edited and self.edit.text() != state.value
        if is_stale:
            self.edit.setText(state.value)
        if state.is_current and not self._is_edited and (is_stale or not was_current):
            self.edit.selectAll()

    def height_at(self, width: int) -> int:
        return round(zoomed(34))

    def resizeEvent(self, event: QResizeEvent) -> None:
        left, width = round(zoomed(LABEL_WIDTH)), round(zoomed(_EDIT_WIDTH))
        self.edit.setGeometry(left, 2, width, self.height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            middle = self.height() / 2
            self.paint_frame(painter, middle)
            left = self.edit.geometry().right() + zoomed(10)
            room = self.link_rect(self.width()).left() - left - 4
            if self.state.note and room > 0:
                note = shape(self.state.note, Face(9.5, italic=True), room)
                note.paint(painter, left, middle + zoomed(4.5), theme().colours.muted)

    def _note_edit(self) -> None:
        self._is_edited = True
        self.edited.emit()
