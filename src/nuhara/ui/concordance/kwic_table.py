"""Keyword-in-context lines, read a page at a time as they come into view."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from PySide6.QtCore import QModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from nuhara.corpus.analysis_text import headword, isolated, segmentation
from nuhara.corpus.document import Status
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.kwic import Line, shown_label
from nuhara.messages import percent
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import for_display
from nuhara.ui.annotate.paint_helpers import box, state_mark, tick, zoomed
from nuhara.ui.concordance.wrapping_table import Caption, WrappingTable, paint_background
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import ABBREVIATION_MARK, Face, font_of, shape
from nuhara.ui.widgets.table import RIGHT, Align, Cells, Column, ModelIndex

Load: TypeAlias = Callable[[int, int], list[Line]]
"""Reads the lines from one number up to another."""

PAGE = 32
_TICK, _WHERE, _LEFT_SIDE, _MATCH, _RIGHT_SIDE, _ANALYSIS = range(6)
_POINTS = 14
_INDENTS = {_WHERE: 8, _ANALYSIS: 28}
_MARGIN = 4
_WIDEST = {_WHERE: 0.19, _MATCH: 0.3, _ANALYSIS: 0.28}
"""Shares of the table's width. What is longer wraps."""
_MEASURED_ROWS = 12
_LONG_STEP = 24


class KwicTable(WrappingTable):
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
        super().__init__("Lines", columns)
        self.scheme = scheme
        self.face = Face(_POINTS, True) if scheme.right_to_left else Face(11)
        self.annotator: str | None = None
        self.is_ticked: Callable[[int], bool] | None = None
        self.remark: Callable[[int, Line], tuple[str, str]] = self._analysis
        """The two lines of the last column."""
        self.short_title: Callable[[str], str] = str
        self._page: Callable[[int], list[Line]] = lambda number: []
        self._orders = dict(enumerate([Order.TEXT, sides[0], Order.WORD, sides[1]], _WHERE))
        self.setItemDelegate(_Painter(self))
        self.hideColumn(_TICK)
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
        self.fit()

    def fit_columns(self) -> None:
        if not (rows := range(min(self.rows.count, _MEASURED_ROWS))):
            return
        needed = {
            column: max(Caption.unwrapped_width(self._texts(row, column)) for row in rows)
            + indent
            + _MARGIN
            for column, indent in _INDENTS.items()
        }
        needed[_MATCH] = max(shape(line.match, self.face).width for line in self._page(0)) + 28
        for column, width in needed.items():
            widest = _WIDEST[column] * self.width()
            self.setColumnWidth(column, round(min(max(width, zoomed(100)), widest)))

    def height_of(self, row: int) -> float:
        shown = (column for column in _INDENTS if not self.isColumnHidden(column))
        return max(self.caption(row, column).height for column in shown)

    def caption(self, row: int, column: int) -> Caption:
        """The reference or the analysis."""
        width = self.columnWidth(column) - _INDENTS[column] - _MARGIN
        return Caption(self._texts(row, column), width)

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

    def _texts(self, row: int, column: int) -> tuple[str, str]:
        line = self.line(row)
        if column == _WHERE:
            return line.reference, self.short_title(line.title)
        first, second = self.remark(row, line)
        # A line is better broken between steps than before a step's last tag.
        steps = first.split(" · ")
        return " · ".join(
            s.replace(" ", "\u00a0") if len(s) < _LONG_STEP else s for s in steps
        ), second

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
        confidence = "" if label.confidence is None else percent(label.confidence, 0)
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
        table, row, column = self._table, index.row(), index.column()
        painter.save()
        line, cell = table.line(row), paint_background(painter, option)
        if column == _TICK:
            _tick_box(painter, cell.center(), bool(table.is_ticked and table.is_ticked(row)))
        elif column in _INDENTS:
            table.caption(row, column).paint(painter, cell.adjusted(_INDENTS[column], 0, 0, 0))
        else:
            self._running_text(painter, cell, line, column)
        if column == _ANALYSIS:
            label = shown_label(line.words[0], table.annotator) if line.words else None
            decided = label is not None and label.status not in (Status.SUGGESTED, Status.DRAFT)
            state_mark(painter, QPointF(cell.left() + 14, cell.center().y()), accepted=decided)
        painter.restore()

    def _running_text(self, painter: QPainter, cell: QRectF, line: Line, column: int) -> None:
        face, colours = self._table.face, theme().colours
        band = QRectF(cell.left(), cell.center().y() - zoomed(18), cell.width(), zoomed(35))
        if column == _MATCH:
            box(painter, band.adjusted(4, 0, -4, 0), colours.updated_fill)
            text = shape(line.match, face)
            x = cell.center().x() - text.width / 2
        else:
            is_before = (column == _RIGHT_SIDE) == face.right_to_left
            side = line.before if is_before else line.after
            words = _fitted(side, font_of(face), cell.width() - 6, is_before)
            text = shape(" ".join(words), face)
            x = cell.right() - 2 - text.width if column == _LEFT_SIDE else cell.left() + 2
            for at in range(len(words)):
                if at - len(words) * is_before in line.marked:
                    end, width = (
                        shape(" ".join(words[: at + 1]), face).width,
                        shape(words[at], face).width,
                    )
                    left = x + (text.width - end if face.right_to_left else end - width)
                    word = QRectF(left - 2, band.top(), width + 4, band.height())
                    box(painter, word, None, colours.updated)
        text.paint(painter, x, cell.center().y() + zoomed(5), colours.text)


def _fitted(text: str, font: QFont, width: float, keep_end: bool) -> list[str]:
    """As many whole words as there is room for, counted from the match."""
    metrics = QFontMetricsF(font)
    words = for_display(text).split()
    kept: list[str] = []
    for word in reversed(words) if keep_end else words:
        width -= metrics.horizontalAdvance(word.replace(ABBREVIATION_MARK, "") + " ")
        if width < 0 and kept:
            break
        kept.append(word)
    return kept[::-1] if keep_end else kept


def _tick_box(painter: QPainter, centre: QPointF, is_ticked: bool) -> None:
    colours, half = theme().colours, zoomed(9)
    square = QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half)
    if is_ticked:
        box(painter, square, colours.accent)
        tick(painter, centre, colours.on_accent)
    else:
        box(painter, square, colours.surface, colours.faint)
