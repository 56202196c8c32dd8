"""The Audit tab."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from nuhara.analysis.planning.audit_report import AuditReport
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.app.features.planning.audit_session import AuditSession
from nuhara.app.features.planning.budget_jobs import save_page
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.audit.records import load_audits
from nuhara.corpus.audit.sampling import LARGEST, SMALLEST, USUAL_SIZE, draw_audit, extend_audit
from nuhara.ui.planning.audit_tab import AuditTab
from nuhara.ui.planning.controls import amount
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.file_dialogs import ask_target

_DRAW = (
    "For a corpus that is 90% right, 150 give about 5 points each way, 400 give 3, and 900 give 2. "
    "The audit stays in the project, and later statements mention it. It is best judged by "
    "someone who did not annotate the corpus."
)
_EXTEND = (
    "They come from the corpus as it was when the audit was drawn. The statement will say that "
    "the sample was extended."
)
_LEAD_ONLY = Panel("Audits belong to the lead", "To audit, sign in as the project's lead.")


class AuditController(QObject):
    changed = Signal()

    def __init__(self, shell: Shell, parent: QObject) -> None:
        super().__init__(parent)
        self._shell, self.tab = shell, AuditTab()
        self._report = AuditReport(Section([_LEAD_ONLY]), can_draw=False)
        self.session: AuditSession | None = None
        self.tab.draw_requested.connect(self._ask_to_draw)
        self.tab.extend_requested.connect(self._ask_to_extend)
        self.tab.judge_requested.connect(self._judge)
        self.tab.report_requested.connect(self._ask_for_report)

    def show_report(self, report: AuditReport) -> None:
        if self._shell.store.is_lead:
            self._report = report
        self.tab.show_report(self._report)

    def _ask_to_draw(self) -> None:
        def draw(size: int) -> None:
            job = self._shell.project.store_job(draw_audit, size, report_progress)
            self._shell.change("Drawing the sample", job, done=lambda _: self._judge())

        self._ask_size("to draw", _DRAW, "Draw", USUAL_SIZE, (SMALLEST, LARGEST), draw)

    def _ask_to_extend(self) -> None:
        def extend(more: int) -> None:
            extend_audit(self._shell.store, more)
            self._judge()

        fewest, most = self._report.can_add
        usual = min(self._report.planned, most)
        self._ask_size("to add", _EXTEND, "Extend", usual, (fewest, most), extend)

    def _ask_size(
        self,
        purpose: str,
        words: str,
        yes: str,
        usual: int,
        limits: tuple[int, int],
        then: Callable[[int], object],
    ) -> None:
        heading = f"How many {self._shell.store.scheme.unit}s {purpose}?"
        words = f"Choose {limits[0]:,} to {limits[1]:,}. {words}"
        # Any size can be typed and then refused, since the box would silently keep its old one.
        dialog, size = Dialog(self._shell.window, heading, words), amount(heading, usual, 0, 1e9)
        dialog.body.addWidget(size)
        dialog.offer(yes)
        dialog.accepted.connect(size.interpretText)
        dialog.accepted.connect(lambda: then(round(size.value())))
        size.setFocus()
        size.selectAll()
        dialog.open()

    def _judge(self) -> None:
        self.session = AuditSession(self._shell, load_audits(self._shell.store)[-1])
        self.session.window.closing.connect(lambda: self.tab.page.show_message("Counting…"))
        self.session.window.closing.connect(self.changed)
        self.session.start()

    def _ask_for_report(self) -> None:
        shell = self._shell

        def save(path: Path) -> None:
            job = Job(save_page, path, shell.project.location, "Audit", self._report.section)
            shell.run("Writing the report", job, done=lambda _: shell.status(f"Saved {path.name}."))

        ask_target(shell.window, "Save Report", "Audit", ".html", save)
