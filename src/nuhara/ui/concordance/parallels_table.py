"""Parallels, each with its shared words marked, above the same words of the passage."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QModelIndex, QPointF, QRectF, Signal
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from nuhara.corpus.parallels.lines import ParallelLine
from nuhara.morph.scheme import Scheme
from nuhara.ui.annotate.paint_helpers import box, zoomed
from nuhara.ui.concordance.wrapping_table import Caption, WrappingTable, paint_background
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, shape
from nuhara.ui.widgets.table import LEFT, RIGHT, Cells, Column, ModelIndex

_WHERE, _WORDS, _SHARED = range(3)
_MARGIN = 8


class MarkedWords:
    """Wrapped words. The marked ones are underlined, and also shaded unless all are pale."""

    def __init__(
        self, words: Sequence[str], marked: Collection[int], face: Face, width: float, *, pale: bool
    ) -> None:
        self._marked, self._face, self._is_pale = marked, face, pale
        self._line = zoomed(face.points * 2.2)
        self._placed = []
        x = y = 0.0
        for word in (shape(each, face) for each in words):
            if x and x + word.width > width:
                x, y = 0, y + self._line
            self._placed.append((word, x, y))
            x += word.width + zoomed(9)
        self.height = y + self._line

    def paint(self, painter: QPainter, room: QRectF) -> None:
        colours = theme().colours
        for at, (word, x, y) in enumerate(self._placed):
            left = room.right() - x - word.width if self._face.right_to_left else room.left() + x
            rect = QRectF(left - 3, room.top() + y + 1, word.width + 6, self._line - 2)
            if is_marked := at in self._marked:
                if not self._is_pale:
                    box(painter, rect, colours.updated_fill)
                painter.setPen(QPen(colours.faint if self._is_pale else colours.updated, 1.2))
                painter.drawLine(
                    rect.bottomLeft() + QPointF(3, 0), rect.bottomRight() - QPointF(3, 0)
                )
            ink = colours.text if is_marked and not self._is_pale else colours.muted
            word.paint(painter, left, rect.center().y() + zoomed(4), ink)


class ParallelsTable(WrappingTable):
    line_chosen = Signal(object)
    """By a click or Enter."""

    def __init__(self, scheme: Scheme) -> None:
        heading = "The parallel, and beneath it your passage"
        columns = [
            Column("Reference", 240),
            Column(heading, align=RIGHT if scheme.right_to_left else LEFT),
            Column("Shared", 170),
        ]
        super().__init__("Parallels", columns)
        self._faces = (
            (Face(14, True), Face(12, True)) if scheme.right_to_left else (Face(11), Face(10))
        )
        self.lines: Sequence[ParallelLine] = ()
        self._passage: Sequence[str] = ()
        self.setItemDelegate(_Painter(self))
        self.clicked.connect(self._click)
        self.row_entered.connect(self._enter)

    def show_lines(self, passage: Sequence[str], lines: Sequence[ParallelLine], stay: bool) -> None:
        self._passage, self.lines = passage, lines
        self.fill(len(lines), self._cells, row=self.row if stay else -1, stay=stay)
        self.fit()

    def fit_columns(self) -> None:
        self.setColumnWidth(_WHERE, round(min(zoomed(280), self.width() / 4)))
        self.setColumnWidth(_SHARED, round(min(zoomed(170), self.width() / 5)))

    def height_of(self, row: int) -> float:
        return max(sum(part.height for part in self.parts(row, at)) for at in range(3)) + 4

    def parts(self, row: int, column: int) -> Sequence[Caption | MarkedWords]:
        """What a cell holds, from top to bottom."""
        line, width = self.lines[row], self.columnWidth(column) - 2 * _MARGIN
        if column != _WORDS:
            texts = (line.reference, line.title) if column == _WHERE else _sharing(line)
            return [Caption(texts, width)]
        places = line.parallel.places
        own, marked = self._passage[places[0] : places[-1] + 1], {at - places[0] for at in places}
        return [
            MarkedWords(line.words, line.shared, self._faces[0], width, pale=False),
            MarkedWords(own, marked, self._faces[1], width, pale=True),
        ]

    def _cells(self, row: int) -> Cells:
        """For tooltips and screen readers."""
        line = self.lines[row]
        return [f"{line.title}, {line.reference}", " ".join(line.words), ", ".join(_sharing(line))]

    def _click(self, index: QModelIndex) -> None:
        self._enter(index.row())

    def _enter(self, row: int) -> None:
        self.line_chosen.emit(self.lines[row])


class _Painter(QStyledItemDelegate):
    def __init__(self, table: ParallelsTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        painter.save()
        cell = paint_background(painter, option).adjusted(_MARGIN, 0, -_MARGIN, 0)
        parts = self._table.parts(index.row(), index.column())
        top = cell.center().y() - sum(part.height for part in parts) / 2
        for part in parts:
            part.paint(painter, QRectF(cell.left(), top, cell.width(), part.height))
            top += part.height
        painter.restore()


def _sharing(line: ParallelLine) -> tuple[str, str]:
    found = line.parallel
    doubt = f"{found.unreviewed} by unreviewed suggestions" if found.unreviewed else ""
    strength = f"{len(line.shared)} words, score {found.score:.0f}"
    return strength + ", weak" * found.is_weak, doubt
