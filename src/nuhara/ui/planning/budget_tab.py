"""What a sum or a date is expected to buy."""

from datetime import date

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from nuhara.ui.analysis.section_page import SectionPage
from nuhara.ui.planning.controls import amount, day
from nuhara.ui.widgets.controls import button, label


class BudgetTab(QWidget):
    changed = Signal()
    report_requested = Signal()
    numbers_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.budget = amount("Budget", 0, 0, 1e10)
        self.budget.setSpecialValueText("no limit")
        self.budget.setStepType(QAbstractSpinBox.StepType.AdaptiveDecimalStepType)
        self.has_deadline = QCheckBox("Deadline")
        self.deadline = day("Deadline", QDate.currentDate().addYears(1))
        self.deadline.setEnabled(False)
        self.has_deadline.toggled.connect(self.deadline.setEnabled)
        for signal in (
            self.budget.valueChanged,
            self.has_deadline.toggled,
            self.deadline.dateChanged,
        ):
            signal.connect(self.changed)
        self.page = SectionPage()
        head = QHBoxLayout()
        head.setSpacing(12)
        for widget in (label("Budget"), self.budget, self.has_deadline, self.deadline):
            head.addWidget(widget)
        head.addStretch()
        head.addWidget(button("Export &Numbers…", self.numbers_requested.emit))
        head.addWidget(button("Save &Report…", self.report_requested.emit))
        column = QVBoxLayout(self)
        column.addLayout(head)
        column.addWidget(self.page, 1)

    def limits(self) -> tuple[float | None, date | None]:
        deadline = date(*self.deadline.date().getDate()) if self.has_deadline.isChecked() else None
        return self.budget.value() or None, deadline

    def count_in_hours(self, in_hours: bool) -> None:
        """A number of hours is no sum of money, so a change of unit clears it."""
        if in_hours != bool(self.budget.suffix()):
            self.budget.setSuffix(" hours" * in_hours)
            self.budget.setValue(0)
