"""What a sum or a date is expected to buy."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractSpinBox, QHBoxLayout, QVBoxLayout, QWidget

from nuhara.corpus.team.staffing import read_day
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
        self.deadline = day("Deadline", "none")
        self._deadline: date | None = None
        self.budget.valueChanged.connect(self.changed)
        self.deadline.editingFinished.connect(self._read_deadline)
        self.page = SectionPage()
        self.page.setAccessibleName("Budget")
        head = QHBoxLayout()
        head.setSpacing(12)
        for widget in (label("Budget"), self.budget, label("Deadline"), self.deadline):
            head.addWidget(widget)
        head.addStretch()
        head.addWidget(button("Export &Numbers…", self.numbers_requested.emit))
        head.addWidget(button("Save &Report…", self.report_requested.emit))
        column = QVBoxLayout(self)
        column.addLayout(head)
        column.addWidget(self.page, 1)

    def limits(self) -> tuple[float | None, date | None]:
        return self.budget.value() or None, self._deadline

    def _read_deadline(self) -> None:
        typed = self.deadline.text().strip()
        # What cannot be read gives way to the deadline that still holds.
        self.deadline.setText(str(self._deadline or ""))
        self._deadline = read_day(typed) if typed else None
        self.deadline.setText(str(self._deadline or ""))
        self.changed.emit()

    def count_in_hours(self, in_hours: bool) -> None:
        """A number of hours is no sum of money, so a change of unit clears it."""
        if in_hours != bool(self.budget.suffix()):
            self.budget.setSuffix(" hours" * in_hours)
            self.budget.setValue(0)
