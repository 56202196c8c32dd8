"""What all rows of the form share: a label, a mark of whether it is accepted, and a link."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QWidget

from nuhara.ui.annotate.paint_helpers import box, state_mark, zoomed
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

LABEL_WIDTH = 126
LINE_HEIGHT = 26
NONE = "none"


@dataclass(frozen=True, slots=True)
class RowState:
    value: str = ""
    accepted: bool = False
    is_current: bool = False
    link: str | None = None
    """The update that the analyzer offers."""
    updated: bool = False
    options: tuple[tuple[str, str], ...] = ()
    """Each value that is offered, with its text."""
    has_more: bool = False
    note: str = ""
    stem: tuple[int, int] | None = None


class Row(QWidget):
    entered = Signal(str)
    chosen = Signal(str, str)
    """The row and the value, by mouse."""
    link_clicked = Signal(str)
    label_width = LABEL_WIDTH

    def __init__(self, name: str, label: str, *, in_script: bool = False) -> None:
        super().__init__()
        self.name, self.label, self.in_script = name, label, in_script
        self.state = RowState()
        self.setAccessibleName(label)
        # A click must find the row as it was drawn, and taking the focus can rearrange it.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def pending(self) -> str | None:
        """What has been typed but not yet chosen."""
        return None

    def propose(self, value: str) -> None:
        """Hold a value as if it had been typed."""

    def drop_pending(self) -> None:
        """Forget what has been typed."""

    def set_state(self, state: RowState) -> None:
        if state != self.state:
            self.state = state
            status = "accepted" if state.accepted else "suggested"
            self.setAccessibleDescription(f"{state.value or NONE}, {status}")
            self.update()

    def height_at(self, width: int) -> int:
        return round(zoomed(LINE_HEIGHT))

    def link_rect(self, width: float) -> QRectF:
        room = self._link().width + zoomed(14) if self.state.link is not None else 0
        return QRectF(width - room, 0, room, zoomed(LINE_HEIGHT))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.link_rect(self.width()).contains(event.position()):
            self.link_clicked.emit(self.name)
        else:
            self.press(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Nothing more: the first click may have moved other values under the pointer."""

    def press(self, event: QMouseEvent) -> None:
        self.entered.emit(self.name)

    def paint_frame(self, painter: QPainter, middle: float) -> None:
        colours, state = theme().colours, self.state
        if state.updated or state.is_current:
            fill = colours.updated_fill if state.updated else colours.selection
            border = colours.accent if state.updated and state.is_current else None
            box(painter, QRectF(self.rect()), fill, border)
        if self.label:
            state_mark(painter, QPointF(zoomed(13), middle), accepted=state.accepted)
            room = zoomed(self.label_width - 26)
            # Bold only where it fits, since an ellipsis would hide more than bold shows.
            is_bold = state.is_current and shape(self.label, Face(9.5, bold=True)).width <= room
            label = shape(self.label, Face(9.5, bold=is_bold), room)
            ink = colours.text if state.is_current else colours.muted
            label.paint(painter, zoomed(25), middle + zoomed(4.5), ink)
        if state.link is not None:
            link, x = self._link(), self.link_rect(self.width()).left() + zoomed(6)
            link.paint(painter, x, middle + zoomed(4.5), colours.accent)
            painter.setPen(QPen(colours.accent, 1))
            y = round(middle + zoomed(8)) + 0.5
            painter.drawLine(QPointF(x, y), QPointF(x + link.width, y))

    def _link(self) -> Shaped:
        text = self.state.link
        face = Face(14, True) if self.in_script and text else Face(9.5)
        return shape(text or NONE, face, zoomed(170))
