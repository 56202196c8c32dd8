"""Agreement by step."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from nuhara.analysis.agreement import NO_ITEMS, Agreement, Estimate
from nuhara.analysis.reports.team import Pair, TeamReport
from nuhara.messages import percent
from nuhara.ui.widgets.controls import button, label
from nuhara.ui.widgets.table import Column, TableView, Width

_SCORES = ("Raw agreement", "Cohen's kappa", "Krippendorff's alpha")
_MEANING = (
    "In brackets are 95% intervals, which allow for disagreements that cluster in sentences. "
    "Kappa and alpha correct for agreement by chance: 0 is no better than chance, and 1 "
    "is full agreement. With more than two people, kappa is the mean of all pairs, weighted by "
    "their shared words. People who saw the same suggestions agree more than they would unaided."
)
_UNDEFINED = "They are undefined where everyone always gave the same single answer."


class AgreementTab(QWidget):
    asked = Signal(object, object)
    """A text's id and a pair of people. None stands for all."""
    export_requested = Signal()

    def __init__(self, unit: str) -> None:
        super().__init__()
        columns = [Column(each, Width.FIT) for each in ("Step", f"{unit.capitalize()}s compared")]
        self.scores: Mapping[str, Agreement] = {}
        self._text_ids: list[int | None] = [None]
        self._pairs: list[Pair | None] = [None]
        self.texts, self.people = QComboBox(), QComboBox()
        choices = QHBoxLayout()
        for box, name in ((self.texts, "Texts to compare"), (self.people, "People to compare")):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.activated.connect(self._ask)
            choices.addWidget(box, 1)
        self._export = button("Ex&port…", self.export_requested.emit)
        self._export.setEnabled(False)
        choices.addWidget(self._export)
        self.table = TableView("Agreement by step", [*columns, *map(Column, _SCORES)])
        self.note = label(_MEANING, "muted", wrap=True)
        column = QVBoxLayout(self)
        column.addLayout(choices)
        column.addWidget(self.table)
        column.addWidget(self.note)

    def show_report(self, report: TeamReport) -> None:
        text_id, pair = self._chosen()
        self._text_ids = [None, *(text.id for text in report.texts)]
        self._pairs = [None, *report.pairs]
        _refill(
            self.texts, ["All texts", *(t.title for t in report.texts)], self._text_ids, text_id
        )
        _refill(self.people, ["Everyone", *map(" and ".join, report.pairs)], self._pairs, pair)
        if any(self._chosen()):
            self._ask()
        else:
            self.show_scores(report.agreement)

    def show_scores(self, scores: Mapping[str, Agreement]) -> None:
        self.scores = scores
        self._export.setEnabled(True)
        self.table.show_rows([[step, *_cells(score)] for step, score in scores.items()])
        unvaried = any(score.lacks_variety for score in scores.values())
        self.note.setText(f"{_MEANING} {_UNDEFINED}" if unvaried else _MEANING)

    def _chosen(self) -> tuple[int | None, Pair | None]:
        text, people = (max(box.currentIndex(), 0) for box in (self.texts, self.people))
        return self._text_ids[text], self._pairs[people]

    def _ask(self) -> None:
        self._export.setEnabled(False)
        self.asked.emit(*self._chosen())


def _refill(box: QComboBox, names: list[str], values: Sequence[object], kept: object) -> None:
    box.clear()
    box.addItems(names)
    box.setCurrentIndex(values.index(kept) if kept in values else 0)


def _cells(score: Agreement) -> list[str]:
    if not score.compared:
        return ["0", NO_ITEMS, NO_ITEMS, NO_ITEMS]
    corrected = (_with_interval(each, "{:.3f}".format) for each in (score.kappa, score.alpha))
    return [f"{score.compared:,}", _with_interval(score.raw, percent), *corrected]


def _with_interval(score: Estimate | None, show: Callable[[float], str]) -> str:
    if score is None:
        return "undefined"
    if score.low is None or score.high is None:
        return show(score.value)
    return f"{show(score.value)} ({show(score.low)} to {show(score.high)})"
