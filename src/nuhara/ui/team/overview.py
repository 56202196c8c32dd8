"""Who has which text, and how each of them is getting on."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.agreement import NO_ITEMS
from nuhara.analysis.reports.team import PersonProgress, TeamReport
from nuhara.corpus.ranges import Assignment
from nuhara.corpus.records import GOLD, LAYERS, TextInfo
from nuhara.messages import percent
from nuhara.ui.widgets.controls import button, counted, label
from nuhara.ui.widgets.table import Column, TableView, Width

_INCLUDES_AWAY = (
    "Time away was not recorded for work done with an earlier version of Nuhara, so a pace may "
    "look slower than it was."
)
_SAMPLED = " The log is long, so times are from a sample of the sentences."


class _Row(NamedTuple):
    text: TextInfo
    person: str = ""
    assignment: Assignment | None = None


class Overview(QWidget):
    assign_requested = Signal(object)
    """The texts."""
    open_requested = Signal(object)
    """A text's id."""
    copy_requested = Signal(str)
    """The person."""
    ranges_requested = Signal(object)
    """An assignment, for `show_ranges`."""

    def __init__(self, unit: str, role: str | None) -> None:
        """`role` is the annotator who is looking, and None for the lead."""
        super().__init__()
        self._role, is_lead = role, role is None
        pace = f"Seconds a {unit}"
        headings = ("Person", "Assigned", "Decided", "Progress", pace, "Agreement")
        self._rows: list[_Row] = []
        columns = [Column("Text"), *(Column(heading, Width.FIT) for heading in headings)]
        self.table = TableView("Texts and people", columns)
        self._assign = button("&Assign…", self._ask_assign, "primary")
        self._copy = button("Save a Copy for This &Person…", self._ask_copy)
        self._meaning = (
            f"Times cover the {unit}s done in the Annotate view. Agreement compares whole analyses."
        )
        self.note = label(self._meaning, "muted", wrap=True)
        self.ranges = label(wrap=True)
        self.caution = label(_INCLUDES_AWAY, "notice", wrap=True)
        self.caution.hide()
        foot = QHBoxLayout()
        foot.addWidget(self.note, 1)
        for each in (self._copy, self._assign):
            foot.addWidget(each)
            if not is_lead:
                each.hide()
        column = QVBoxLayout(self)
        column.addWidget(self.table)
        column.addWidget(self.ranges)
        column.addWidget(self.caution)
        column.addLayout(foot)
        self.table.selection_changed.connect(self._enable)
        if is_lead:
            self.table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.table.activated.connect(self._ask_assign if is_lead else self._ask_open)
        self.setFocusProxy(self.table)
        self._enable()

    def show_report(self, report: TeamReport) -> None:
        by_text: dict[int, list[PersonProgress]] = {}
        for progress in report.progress_rows:
            by_text.setdefault(progress.text.id, []).append(progress)
        self._rows, cells = [], []
        for text in report.texts:
            for each in by_text.get(text.id, ()):
                self._rows.append(_Row(text, each.person, each.assignment))
                cells.append(self._cells(each))
            if text.id not in by_text:
                self._rows.append(_Row(text))
                size = report.sizes[text.id]
                cells.append([text.title, "nobody yet", "", f"0 of {size:,}", "", "", ""])
        self.table.show_rows(cells)
        self.caution.setVisible(report.includes_away)
        self.note.setText(self._meaning + _SAMPLED * report.is_pace_sampled)
        self._enable()

    def show_ranges(self, given: Assignment, names: Sequence[str]) -> None:
        """The names are of its first ranges."""
        is_mixed = len({each.blind for each in given.ranges}) > 1
        listed = "; ".join(
            name + " (blind)" * (is_mixed and each.blind)
            for name, each in zip(names, given.ranges, strict=False)
        )
        more = len(given.ranges) - len(names)
        self.ranges.setText(
            f"{given.person} has {listed}" + f"; and {more} more" * (more > 0) + "."
        )
        self.ranges.show()

    def _cells(self, progress: PersonProgress) -> list[str]:
        person, title, size = progress.person, progress.text.title, progress.size
        is_blind = bool(progress.assignment and progress.assignment.blind)
        given = ", ".join(filter(None, [progress.ranges, "blind" * is_blind]))
        given = given or ("yes" if progress.assignment else "no")
        done = [f"{progress.decided:,} of {size:,}", percent(progress.decided / max(size, 1))]
        if person in LAYERS:
            return [title, "the gold layer" if person == GOLD else person, "", *done, "", ""]
        if is_blind and self._role not in (None, person):
            return [title, person, given, "hidden", "", "", ""]
        pace = "–" if progress.seconds_a_word is None else f"{progress.seconds_a_word:.1f}"
        agreement = NO_ITEMS
        if compared := progress.comparisons:
            agreement = (
                f"{percent(progress.agreeing / compared)} of {counted(compared, 'comparison')}"
            )
        return [title, person, given, *done, pace, agreement]

    def _chosen(self) -> list[_Row]:
        return [self._rows[row] for row in self.table.selected_rows()]

    def _enable(self) -> None:
        chosen = self._chosen()
        self._assign.setEnabled(bool(chosen))
        self._copy.setEnabled(len(chosen) == 1 and chosen[0].person not in ("", *LAYERS))
        self.ranges.hide()
        if len(chosen) == 1 and (given := chosen[0].assignment) and len(given.ranges) > 1:
            self.ranges_requested.emit(given)

    def _ask_assign(self) -> None:
        if texts := list(dict.fromkeys(each.text for each in self._chosen())):
            self.assign_requested.emit(texts)

    def _ask_open(self) -> None:
        self.open_requested.emit(self._rows[self.table.row].text.id)

    def _ask_copy(self) -> None:
        self.copy_requested.emit(self._chosen()[0].person)
