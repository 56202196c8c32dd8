"""What the word means here, to choose or to type, and the way to get meanings if there are none."""

from PySide6.QtGui import QPaintEvent, QResizeEvent

from nuhara.corpus.records import LONGEST_GLOSS
from nuhara.corpus.worksheet import MEANING
from nuhara.ui.annotate.paint_helpers import smooth_painter, zoomed
from nuhara.ui.annotate.row import LABEL_WIDTH, RowState
from nuhara.ui.annotate.text_row import TextRow
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, shape

_NOTE_HEIGHT = 20


class MeaningRow(TextRow):
    """Its options show as completions, and its note stands beneath it."""

    def __init__(self) -> None:
        super().__init__(MEANING, "Meaning", in_script=False)
        self.edit.setMaxLength(LONGEST_GLOSS)
        self.edit.setPlaceholderText("Type what it means here")

    def set_state(self, state: RowState) -> None:
        super().set_state(state)
        if not state.is_current:
            self.edit.setCursorPosition(0)

    def height_at(self, width: int) -> int:
        return super().height_at(width) + round(zoomed(_NOTE_HEIGHT)) * bool(self.state.note)

    def resizeEvent(self, event: QResizeEvent) -> None:
        left, height = round(zoomed(LABEL_WIDTH)), super().height_at(self.width())
        self.edit.setGeometry(left, 2, self.width() - left - 6, height - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            line = super().height_at(self.width())
            self.paint_frame(painter, line / 2)
            if self.state.note:
                left = zoomed(LABEL_WIDTH + 6)
                note = shape(self.state.note, Face(9), self.width() - left - 4)
                note.paint(painter, left, line + zoomed(13), theme().colours.muted)
