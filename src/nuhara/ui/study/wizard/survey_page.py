"""The wizard's page for a survey."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from nuhara.study.design.design import Design
from nuhara.study.design.surveys import Question, QuestionKind
from nuhara.ui.study.wizard.pickers import Choice, line, side_by_side
from nuhara.ui.widgets.controls import button
from nuhara.ui.widgets.number_box import NumberBox

_KINDS = {
    QuestionKind.CHOICE: "One choice",
    QuestionKind.CHOICES: "Several choices",
    QuestionKind.SCALE: "A scale",
    QuestionKind.NUMBER: "A number",
    QuestionKind.TEXT: "Free text",
}
_NO_LIMIT = 1e9


class SurveyPage(QWidget):
    words = "A follow-up question is asked only after certain answers to an earlier one."

    def __init__(self, survey: str) -> None:
        super().__init__()
        self._survey, self.title = survey, f"{survey.capitalize()} survey"
        self._questions: list[Question] = []
        self.listed = QListWidget()
        self.listed.setWordWrap(True)
        self.listed.setAccessibleName("Questions")
        self.form = _QuestionForm()
        buttons = (
            button("Add", self._add),
            button("Remove", self._remove),
            button("Up", lambda: self._move(-1)),
            button("Down", lambda: self._move(1)),
        )
        left = QVBoxLayout()
        left.addWidget(self.listed)
        left.addLayout(side_by_side(*buttons))
        columns = QHBoxLayout(self)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.addLayout(left, 4)
        columns.addWidget(self.form, 5)
        self._editing = -1
        self.listed.currentRowChanged.connect(self._turn)
        self.form.text.textEdited.connect(lambda text: self.listed.currentItem().setText(text))

    def show_design(self, design: Design) -> None:
        self._questions = list(design.surveys[self._survey])
        self._list(0)

    def apply(self, design: Design) -> Design:
        self._keep()
        return replace(design, surveys={**design.surveys, self._survey: tuple(self._questions)})

    def _keep(self) -> None:
        if self._editing >= 0:
            self._questions[self._editing] = self.form.question()

    def _turn(self, row: int) -> None:
        self._keep()
        self._editing = row
        self.form.setEnabled(row >= 0)
        if row >= 0:
            self.form.show_question(self._questions[row], self._questions[:row])

    def _list(self, row: int) -> None:
        self._editing = -1
        self.listed.blockSignals(True)
        self.listed.clear()
        self.listed.addItems([each.text for each in self._questions])
        self.listed.setCurrentRow(min(row, len(self._questions) - 1))
        self.listed.blockSignals(False)
        self._turn(self.listed.currentRow())

    def _add(self) -> None:
        self._keep()
        taken = {each.id for each in self._questions}
        key = next(
            f"question_{n}" for n in range(1, len(taken) + 2) if f"question_{n}" not in taken
        )
        self._questions.insert(self._editing + 1, Question(key, "A new question"))
        self._list(self._editing + 1)
        self.form.text.setFocus()
        self.form.text.selectAll()

    def _remove(self) -> None:
        if self._editing >= 0:
            del self._questions[self._editing]
            self._list(self._editing)

    def _move(self, step: int) -> None:
        self._keep()
        if self._editing >= 0 and 0 <= (to := self._editing + step) < len(self._questions):
            self._questions.insert(to, self._questions.pop(self._editing))
            self._list(to)


class _QuestionForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text, self.id = line("Question"), line("Column name")
        self.kind = Choice("Kind", _KINDS)
        self.options = QPlainTextEdit(tabChangesFocus=True)
        self.options.setAccessibleName("Options")
        self.options.setPlaceholderText(
            "Write each option, or each point of a scale, on its own line."
        )
        self.least, self.most = (NumberBox(minimum=-_NO_LIMIT, maximum=_NO_LIMIT) for _ in range(2))
        self.required = QCheckBox("Must be answered")
        self.follows = Choice("Follows", {})
        self.when = line(
            "After the answers", "Leave empty for any answer, or list some: Yes; Perhaps"
        )
        self._earlier: list[str] = []
        self._range = side_by_side(self.least, "to", self.most, stretch=True)
        self._form = form = QFormLayout(self)
        form.setContentsMargins(8, 0, 0, 0)
        form.addRow("Question", self.text)
        form.addRow("Column name", self.id)
        form.addRow("Answer", side_by_side(self.kind, self.required))
        form.addRow("Options", self.options)
        form.addRow("From", self._range)
        form.addRow("Follows", self.follows)
        form.addRow("After", self.when)
        self.follows.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.kind.currentIndexChanged.connect(self._fit)
        self.follows.currentIndexChanged.connect(self._fit)

    def show_question(self, question: Question, earlier: Sequence[Question]) -> None:
        self.text.setText(question.text)
        self.text.setCursorPosition(0)
        self.id.setText(question.id)
        self.kind.set_value(question.kind)
        self.options.setPlainText("\n".join(question.options))
        self.least.setValue(question.least)
        self.most.setValue(min(question.most, _NO_LIMIT))
        self.required.setChecked(question.required)
        leading = {"": "No other question", **{each.id: each.text for each in earlier}}
        leading.setdefault(question.follows, f"{question.follows} (no earlier question)")
        self._earlier = list(leading)
        self.follows.clear()
        self.follows.addItems(list(leading.values()))
        self.follows.setCurrentIndex(self._earlier.index(question.follows))
        self.when.setText("; ".join(question.when))
        self._fit()

    def question(self) -> Question:
        kind, follows = self.kind.value, self._earlier[self.follows.currentIndex()]
        options = [each.strip() for each in self.options.toPlainText().splitlines()]
        if kind is not QuestionKind.SCALE:
            options = list(filter(None, options)) if kind.has_options else []
        return Question(
            self.id.text().strip(),
            self.text.text().strip(),
            kind,
            tuple(options),
            self.required.isChecked(),
            follows,
            tuple(filter(None, re.split(r"\s*;\s*", self.when.text().strip()))) if follows else (),
            self.least.value(),
            self.most.value() if self.most.value() < _NO_LIMIT else math.inf,
        )

    def _fit(self) -> None:
        self._form.setRowVisible(self.options, self.kind.value.has_options)
        self._form.setRowVisible(self._range, self.kind.value is QuestionKind.NUMBER)
        self._form.setRowVisible(self.when, self.follows.currentIndex() > 0)
