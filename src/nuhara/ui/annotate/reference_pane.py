"""Beneath the form: the word's entry, how it was analysed before, and its paradigm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QMouseEvent, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from nuhara.ui.annotate.paint_helpers import (
    MEANING,
    TAGS,
    TRANSLITERATION,
    box,
    smooth_painter,
    zoomed,
)
from nuhara.ui.annotate.paradigm_tables import ParadigmTable
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.shaped_text import Face, Shaped, shape

_MARGIN = 12
_HEADING = Face(8.5, bold=True)
_FORM = Face(14, True)
_LINE, _FORM_LINE = 19, 27
_MOST_LINES = 6


class EarlierAnalysis(NamedTuple):
    word: str
    tags: str
    meaning: str
    times: int
    is_present: bool


@dataclass(frozen=True, slots=True)
class Reference:
    headword: str = ""
    transliteration: str = ""
    meanings: str = ""
    source: str = ""
    links: Sequence[tuple[str, str]] = ()
    earlier: Sequence[EarlierAnalysis] = ()
    paradigm_title: str = ""
    paradigm: Sequence[ParadigmTable] = ()


class _Text(NamedTuple):
    shaped: Shaped
    x: float
    baseline: float
    colour: str
    """The name of its role, so that it follows the theme."""


class ReferencePane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.reference = Reference()
        self.links: dict[str, QRectF] = {}
        """By address."""
        self._texts: list[_Text] = []
        self._marks: list[QRectF] = []
        self._rules: list[float] = []
        self._y = 0.0
        self.setAccessibleName("Entry, earlier analyses and paradigm")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_reference(self, reference: Reference) -> None:
        self.reference = reference
        self.setAccessibleDescription(f"{reference.headword} {reference.meanings}")
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._link_at(event) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (address := self._link_at(event)):
            QDesktopServices.openUrl(QUrl(address))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, reach = theme().colours, event.rect().adjusted(0, -40, 0, 40)
        with smooth_painter(self) as painter:
            painter.fillRect(event.rect(), colours.surface)
            painter.setPen(QPen(colours.raised, 1))
            for y in self._rules:
                painter.drawLine(QPointF(_MARGIN, y), QPointF(self._right, y))
            for rect in self._marks:
                box(painter, rect, colours.selection, colours.accent)
            for shaped, x, baseline, colour in self._texts:
                if reach.top() <= baseline <= reach.bottom():
                    shaped.paint(painter, x, baseline, getattr(colours, colour))

    @property
    def _right(self) -> float:
        return self.width() - _MARGIN

    def _link_at(self, event: QMouseEvent) -> str:
        return next((to for to, rect in self.links.items() if rect.contains(event.position())), "")

    def _arrange(self) -> None:
        self._texts, self._marks, self._rules, self.links, self._y = [], [], [], {}, 0
        reference = self.reference
        if reference.headword:
            self._set_entry(reference)
        if reference.earlier:
            self._set_heading("Analysed before in this project")
            for each in reference.earlier:
                self._set_earlier(each)
        if reference.paradigm:
            self._set_heading(reference.paradigm_title)
            for table in reference.paradigm:
                self._set_table(table)
        self.setMinimumHeight(round(self._y + zoomed(4)))
        self.update()

    def _put(self, shaped: Shaped, x: float, drop: float, colour: str) -> float:
        """Returns where it ends."""
        self._texts.append(_Text(shaped, x, self._y + zoomed(drop), colour))
        return x + shaped.width

    def _set_rule(self) -> None:
        self._rules.append(round(self._y + zoomed(3)) + 0.5)
        self._y += zoomed(5)

    def _set_heading(self, text: str) -> None:
        self._set_rule()
        self._put(shape(text, _HEADING, self._right - _MARGIN), _MARGIN, 14, "muted")
        self._y += zoomed(_LINE + 1)

    def _set_entry(self, entry: Reference) -> None:
        self._set_rule()
        right = self._right
        for name, address in reversed(entry.links):
            link = shape(name, TAGS)
            right -= link.width
            self._put(link, right, 21, "accent")
            self.links[address] = QRectF(right, self._y + zoomed(6), link.width, zoomed(22))
            right -= zoomed(12)
        x = self._put(shape(entry.headword, Face(18, True), right - _MARGIN), _MARGIN, 23, "text")
        if entry.transliteration:
            x += zoomed(8)
            self._put(
                shape(entry.transliteration, TRANSLITERATION, max(right - x, 0)), x, 22, "muted"
            )
        self._y += zoomed(33)
        x = _MARGIN
        for line in _wrapped(entry.meanings, self._right - _MARGIN):
            x = self._put(line, _MARGIN, 13, "text")
            self._y += zoomed(_LINE)
        if entry.meanings and entry.source:
            source = shape(entry.source, TAGS, self._right - _MARGIN)
            self._y -= zoomed(_LINE) * (x + source.width + zoomed(8) <= self._right)
            self._put(source, self._right - source.width, 13, "faint")
            self._y += zoomed(_LINE)

    def _set_earlier(self, earlier: EarlierAnalysis) -> None:
        if earlier.is_present:
            width = self._right - _MARGIN + 12
            self._marks.append(QRectF(_MARGIN - 6, self._y, width, zoomed(_FORM_LINE)))
        times = shape(f"{earlier.times:,}×", TAGS)
        self._put(times, self._right - times.width, 18, "muted")
        right = self._right - times.width - zoomed(6)
        x = self._put(shape(earlier.word, _FORM, zoomed(120)), _MARGIN, 19, "text") + zoomed(8)
        x = self._put(shape(earlier.tags, TAGS, max(right - x, 0)), x, 18, "muted") + zoomed(8)
        if earlier.meaning and right - x > zoomed(30):
            self._put(shape(earlier.meaning, MEANING, right - x), x, 18, "text")
        self._y += zoomed(_FORM_LINE)

    def _set_table(self, table: ParadigmTable) -> None:
        left = _MARGIN + zoomed(44)
        width = min((self._right - left) / len(table.columns), zoomed(130))
        ends = {name: left + width * at for at, name in enumerate(table.columns, 1)}
        for name, end in ends.items():
            heading = shape(name, TAGS, width)
            self._put(heading, end - zoomed(6) - heading.width, 13, "muted")
        self._y += zoomed(_LINE)
        for row, cells in table.rows.items():
            self._put(shape(row, TAGS), _MARGIN, 18, "muted")
            for name, cell in cells.items():
                form = shape(cell.form, _FORM, width - zoomed(8))
                x = ends[name] - zoomed(6) - form.width
                self._put(form, x, 19, "text")
                if cell.is_marked:
                    size = form.width + zoomed(12), zoomed(_FORM_LINE + 1)
                    self._marks.append(QRectF(x - zoomed(6), self._y, *size))
            self._y += zoomed(_FORM_LINE)
        self._y += zoomed(4)


def _wrapped(text: str, width: float) -> list[Shaped]:
    lines: list[str] = []
    for word in text.split():
        joined = f"{lines[-1]} {word}" if lines else ""
        if joined and (len(lines) == _MOST_LINES or shape(joined, MEANING).width <= width):
            lines[-1] = joined
        else:
            lines.append(word)
    return [shape(line, MEANING, width) for line in lines]
