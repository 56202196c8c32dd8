"""The Team view."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget

from nuhara.analysis.reports.agreement_table import write_agreement
from nuhara.analysis.reports.team import Pair, TeamReport
from nuhara.app.features.team import jobs
from nuhara.app.features.team.adjudication import ConflictQueue, DisputeQueue
from nuhara.app.features.team.assigning import ask_assign
from nuhara.app.features.team.merge_and_server import TeamActions
from nuhara.app.features.team.report_jobs import report_agreement, report_team
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.ranges import Assignment
from nuhara.corpus.records import Changed, TextInfo
from nuhara.corpus.store.store import PROJECT_SUFFIX
from nuhara.corpus.team.conflicts import open_conflicts
from nuhara.corpus.team.personal_copy import save_copy_for
from nuhara.corpus.team.range_progress import describe_range
from nuhara.ui.team.agreement import AgreementTab
from nuhara.ui.team.overview import Overview
from nuhara.ui.widgets.controls import Page, button, counted
from nuhara.ui.widgets.file_dialogs import ask_target

_MOST_NAMED = 12


class TeamView(Page):
    def __init__(self, shell: Shell, team_actions: TeamActions) -> None:
        super().__init__("Team", "Assign texts, compare people's work, and settle what differs.")
        self._shell = shell
        self._requests = LatestRequests(self)
        self._returning_to: int | None = None
        self._people: set[str] = set()
        is_lead, self._unit = shell.store.is_lead, shell.store.scheme.unit
        self.overview, self.agreement = (
            Overview(self._unit, shell.store.role),
            AgreementTab(self._unit),
        )
        self.dispute_queue, self.conflict_queue = DisputeQueue(shell), ConflictQueue(shell)
        self._agreed = button("Make Agreed Words &Gold", self._settle_agreed)
        self.dispute_queue.chooser.tools.addWidget(self._agreed)
        self._agreed.hide()
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Team")
        self.tabs.addTab(self.overview, "Progress")
        self.tabs.addTab(self.agreement, "Agreement")
        for title, queue in (
            ("Adjudication", self.dispute_queue),
            ("Conflicts", self.conflict_queue),
        ):
            index = self.tabs.addTab(queue.chooser, title)
            self.tabs.setTabVisible(index, is_lead)
            queue.counted.connect(partial(self._count, index, title))
        self.body.addWidget(self.tabs, 1)
        self.tools.addWidget(button("&Refresh", self.refresh))
        if is_lead:
            self.tools.addWidget(button("Merge &Copies…", team_actions.ask_merge))
        if shell.store.path:
            self.tools.addWidget(button("Move to a Server…", team_actions.ask_move_to_server))
        elif is_lead:
            self.tools.addWidget(button("Peop&le…", team_actions.ask_people))
            self.tools.addWidget(button("Move to a File…", team_actions.ask_move_to_file))
        self.setFocusProxy(self.overview)
        self.tabs.currentChanged.connect(self._enter_tab)
        self.overview.assign_requested.connect(self._ask_assign)
        self.overview.open_requested.connect(shell.go_to_text)
        self.overview.copy_requested.connect(self._ask_copy)
        self.overview.ranges_requested.connect(self._list_ranges)
        self.agreement.export_requested.connect(self._ask_export)
        self.agreement.asked.connect(self._score)
        team_actions.conflicts_requested.connect(self.show_conflicts)
        shell.data_changed.connect(self._on_data_changed)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()

    def refresh(self) -> None:
        shell = self._shell
        shell.editor.flush()
        with shell.store.read() as db:
            self.conflict_queue.show(open_conflicts(db, shell.author), self._returning_to)
        job = shell.project.store_job(report_team, report_progress)
        self._requests.add_task(shell.run("Comparing", job, done=self._show_report), report_team)

    def show_disputes(self) -> None:
        self.tabs.setCurrentWidget(self.dispute_queue.chooser)

    def show_conflicts(self) -> None:
        self.tabs.setCurrentWidget(self.conflict_queue.chooser)
        self.conflict_queue.chooser.setFocus()

    def _count(self, tab: int, title: str, waiting: int) -> None:
        self.tabs.setTabText(tab, f"{title} ({waiting:,})" if waiting else title)

    def _on_data_changed(self, changed: Changed | None) -> None:
        if self.isVisible() and (
            changed is None or changed.replayed or changed.tables & {"assignments", "settings"}
        ):
            self._returning_to = changed.focus if changed else None
            self.refresh()

    def _enter_tab(self) -> None:
        # The arrow keys go on working in the tab bar until the user leaves it.
        if not self.tabs.tabBar().hasFocus():
            self.tabs.currentWidget().setFocus()

    def _show_report(self, report: TeamReport) -> None:
        self._people = {each.person for each in report.progress_rows}
        self.overview.show_report(report)
        self.agreement.show_report(report)
        self.dispute_queue.show(report.disputes, self._returning_to)
        self._returning_to = None
        agreed = counted(report.agreed, f"Agreed {self._unit.capitalize()}")
        self._agreed.setText(f"Make {agreed} &Gold")
        self._agreed.setVisible(report.agreed > 0)

    def _score(self, text_id: int | None, pair: Pair | None) -> None:
        job = self._shell.project.store_job(report_agreement, text_id, pair, report_progress)
        task = self._shell.run("Scoring", job, done=self.agreement.show_scores)
        self._requests.add_task(task, report_agreement)

    def _settle_agreed(self) -> None:
        self._shell.change(
            "Making agreed words gold",
            self._shell.project.editor_job(jobs.make_agreed_gold),
            done=lambda count: self._shell.status(f"{counted(count, self._unit)} became gold."),
        )

    def _ask_assign(self, texts: Sequence[TextInfo]) -> None:
        ask_assign(self, self._shell, texts, self._people)

    def _list_ranges(self, given: Assignment) -> None:
        with self._shell.store.read() as db:
            names = [describe_range(db, given.text_id, each) for each in given.ranges[:_MOST_NAMED]]
        self.overview.show_ranges(given, names)

    def _ask_export(self) -> None:
        def save(target: Path) -> None:
            tab = self.agreement
            write_agreement(target, tab.texts.currentText(), tab.people.currentText(), tab.scores)
            self._shell.status(f"Saved {target}.")

        ask_target(self, "Export Agreement", f"{self._shell.project.title} agreement", ".csv", save)

    def _ask_copy(self, person: str) -> None:
        shell = self._shell

        def save(target: Path) -> None:
            told = f"Saved {target} for {person}, without others' blind work."
            job = shell.project.store_job(save_copy_for, person, target, report_progress)
            shell.run("Saving a copy", job, done=lambda _: shell.status(told))

        name = f"{shell.project.title} for {person}"
        ask_target(self, "Save a Copy", name, PROJECT_SUFFIX, save)
