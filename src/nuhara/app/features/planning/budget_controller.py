"""The Budget and People tabs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from nuhara.analysis.planning.budget_forecast import Forecast
from nuhara.analysis.planning.budget_report import (
    Limits,
    budget_section,
    numbers_table,
    people_table,
    with_people,
)
from nuhara.analysis.tables import Table
from nuhara.app.features.planning.budget_jobs import save_page, save_table
from nuhara.app.jobs.job import Job
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.shell.shell import Shell
from nuhara.corpus.team.plan import Plan
from nuhara.corpus.team.staffing import Person, load_people, put_person, remove_person
from nuhara.errors import NuharaError
from nuhara.ui.planning.budget_tab import BudgetTab
from nuhara.ui.planning.people_tab import PeopleTab, PersonDialog
from nuhara.ui.widgets.file_dialogs import ask_target


class BudgetController(QObject):
    people_changed = Signal()

    def __init__(self, shell: Shell, parent: QObject) -> None:
        super().__init__(parent)
        self._shell, self._requests = shell, LatestRequests(self)
        self._forecast: Forecast | None = None
        self.budget, self.people = BudgetTab(), PeopleTab(is_lead=shell.store.is_lead)
        self.budget.changed.connect(self._show_budget)
        self.budget.report_requested.connect(self._ask_for_report)
        self.budget.numbers_requested.connect(self._ask_for_numbers)
        self.people.edit_requested.connect(self._edit)
        self.people.remove_requested.connect(self._remove)
        self.people.export_requested.connect(self._ask_for_people)

    def show_forecast(self, forecast: Forecast) -> None:
        self._forecast = forecast
        self.people.show_people([each.person for each in forecast.people], people_table(forecast))
        self.people.show_abilities(forecast.abilities)
        self.budget.count_in_hours(not forecast.has_rates)
        self._show_budget()

    def _show_budget(self) -> None:
        if self._forecast:
            work = partial(budget_section, self._forecast, Limits(*self.budget.limits()))
            self._requests.in_thread(work, self.budget.page.show_section)

    def _edit(self, person: Person | None) -> None:
        def save(new: Person) -> None:
            if not person and any(each.person.name == new.name for each in self._ready().people):
                raise NuharaError(f"{new.name} is in the table already. Choose another name.")
            put_person(self._shell.store, new, person.name if person else "")
            self.people_changed.emit()

        PersonDialog(self._shell.window, person, Plan.load(self._shell.store).pay, save).open()

    def _remove(self, person: Person) -> None:
        if person not in load_people(self._shell.store):
            raise NuharaError(
                f"{person.name} is listed for working in this project, and cannot be removed. "
                "To leave them out of the budget, change their hours to 0."
            )
        words = "Their rate and hours will be forgotten. Any work of theirs stays."
        if self._shell.confirm(f"Remove {person.name} from the table?", words, "Remove"):
            remove_person(self._shell.store, person.name)
            self.people_changed.emit()

    def _ready(self) -> Forecast:
        if self._forecast is None:
            raise NuharaError("The forecast is not ready. Try again once it is shown.")
        return self._forecast

    def _ask_for_report(self) -> None:
        forecast, shell = self._ready(), self._shell

        def save(path: Path) -> None:
            if section := self.budget.page.section:
                whole = with_people(section, forecast)
                job = Job(save_page, path, shell.project.location, "Budget", whole)
                shell.run("Writing the report", job, done=self._saved)

        ask_target(shell.window, "Save Report", "Budget", ".html", save)

    def _ask_for_numbers(self) -> None:
        limits = Limits(*self.budget.limits())
        self._ask_for_table("Budget", partial(numbers_table, self._ready(), limits))

    def _ask_for_people(self) -> None:
        self._ask_for_table("People", partial(people_table, self._ready()))

    def _ask_for_table(self, name: str, make: Callable[[], Table]) -> None:
        def save(path: Path) -> None:
            save_table(path, make())
            self._saved(path)

        ask_target(self._shell.window, "Save Table", name, ".csv", save)

    def _saved(self, path: Path) -> None:
        self._shell.status(f"Saved {path.name}.")
