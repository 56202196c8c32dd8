"""The form for one word, generated from the scheme."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from nuhara.corpus.worksheet import ENTRY, LENGTH, MEANING
from nuhara.morph.scheme import SEGMENTATION, Scheme
from nuhara.ui.annotate.choice_row import ChoiceRow
from nuhara.ui.annotate.label_colours import coloured_values
from nuhara.ui.annotate.meaning_row import MeaningRow
from nuhara.ui.annotate.paint_helpers import smooth_painter, zoomed
from nuhara.ui.annotate.row import Row, RowState
from nuhara.ui.annotate.text_row import TextRow
from nuhara.ui.annotate.word_row import WordRow
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import theme

HEADLINE = "headline"
"""The large word, in a scheme where it is not a decision."""
_MARGIN = 2
_STEP_GAP = 5


class FieldForm(QWidget):
    completed = Signal(str)

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        script = scheme.right_to_left
        if scheme.segments:
            self.word = WordRow(SEGMENTATION, scheme.step_of(SEGMENTATION), in_script=script)
        elif scheme.target == "span":
            self.word = WordRow(LENGTH, "Span", in_script=script)
        else:
            self.word = WordRow(HEADLINE, "", in_script=script)
        self.rows: dict[str, Row] = {self.word.name: self.word}
        for each in scheme.fields:
            if each.kind == "choice":
                coloured = coloured_values(scheme) if each.name == scheme.caption else ()
                self.rows[each.name] = ChoiceRow(each.name, each.label, coloured=coloured)
            elif each.kind == "text":
                self.rows[each.name] = TextRow(each.name, each.label, in_script=script)
        self.rows[ENTRY] = ChoiceRow(ENTRY, "Entry")
        self.rows[MEANING] = MeaningRow()
        self.completions = ChoiceRow("", "", in_script=script)
        self.completions.setAccessibleName("Completions")
        self.completions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.completions.chosen.connect(lambda _, value: self.completed.emit(value))
        self._step_of = {each.name: each.step for each in scheme.fields}
        self._shown: list[Row] = []
        self._rules: list[int] = []
        for row in (*self.rows.values(), self.completions):
            row.setParent(self)
            row.hide()
        fonts().changed.connect(self._arrange)

    @property
    def current(self) -> Row | None:
        return next((row for row in self._shown if row.state.is_current), None)

    @property
    def shown_rows(self) -> Sequence[Row]:
        return self._shown

    def show_rows(self, states: Mapping[str, RowState]) -> None:
        old, self._shown = self._shown, [self.rows[name] for name in states]
        for row in self._shown:
            row.set_state(states[row.name])
        if self.current is None or self.current.pending is None:
            offered = self.current.state.options if isinstance(self.current, TextRow) else ()
            self.completions.in_script = bool(self.current and self.current.in_script)
            self.completions.set_state(RowState(is_current=bool(offered), options=offered))
        self._arrange()
        # The focus moves on before its row is hidden, or Qt would choose where it goes.
        if self.current and self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.current.setFocus()
        for row in old:
            if row not in self._shown:
                row.drop_pending()
                row.hide()

    def take_pending(self) -> tuple[str, str] | None:
        """The row and the value that was typed there but not yet chosen."""
        for row in self._shown:
            if (value := row.pending) is not None:
                row.drop_pending()
                return row.name, value
        return None

    def show_completions(self, options: Sequence[tuple[str, str]]) -> None:
        self.completions.set_state(RowState(is_current=True, options=tuple(options)))
        self._arrange()

    def step_completion(self, step: int) -> bool:
        """False if there are none."""
        options, row = self.completions.state.options, self.current
        if not options or not isinstance(row, TextRow):
            return False
        values, value = [value for value, _ in options], self.completions.state.value
        if row.name == MEANING and step < 0 and value not in values:
            return False
        at = values.index(value) + step if value in values else min(step, 0)
        row.propose(value := values[at % len(values)])
        self.completions.set_state(RowState(value, is_current=True, options=options))
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.fillRect(event.rect(), theme().colours.surface)
            painter.setPen(QPen(theme().colours.raised, 1))
            for y in self._rules:
                painter.drawLine(QPointF(12, y + 0.5), QPointF(self.width() - 12, y + 0.5))

    def _arrange(self) -> None:
        """By hand, because a row's height follows its focus and a layout would settle late."""
        width, y = self.width() - 2 * _MARGIN, _MARGIN
        rules, step = [], None
        has_completions = bool(self.completions.state.options)
        for row in self._shown:
            own_step = (
                step if row.name in (ENTRY, MEANING) else self._step_of.get(row.name, row.name)
            )
            if step not in (None, own_step):
                rules.append(y + round(zoomed(_STEP_GAP / 2)))
                y += round(zoomed(_STEP_GAP))
            step = own_step
            for each in (row, self.completions)[: 1 + (has_completions and row is self.current)]:
                each.setGeometry(_MARGIN, y, width, height := each.height_at(width))
                each.show()
                y += height
        self.completions.setVisible(has_completions)
        self.setMinimumHeight(y + _MARGIN)
        if rules != self._rules:
            self._rules = rules
            self.update()
