"""A survey as a form. Follow-up questions appear as answers call for them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QLocale, QTimer, Signal
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from nuhara.study.design.surveys import (
    Answer,
    Answers,
    Question,
    QuestionKind,
    asked,
    faults,
    spelled,
)
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import label

_ROW_LETTERS = 80
_MOST_COLUMNS = 5
_MARGIN = 40


class QuestionCard(QFrame):
    changed = Signal()

    def __init__(self, question: Question, answer: Answer | None) -> None:
        super().__init__()
        styled(self, "card")
        self.question = question
        self.setAccessibleName(question.text)
        self.options: dict[str, QAbstractButton] = {}
        self.field: QLineEdit | QPlainTextEdit | None = None
        self.fault = label(role="error", wrap=True)
        asking = label(question.text + ("" if question.required else "  (optional)"), wrap=True)
        asking.setFont(fonts().latin(11.5))
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 12, 16, 12)
        column.setSpacing(8)
        column.addWidget(asking)
        if question.kind.has_options:
            column.addLayout(self._offer(spelled(answer)))
        else:
            column.addWidget(self._ask_for_text("".join(spelled(answer))))
        column.addWidget(self.fault)
        self.fault.hide()

    @property
    def answer(self) -> Answer:
        chosen = [value for value, box in self.options.items() if box.isChecked()]
        if isinstance(self.field, QLineEdit):
            return _number(self.field.text())
        if self.field is not None:
            return self.field.toPlainText()
        if self.question.kind is QuestionKind.CHOICES or not chosen:
            return chosen
        return int(chosen[0]) if self.question.kind is QuestionKind.SCALE else chosen[0]

    def show_fault(self, fault: str) -> None:
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))

    def _offer(self, chosen: Sequence[str]) -> QGridLayout:
        question, grid = self.question, QGridLayout()
        is_scale = question.kind is QuestionKind.SCALE
        fitting = _ROW_LETTERS // max(len(each) + 1 for each in question.options)
        columns = len(question.options) if is_scale else max(1, min(fitting, _MOST_COLUMNS))
        for at, (value, text) in enumerate(zip(question.answers, question.options, strict=True)):
            kind = QCheckBox if question.kind is QuestionKind.CHOICES else QRadioButton
            box = self.options[value] = kind((value if is_scale else text).replace("&", "&&"))
            box.setChecked(value in chosen)
            box.clicked.connect(self.changed)
            grid.addWidget(box, *divmod(at, columns))
            if is_scale:
                box.setAccessibleName(f"{value} {text}")
                grid.addWidget(label(text, "muted", wrap=True), 1, at)
        for column in range(columns):
            grid.setColumnStretch(column, 1)
        self.setFocusProxy(self.options[question.answers[0]])
        return grid

    def _ask_for_text(self, text: str) -> QWidget:
        if self.question.kind is QuestionKind.NUMBER:
            self.field = QLineEdit(text)
            self.field.setMaximumWidth(140)
        else:
            self.field = QPlainTextEdit(text, tabChangesFocus=True)
            self.field.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 12)
        self.field.setAccessibleName(self.question.text)
        self.field.textChanged.connect(lambda *_: self.changed.emit())
        self.setFocusProxy(self.field)
        return self.field


class SurveyForm(QScrollArea):
    changed = Signal()

    def __init__(self, questions: Sequence[Question], answers: Answers) -> None:
        super().__init__(widgetResizable=True)
        self._questions = questions
        self.cards = {each.id: QuestionCard(each, answers.get(each.id)) for each in questions}
        sheet = QWidget()
        column = QVBoxLayout(sheet)
        column.setContentsMargins(0, 0, 6, 0)
        column.setSpacing(10)
        for card in self.cards.values():
            column.addWidget(card)
            card.changed.connect(self._follow)
            card.changed.connect(self.changed)
        column.addStretch(1)
        self.setWidget(sheet)
        self._follow()

    @property
    def answers(self) -> Answers:
        return {key: card.answer for key, card in self.cards.items()}

    def check(self) -> bool:
        """Mark what is missing or wrong, and go to the first such question."""
        found = faults(self._questions, self.answers)
        for key, card in self.cards.items():
            card.show_fault(found.get(key, ""))
        for key in list(found)[:1]:
            self.cards[key].setFocus()
            # Later, once the cards have grown by their messages.
            QTimer.singleShot(0, self, partial(self._scroll_to, self.cards[key]))
        return not found

    def _scroll_to(self, card: QuestionCard) -> None:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        middle = card.geometry().center()
        self.ensureVisible(middle.x(), middle.y(), 0, card.height() // 2 + _MARGIN)

    def _follow(self) -> None:
        shown = {each.id for each in asked(self._questions, self.answers)}
        for key, card in self.cards.items():
            card.setHidden(key not in shown)
            if not card.question.fault(card.answer):
                card.show_fault("")


def _number(text: str) -> Answer:
    """Text that is no number stays text, for the question to find fault with."""
    locale = QLocale.c() if "." in text else QLocale()
    locale.setNumberOptions(QLocale.NumberOption.RejectGroupSeparator)
    value, is_number = locale.toDouble(text)
    return float(value) if is_number else text
