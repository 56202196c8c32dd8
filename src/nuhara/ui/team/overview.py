"""Who has which text, and how each of them is getting on."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.reports.team import PersonProgress, TeamReport
from nuhara.corpus.records import GOLD, LAYERS, TextInfo
from nuhara.ui.widgets.controls import button, counted, label, percent
from nuhara.ui.widgets.table import Column, TableView, Width

_INCLUDES_AWAY = (
    "Time away was not recorded for work done with an earlier version of Nuhara, so a pace may "
    "look slower than it was."
)


class Overview(QWidget):
    assign_requested = Signal(object)
    """The texts."""
    open_requested = Signal(object)
    """A text's id."""
    copy_requested = Signal(str)
    """The person."""

    def __init__(self, unit: str, role: str | None) -> None:
        """`role` is the annotator who is looking, and None for the lead."""
        super().__init__()
        self._role, is_lead = role, role is None
        pace = f"Seconds a {unit}"
        headings = ("Person", "Assigned", "Decided", "Progress", pace, "Agreement")
        self._rows: list[tuple[TextInfo, str]] = []
        columns = [Column("Text"), *(Column(heading, Width.FIT) for heading in headings)]
        self.table = TableView("Texts and people", columns)
        self._assign = button("&Assign…", self._ask_assign, "primary")
        self._copy = button("Save a Copy for This &Person…", self._ask_copy)
        note = (
            f"Times cover the {unit}s done in the Annotate view. Agreement compares whole analyses."
        )
        self.caution = label(_INCLUDES_AWAY, "notice", wrap=True)
        self.caution.hide()
        foot = QHBoxLayout()
        foot.addWidget(label(note, "muted", wrap=True), 1)
        for each in (self._copy, self._assign):
            foot.addWidget(each)
            each.setVisible(is_lead)
        column = QVBoxLayout(self)
        column.addWidget(self.table)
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
            size = report.sizes[text.id]
            for each in by_text.get(text.id, ()):
                self._rows.append((text, each.share.person))
                cells.append(self._cells(each, size))
            if text.id not in by_text:
                self._rows.append((text, ""))
                cells.append([text.title, "nobody yet", "", f"0 of {size:,}", "", "", ""])
        self.table.show_rows(cells)
        self.caution.setVisible(report.includes_away)
        self._enable()

    def _cells(self, progress: PersonProgress, size: int) -> list[str]:
        share, title, score = progress.share, progress.text.title, progress.agreement
        given = "blind" if share.blind else "yes" if share.assigned else "no"
        done = [f"{share.decided:,} of {size:,}", percent(share.decided / max(size, 1))]
        if share.person in LAYERS:
            name = "the gold layer" if share.person == GOLD else share.person
            return [title, name, "", *done, "", ""]
        if share.blind and self._role not in (None, share.person):
            return [title, share.person, given, "hidden", "", "", ""]
        pace = "–" if progress.seconds_a_word is None else f"{progress.seconds_a_word:.1f}"
        compared = counted(score.compared, "comparison")
        agreement = f"{percent(score.raw)} of {compared}" if score.compared else score.reason
        return [title, share.person, given, *done, pace, agreement]

    def _chosen(self) -> list[tuple[TextInfo, str]]:
        return [self._rows[row] for row in self.table.selected_rows()]

    def _enable(self) -> None:
        chosen = self._chosen()
        self._assign.setEnabled(bool(chosen))
        self._copy.setEnabled(len(chosen) == 1 and chosen[0][1] not in ("", *LAYERS))

    def _ask_assign(self) -> None:
        if texts := list(dict.fromkeys(text for text, _ in self._chosen())):
            self.assign_requested.emit(texts)

    def _ask_open(self) -> None:
        self.open_requested.emit(self._rows[self.table.row][0].id)

    def _ask_copy(self) -> None:
        self.copy_requested.emit(self._chosen()[0][1])
