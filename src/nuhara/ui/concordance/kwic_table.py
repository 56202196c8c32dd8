"""Keyword-in-context lines, read a page at a time as they come into view."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from PySide6.QtCore import QModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from nuhara.corpus.analysis_text import headword, isolated, segmentation
from nuhara.corpus.document import Status
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.kwic import Line, shown_label
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import for_display
from nuhara.ui.annotate.paint_helpers import box, state_mark, tick, zoomed
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import ABBREVIATION_MARK, Face, font_of, shape
from nuhara.ui.widgets.table import LEFT, RIGHT, Align, Cells, Column, ModelIndex, TableView

Load: TypeAlias = Callable[[int, int], list[Line]]
"""Reads the lines from one number up to another."""

PAGE = 32
_TICK, _WHERE, _LEFT_SIDE, _MATCH, _RIGHT_SIDE, _ANALYSIS = range(6)
_POINTS = 14


class KwicTable(TableView):
    line_chosen = Signal(object)
    """By a click or Enter. Where lines have ticks, those turn the tick instead."""
    tick_turned = Signal(int)
    order_chosen = Signal(object)

    def __init__(self, scheme: Scheme, last_heading: str = "Analysis") -> None:
        sides = [Order.AFTER, Order.BEFORE] if scheme.right_to_left else [Order.BEFORE, Order.AFTER]
        left, right = (side.capitalize() for side in sides)
        columns = [
            Column("", 34),
            Column("Reference", 170),
            Column(left, align=RIGHT),
            Column("Match", 110, Align.AlignCenter),
            Column(right),
            Column(last_heading, 200),
        ]
        super().__init__("Lines", columns, 42)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scheme = scheme
        self.annotator: str | None = None
        self.is_ticked: Callable[[int], bool] | None = None
        self.remark: Callable[[int, Line], tuple[str, str]] = self._analysis
        """The two lines of the last column."""
        self._page: Callable[[int], list[Line]] = lambda number: []
        self._orders = dict(enumerate([Order.TEXT, sides[0], Order.WORD, sides[1]], _WHERE))
        self.setItemDelegate(_Painter(self))
        self.hideColumn(_TICK)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._click)
        self.row_entered.connect(self._enter)
        self.horizontalHeader().sectionClicked.connect(self._sort)

    def offer_ticks(self, is_ticked: Callable[[int], bool]) -> None:
        self.is_ticked = is_ticked
        self.showColumn(_TICK)

    def show_briefly(self) -> None:
        """Without the analyses, where room is scarce."""
        self.hideColumn(_ANALYSIS)

    def show_lines(self, count: int, load: Load, *, stay: bool = False) -> None:
        self._page = lru_cache(64)(lambda number: load(number * PAGE, (number + 1) * PAGE))
        self.fill(count, self._cells, row=self.row if stay else -1, stay=stay)
        if count and not stay:
            widest = max(shape(line.match, Face(_POINTS, True)).width for line in self._page(0))
            self.setColumnWidth(_MATCH, round(min(max(widest + 28, 84), self.width() / 3)))

    def clear(self, placeholder: str) -> None:
        self.set_placeholder(placeholder)
        self.show_lines(0, lambda start, stop: [])

    def line(self, row: int) -> Line:
        return self._page(row // PAGE)[row % PAGE]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.is_ticked and self.row >= 0:
            self._toggle(self.row)
        else:
            super().keyPressEvent(event)

    def _cells(self, row: int) -> Cells:
        """For tooltips, screen readers and copying."""
        line = self.line(row)
        sides = (
            [line.after, line.before] if self.scheme.right_to_left else [line.before, line.after]
        )
        state = "Ticked" if self.is_ticked and self.is_ticked(row) else "Not ticked"
        where = f"{line.title}, {line.reference}"
        label = shown_label(line.words[0], self.annotator) if line.words else None
        segments = segmentation(self.scheme, label.analysis) if label else ""
        about = "\n".join(filter(None, [segments, *self.remark(row, line)]))
        return [state, where, sides[0], line.match, sides[1], about]

    def _analysis(self, row: int, line: Line) -> tuple[str, str]:
        if not line.words:
            return "", "Deleted since the search"
        if line.translation:
            return line.translation, "translation"
        word = line.words[0]
        label = shown_label(word, self.annotator)
        if label is None:
            return "", "not analysed"
        status = label.status.value
        if any(each.review and each.author == label.annotator for each in word.annotations):
            status = "to review"
        confidence = "" if label.confidence is None else f"{int(label.confidence * 100)}%"
        details = [
            headword(self.scheme, label.analysis),
            status,
            isolated(label.annotator),
            confidence,
        ]
        tags = self.scheme.describe_tags(label.analysis, short=True)
        return tags, " · ".join(filter(None, details))

    def _click(self, index: QModelIndex) -> None:
        if self.is_ticked:
            self._toggle(index.row())
        else:
            self._enter(index.row())

    def _enter(self, row: int) -> None:
        if (line := self.line(row)).words:
            self.line_chosen.emit(line)

    def _toggle(self, row: int) -> None:
        self.tick_turned.emit(row)
        self.viewport().update()

    def _sort(self, column: int) -> None:
        if column in self._orders:
            self.order_chosen.emit(self._orders[column])


class _Painter(QStyledItemDelegate):
    def __init__(self, table: KwicTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        table, colours, row, column = self._table, theme().colours, index.row(), index.column()
        line, cell = table.line(row), QRectF(option.rect)
        painter.save()
        painter.setClipRect(cell)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, colours.selection)
        painter.fillRect(QRectF(cell.left(), cell.bottom() - 1, cell.width(), 1), colours.raised)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if column == _TICK:
            _tick_box(painter, cell.center(), bool(table.is_ticked and table.is_ticked(row)))
        elif column == _WHERE:
            _two_lines(painter, cell.adjusted(8, 0, -4, 0), line.reference, line.title)
        elif column == _ANALYSIS:
            label = shown_label(line.words[0], table.annotator) if line.words else None
            decided = label is not None and label.status not in (Status.SUGGESTED, Status.DRAFT)
            state_mark(painter, QPointF(cell.left() + 14, cell.center().y()), accepted=decided)
            _two_lines(painter, cell.adjusted(28, 0, -4, 0), *table.remark(row, line))
        else:
            self._running_text(painter, cell, line, column)
        painter.restore()

    def _running_text(self, painter: QPainter, cell: QRectF, line: Line, column: int) -> None:
        is_rtl, colours = self._table.scheme.right_to_left, theme().colours
        face = Face(_POINTS, True) if is_rtl else Face(11)
        if column == _MATCH:
            box(painter, cell.adjusted(4, 3, -4, -4), colours.updated_fill)
            text = shape(line.match, face)
            x = cell.center().x() - text.width / 2
        else:
            is_before = (column == _RIGHT_SIDE) == is_rtl
            words = line.before if is_before else line.after
            text = shape(_fitted(words, font_of(face), cell.width() - 6, is_before), face)
            x = cell.right() - 2 - text.width if column == _LEFT_SIDE else cell.left() + 2
        text.paint(painter, x, cell.center().y() + zoomed(5), colours.text)


def _fitted(text: str, font: QFont, width: float, keep_end: bool) -> str:
    """As many whole words as there is room for, counted from the match."""
    metrics = QFontMetricsF(font)
    words = for_display(text).split()
    kept: list[str] = []
    for word in reversed(words) if keep_end else words:
        width -= metrics.horizontalAdvance(word.replace(ABBREVIATION_MARK, "") + " ")
        if width < 0 and kept:
            break
        kept.append(word)
    return " ".join(reversed(kept) if keep_end else kept)


def _two_lines(painter: QPainter, cell: QRectF, first: str, second: str) -> None:
    colours, half = theme().colours, cell.height() / 2
    _line(painter, cell.adjusted(0, 2, 0, 2 - half), first, fonts().latin(10), colours.text)
    _line(painter, cell.adjusted(0, half - 1, 0, -3), second, fonts().latin(8.5), colours.muted)


def _line(painter: QPainter, room: QRectF, text: str, font: QFont, colour: QColor) -> None:
    painter.setFont(font)
    painter.setPen(colour)
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    shown = QFontMetricsF(font).elidedText(
        for_display(text), Qt.TextElideMode.ElideRight, room.width()
    )
    painter.drawText(room, LEFT | Qt.TextFlag.TextDontClip, shown)


def _tick_box(painter: QPainter, centre: QPointF, is_ticked: bool) -> None:
    colours, half = theme().colours, zoomed(9)
    square = QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half)
    if is_ticked:
        box(painter, square, colours.accent)
        tick(painter, centre, colours.on_accent)
    else:
        box(painter, square, colours.surface, colours.faint)
