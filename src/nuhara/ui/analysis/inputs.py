"""The questions that a reader can put to a fit: a prediction, a forecast, a plan."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QGridLayout,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from nuhara.analysis.timing.options import ForecastOptions
from nuhara.analysis.timing.power import Plan
from nuhara.analysis.timing.prediction import ANY, CHOICES, Predictor
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import label, plain_tip
from nuhara.ui.widgets.number_box import NumberBox

W = TypeVar("W", bound=QWidget)


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False


def ignoring_wheel(widget: W) -> W:
    """So that scrolling a page never changes a value that passes under the pointer."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))
    return widget


class _Form(QFrame):
    """A card of fields in a row, each under its name."""

    changed = Signal()

    def __init__(self, fields: Mapping[str, QWidget]) -> None:
        super().__init__()
        styled(self, "card")
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(18, 12, 18, 14)
        self.grid.setHorizontalSpacing(16)
        self.grid.setColumnStretch(len(fields), 1)
        for column, (name, field) in enumerate(fields.items()):
            field.setAccessibleName(name)
            field.setMinimumWidth(130)
            self.grid.addWidget(label(name, "muted"), 1, column)
            self.grid.addWidget(ignoring_wheel(field), 2, column)
            if isinstance(field, QSpinBox | QDoubleSpinBox):
                field.valueChanged.connect(self.changed)


def _count(low: int, high: int, value: float, suffix: str = "") -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high, suffix=suffix)
    box.setGroupSeparatorShown(True)
    box.setValue(round(value))
    return box


class ForecastForm(_Form):
    def __init__(self) -> None:
        words, rate = _count(0, 2_000_000_000, ForecastOptions().words), NumberBox(maximum=1e6)
        words.setStepType(QAbstractSpinBox.StepType.AdaptiveDecimalStepType)
        super().__init__({"Words still to do": words, "Pay for an hour": rate})
        self.words, self.rate = words, rate


class PlanForm(_Form):
    def __init__(self) -> None:
        usual = Plan()
        fields = {
            "Saving to detect": _count(1, 95, usual.effect_percent, "%"),
            "Chance of finding it": _count(50, 99, 100 * usual.power, "%"),
            "Conditions": _count(2, 200, usual.conditions),
            "Sentences": _count(2, 2000, usual.sentences),
        }
        super().__init__(fields)
        self.saving, self.power, self.conditions, self.sentences = fields.values()

    def plan(self) -> Plan:
        sizes = self.conditions.value(), self.sentences.value()
        return Plan(self.saving.value(), *sizes, power=self.power.value() / 100)


class CovariatesForm(QFrame):
    """Hidden while the data has no survey answers."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        styled(self, "card")
        self.boxes: dict[str, QCheckBox] = {}
        self._questions: Mapping[str, str] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(18, 12, 18, 14)
        self._grid.addWidget(label("Survey answers to use as covariates", "heading"), 0, 0, 1, -1)
        self.hide()

    def offer(self, questions: Mapping[str, str]) -> None:
        if questions == self._questions:
            return
        self._questions, chosen = questions, self.chosen()
        while self.boxes:
            self.boxes.popitem()[1].deleteLater()
        for at, (name, question) in enumerate(questions.items()):
            box = self.boxes[name] = QCheckBox(question.replace("&", "&&"))
            box.setChecked(name in chosen)
            box.toggled.connect(self.changed)
            box.setToolTip(plain_tip(question))
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(box, 1 + at // 2, at % 2)
        self.setVisible(bool(questions))
        if self.chosen() != chosen and questions:
            self.changed.emit()

    def chosen(self) -> tuple[str, ...]:
        return tuple(name for name, box in self.boxes.items() if box.isChecked())


class PredictionForm(_Form):
    def __init__(self) -> None:
        choices = {name: QComboBox() for name in CHOICES}
        super().__init__({name.capitalize(): box for name, box in choices.items()})
        self.choices = choices
        self.answer = label(wrap=True)
        self._predictor: Predictor | None = None
        self.grid.addWidget(label("Predict a time", "heading"), 0, 0, 1, -1)
        self.grid.addWidget(self.answer, 3, 0, 1, -1)
        for box in choices.values():
            box.activated.connect(self._predict)

    def use(self, predictor: Predictor | None) -> None:
        self._predictor = predictor
        self.setVisible(predictor is not None)
        if predictor:
            for name, box in self.choices.items():
                chosen = box.currentData()
                box.clear()
                for level in predictor.effects.get(name, [ANY]):
                    box.addItem(level, level)
                box.setCurrentIndex(max(box.findData(chosen), 0))
                box.setEnabled(box.count() > 2)
            self._predict()

    def _predict(self) -> None:
        if self._predictor:
            chosen = {name: box.currentData() for name, box in self.choices.items()}
            self.answer.setText(self._predictor.predict(**chosen).sentence())
