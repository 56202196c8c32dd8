"""The Planning view."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget

from nuhara.analysis.planning.audit_report import AuditReport
from nuhara.analysis.planning.budget_forecast import Forecast
from nuhara.analysis.planning.budget_report import pace_basis
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.simulation import Setup
from nuhara.app.features.planning.audit_controller import AuditController
from nuhara.app.features.planning.budget_controller import BudgetController
from nuhara.app.features.planning.budget_jobs import forecast_and_audit
from nuhara.app.features.planning.next_best import NextBest
from nuhara.app.features.planning.project_planning import compare_strategies
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.editing.structure import weigh_text
from nuhara.corpus.formats import import_filters
from nuhara.corpus.records import Changed
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.plan import Plan
from nuhara.errors import NuharaError
from nuhara.ui.planning.plan_tab import PlanTab
from nuhara.ui.planning.simulation_tab import SimulationTab
from nuhara.ui.widgets.controls import Page
from nuhara.ui.widgets.file_dialogs import ask_file

# Coarser than the command's, since the window runs many simulations at once.
_POINTS, _EFFORT = 10, 0.5


class PlanningView(Page):
    def __init__(self, shell: Shell, next_best: NextBest) -> None:
        super().__init__(
            "Planning",
            "Decide what to annotate next, see what it will cost, and certify the result.",
        )
        self._shell = shell
        self._requests = LatestRequests(self)
        self.plan = PlanTab(is_lead=shell.store.is_lead)
        self._budget, self.audit = BudgetController(shell, self), AuditController(shell, self)
        self.budget, self.people = self._budget.budget, self._budget.people
        self.simulation = SimulationTab()
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Planning")
        self.tabs.addTab(self.plan, "Next best")
        self.tabs.addTab(self.budget, "Budget")
        self.tabs.addTab(self.people, "People")
        self.tabs.addTab(self.audit.tab, "Audit")
        self.tabs.addTab(self.simulation, "Compare strategies")
        self.body.addWidget(self.tabs, 1)
        self.setFocusProxy(self.tabs)
        self.plan.changed.connect(lambda plan: plan.save(shell.editor))
        self.plan.weighed.connect(lambda text_id, weight: weigh_text(shell.editor, text_id, weight))
        self.plan.next_requested.connect(next_best.go)
        self.simulation.table_requested.connect(self._ask_table)
        self.simulation.run_requested.connect(self._simulate)
        self._budget.people_changed.connect(self._refresh)
        self.audit.changed.connect(self._refresh)
        shell.data_changed.connect(self._on_data_changed)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._refresh()

    def _on_data_changed(self, changed: Changed | None) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        shell = self._shell
        shell.editor.flush()
        self.plan.show_plan(Plan.load(shell.store))
        with shell.store.read() as db:
            self.plan.show_texts(list_texts(db))
        if self.budget.page.section is None:
            for page in (self.budget.page, self.audit.tab.page):
                page.show_message("Working…")
        job = shell.project.store_job(forecast_and_audit, shell.author, report_progress)
        self._requests.add_task(shell.run("Forecasting", job, done=self._show), forecast_and_audit)

    def _show(self, found: tuple[Forecast, AuditReport]) -> None:
        self.plan.pace_note.setText(pace_basis(found[0]))
        self._budget.show_forecast(found[0])
        self.audit.show_report(found[1])

    def _ask_table(self) -> None:
        ask_file(self, "Gold Table", import_filters(), self.simulation.use_table)

    def _simulate(self) -> None:
        tab, shell = self.simulation, self._shell
        terms = (Pay(tab.pay.currentData()), tab.budget.value())
        setups = [
            Setup(strategy, *terms, unit, points=_POINTS, effort=_EFFORT)
            for strategy, unit in tab.chosen()
        ]
        if not setups:
            raise NuharaError("No strategy is ticked. Tick one or more, and simulate again.")
        asked = (shell.author, tab.table, setups, int(tab.seeds.value()))
        job = shell.project.store_job(compare_strategies, *asked, report_progress)
        task = shell.run("Simulating", job, done=tab.show_curves)
        self._requests.add_task(task, compare_strategies)
