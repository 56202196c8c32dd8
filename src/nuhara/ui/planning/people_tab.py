"""The table of people, and how able each seems."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from nuhara.analysis.figures import Estimate, Forest
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.tables import Table
from nuhara.corpus.team.staffing import LIMITS, Person
from nuhara.errors import NuharaError
from nuhara.morph.consensus.estimation import Ability
from nuhara.ui.planning.controls import amount, day
from nuhara.ui.plots import Plot
from nuhara.ui.widgets.controls import button, counted, label, scrolling
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.table import TableView

_ABOUT = (
    "The budget is for these people. Add any whom you might hire. Brackets hold 80% intervals. "
    "Rates stay out of the copies that you save for colleagues."
)
_EXPECTED = "What you expect of their pace and accuracy counts until their work shows them."
_ABILITY = (
    "The share of each person's answers that are right, with 95% intervals. The "
    "estimate uses gold questions, the analyzer's confidence, and words that several "
    "people analysed. More shared words make it more exact. Until there are many, the "
    "table above leans towards what is usual or expected."
)
_MOST_VISIBLE_ROWS = 10
_NOT_GIVEN = -1


class PeopleTab(QWidget):
    edit_requested = Signal(object)
    """The `Person`, or None for a new one."""
    remove_requested = Signal(object)
    export_requested = Signal()

    def __init__(self, *, is_lead: bool) -> None:
        super().__init__()
        self._people: Sequence[Person] = ()
        self.table = TableView("People")
        head = QHBoxLayout()
        head.addWidget(label(_ABOUT, "muted", wrap=True), 1)
        for each in (
            button("&Add Person…", lambda: self.edit_requested.emit(None), "primary"),
            button("&Change…", lambda: self._announce(self.edit_requested.emit)),
            button("&Remove", lambda: self._announce(self.remove_requested.emit)),
        ):
            each.setEnabled(is_lead)
            head.addWidget(each)
        head.addWidget(button("Export Table…", self.export_requested.emit))
        if is_lead:
            for signal in (self.table.doubleClicked, self.table.row_entered):
                signal.connect(lambda _: self._announce(self.edit_requested.emit))
        self.plot = Plot()
        self.plot.hide()
        content = QVBoxLayout(inside := QWidget())
        content.setContentsMargins(0, 0, 8, 0)
        content.addWidget(self.table)
        content.addWidget(self.plot)
        content.addStretch()
        column = QVBoxLayout(self)
        column.addLayout(head)
        column.addWidget(scrolling(inside), 1)

    def show_people(self, people: Sequence[Person], table: Table) -> None:
        self._people, row = people, self.table.row
        self.table.show_table(table)
        self.table.set_current(min(max(row, 0), len(people) - 1))
        self.table.fit_height(_MOST_VISIBLE_ROWS)

    def show_abilities(self, abilities: Mapping[str, Mapping[str, Ability]]) -> None:
        self.plot.setVisible(bool(abilities))
        steps = dict.fromkeys(step for own in abilities.values() for step in reversed(list(own)))
        estimates = [
            Estimate(
                f"{step}: {person}",
                100 * each.mean,
                100 * each.low,
                100 * each.high,
                group=person,
                note=counted(each.words, "word"),
            )
            for step in steps
            for person, own in sorted(abilities.items())
            if (each := own.get(step))
        ]
        self.plot.show_figure(
            Forest(
                "Answers right (%)",
                estimates,
                None,
                "Step and person",
                title="Each person's ability, by step",
                caption=_ABILITY,
            )
        )

    def _announce(self, emit: Callable[[Person], object]) -> None:
        if 0 <= self.table.row < len(self._people):
            emit(self._people[self.table.row])


class PersonDialog(Dialog):
    def __init__(
        self, parent: QWidget, person: Person | None, pay: str, save: Callable[[Person], object]
    ) -> None:
        """It stays open, and says why, if the callback `save` refuses the person."""
        super().__init__(parent, f"Change {person.name}" if person else "Add a person", _EXPECTED)
        self._save, shown = save, person or Person("new")
        self.name = QLineEdit(person.name if person else "")
        self.name.setAccessibleName("Name")
        self.name.setPlaceholderText("As they will annotate")
        rate = _NOT_GIVEN if shown.rate is None else shown.rate
        places = 2 if pay == Pay.HOUR else 3
        self.rate = amount(f"Pay by the {pay}", rate, _NOT_GIVEN, LIMITS["rate"][1], "", places)
        self.hours = amount("Hours a week", shown.hours, *LIMITS["hours"], decimals=1)
        self.starts = day("Starts", "now", shown.starts)
        self.pace = amount("Expected pace", shown.pace or 0, 0, LIMITS["pace"][1], " s a word", 1)
        most = LIMITS["accuracy"][1]
        self.accuracy = amount("Expected accuracy", shown.accuracy or 0, 0, most, "%", 1)
        for field in (self.rate, self.pace, self.accuracy):
            field.setSpecialValueText("not known")
        form = QFormLayout()
        for each in (self.name, self.rate, self.hours, self.starts, self.pace, self.accuracy):
            form.addRow(each.accessibleName(), each)
        self.problem = label("", "notice", wrap=True)
        self.problem.hide()
        self.body.addLayout(form)
        self.body.addWidget(self.problem)
        self.offer("Save")
        first = self.rate if person else self.name
        first.setFocus()
        first.selectAll()

    def accept(self) -> None:
        for field in (self.rate, self.hours, self.pace, self.accuracy):
            field.interpretText()
        try:
            self._save(
                Person(
                    self.name.text().strip(),
                    None if self.rate.value() == _NOT_GIVEN else self.rate.value(),
                    self.hours.value(),
                    self.starts.text().strip(),
                    self.pace.value() or None,
                    self.accuracy.value() or None,
                )
            )
        except NuharaError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            super().accept()
