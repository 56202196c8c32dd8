"""Agreement by step."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from nuhara.analysis.agreement import NO_ITEMS, Agreement
from nuhara.analysis.reports.team import Pair, TeamReport
from nuhara.ui.widgets.controls import label, percent
from nuhara.ui.widgets.table import Column, TableView

_SCORES = ("Raw agreement", "Cohen's kappa", "Krippendorff's alpha")
_MEANING = (
    "Kappa and alpha correct for agreement by chance: 0 is no better than chance, and 1 "
    "is full agreement. With more than two people, kappa is the mean of all pairs."
)
_UNDEFINED = "They are undefined where everyone always gave the same single answer."


class AgreementTab(QWidget):
    asked = Signal(object, object)
    """A text's id and a pair of people. None stands for all."""

    def __init__(self, unit: str) -> None:
        super().__init__()
        headings = ("Step", f"{unit.capitalize()}s compared", *_SCORES)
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
            choices.addWidget(box)
        self.table = TableView("Agreement by step", [Column(heading) for heading in headings])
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
        self._ask()

    def show_scores(self, scores: Mapping[str, Agreement]) -> None:
        self.table.show_rows([[step, *_cells(score)] for step, score in scores.items()])
        unvaried = any(score.lacks_variety for score in scores.values())
        self.note.setText(f"{_MEANING} {_UNDEFINED}" if unvaried else _MEANING)

    def _chosen(self) -> tuple[int | None, Pair | None]:
        text, people = (max(box.currentIndex(), 0) for box in (self.texts, self.people))
        return self._text_ids[text], self._pairs[people]

    def _ask(self) -> None:
        self.asked.emit(*self._chosen())


def _refill(box: QComboBox, names: list[str], values: Sequence[object], kept: object) -> None:
    box.clear()
    box.addItems(names)
    box.setCurrentIndex(values.index(kept) if kept in values else 0)


def _cells(score: Agreement) -> list[str]:
    if not score.compared:
        return ["0", NO_ITEMS, NO_ITEMS, NO_ITEMS]
    corrected = (
        "undefined" if each is None else f"{each:.3f}" for each in (score.kappa, score.alpha)
    )
    return [f"{score.compared:,}", percent(score.raw), *corrected]
