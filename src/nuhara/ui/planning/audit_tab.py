"""Drawing an audit, and what it has found."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QHBoxLayout, QVBoxLayout, QWidget

from nuhara.analysis.planning.audit_report import AuditReport
from nuhara.ui.analysis.section_page import SectionPage
from nuhara.ui.widgets.controls import button


class AuditTab(QWidget):
    draw_requested = Signal()
    judge_requested = Signal()
    extend_requested = Signal()
    report_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._statement = ""
        self.judge = button("&Continue the Audit", self.judge_requested.emit, "primary")
        self.draw = button("&Draw a Sample…", self.draw_requested.emit)
        self.extend = button("Exte&nd the Sample…", self.extend_requested.emit)
        self.copy = button("Copy the &Statement", self._copy)
        self.report = button("Save &Report…", self.report_requested.emit)
        self.page = SectionPage()
        self.page.setAccessibleName("Audit")
        head = QHBoxLayout()
        for each in (self.judge, self.draw, self.extend, self.copy, self.report):
            head.addWidget(each)
            each.hide()
        head.insertStretch(3)
        column = QVBoxLayout(self)
        column.addLayout(head)
        column.addWidget(self.page, 1)

    def show_report(self, report: AuditReport) -> None:
        self._statement = report.statement
        self.judge.setVisible(report.judged < report.planned)
        self.draw.setVisible(report.can_draw)
        self.extend.setVisible(bool(report.can_add[1]))
        for each in (self.copy, self.report):
            each.setVisible(bool(report.statement))
        self.page.show_section(report.section)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._statement)
