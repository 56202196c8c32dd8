"""An evaluation's main scores, each on a card."""

from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.tables import percent
from nuhara.morph.evaluation.scores import Scores
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import label


class ScoreCards(QWidget):
    def __init__(self, unit: str) -> None:
        super().__init__()
        self.figures: list[QLabel] = []
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        for meaning, applies in (
            (f"of {unit}s wholly right", True),
            ("of decisions right", True),
            ("of unknown words right", unit == "word"),
            ("acceptable at 99% precision", True),
        ):
            card = styled(QFrame(), "card")
            self.figures.append(label(role="title"))
            column = QVBoxLayout(card)
            column.setContentsMargins(16, 10, 16, 10)
            column.setSpacing(0)
            column.addWidget(self.figures[-1])
            column.addWidget(label(meaning, "muted", wrap=True))
            row.addWidget(card, 1)
            if not applies:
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
