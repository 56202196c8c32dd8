"""An evaluation's headline figures, tables and plots."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.reports.evaluation import Table, percent
from nuhara.morph.evaluation.scores import Scores
from nuhara.morph.script import for_display, has_syriac
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import label

_CENTRE = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute
_SYRIAC_POINTS = 13
_UNKNOWN = "of unknown words right"
_HEADLINES = (
    "of {}s wholly right",
    "of decisions right",
    _UNKNOWN,
    "acceptable at 99% precision",
)


class ScoreCards(QWidget):
    def __init__(self, unit: str) -> None:
        super().__init__()
        self.figures: list[QLabel] = []
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        for meaning in _HEADLINES:
            card = styled(QFrame(), "card")
            self.figures.append(label(role="title"))
            column = QVBoxLayout(card)
            column.setContentsMargins(16, 10, 16, 10)
            column.setSpacing(0)
            column.addWidget(self.figures[-1])
            column.addWidget(label(meaning.format(unit), "muted", wrap=True))
            row.addWidget(card, 1)
            if meaning == _UNKNOWN and unit != "word":
                card.hide()

    def show_scores(self, scores: Scores) -> None:
        values = (
            scores.word_accuracy,
            scores.decision_accuracy,
            scores.unknown.accuracy,
            scores.calibration.acceptable_at_99,
        )
        for figure, value in zip(self.figures, values, strict=True):
            figure.setText(percent(value))


class ReportTable(QTreeWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionsMovable(False)

    def show_table(self, table: Table) -> None:
        self.clear()
        self.setHeaderLabels(table.header)
        items = [QTreeWidgetItem([for_display(cell) for cell in row]) for row in table.rows]
        self.addTopLevelItems(items)
        for column in range(len(table.header)):
            is_numeric = column in table.numeric
            side = Qt.AlignmentFlag.AlignRight if is_numeric else Qt.AlignmentFlag.AlignLeft
            for item in (self.headerItem(), *items):
                item.setTextAlignment(column, side | _CENTRE)
                if has_syriac(item.text(column)):
                    item.setFont(column, fonts().syriac(_SYRIAC_POINTS))
