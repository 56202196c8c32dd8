"""One tab: a section's cards, down a scrolling page."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from nuhara.analysis.timing.findings import Section
from nuhara.analysis.timing.prediction import Predictor
from nuhara.ui.analysis.card import Card
from nuhara.ui.analysis.inputs import PredictionForm
from nuhara.ui.widgets.controls import button, label


class SectionPage(QScrollArea):
    retried = Signal()

    def __init__(self, form: QWidget | None = None) -> None:
        super().__init__()
        self.section: Section | None = None
        self.simulated = False
        self.cards: list[Card] = []
        self.message = label("", "muted", wrap=True)
        self.status = label("", "notice", wrap=True)
        self.retry = button("Try Again", self.retried.emit)
        self.prediction: PredictionForm | None = None
        self._filled = 0
        # A card at a time, so that the window keeps answering.
        self._filler = QTimer(self, interval=0)
        self._filler.timeout.connect(self._fill_next)
        self._cards = QVBoxLayout()
        self._column = QVBoxLayout(content := QWidget())
        self._column.setContentsMargins(0, 12, 8, 12)
        self._column.setSpacing(12)
        if form:
            self._column.addWidget(form)
        self._column.addWidget(self.status)
        self._column.addWidget(self.message)
        self._column.addWidget(self.retry, alignment=Qt.AlignmentFlag.AlignLeft)
        self._column.addLayout(self._cards)
        self._column.addStretch(1)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.show_message("")

    @property
    def is_complete(self) -> bool:
        return self.section is not None and not self._filler.isActive()

    def show_message(self, text: str, *, can_retry: bool = False) -> None:
        """In place of the section."""
        self.section = None
        self._filler.stop()
        self._keep(0)
        self.show_status("")
        self.message.setText(text)
        self.message.show()
        self.retry.setVisible(can_retry)
        if self.prediction:
            self.prediction.use(None)

    def show_status(self, text: str) -> None:
        """Above the section."""
        self.status.setText(text)
        self.status.setVisible(bool(text))

    def show_section(self, section: Section) -> None:
        self.section, self._filled = section, 0
        self.message.setText("\n".join(section.notes))
        self.message.setVisible(bool(section.notes))
        self.retry.hide()
        self._keep(len(section.panels))
        self._filler.start()
        self._fill_next()

    def _keep(self, count: int) -> None:
        while len(self.cards) > count:
            card = self.cards.pop()
            card.hide()
            card.deleteLater()

    def _fill_next(self) -> None:
        assert self.section is not None
        if self._filled == len(self.cards):
            self.cards.append(Card(self.widget()))
            self._cards.addWidget(self.cards[-1])
        self.cards[self._filled].show_panel(self.section.panels[self._filled], self.simulated)
        self._filled += 1
        if self._filled == len(self.section.panels):
            self._filler.stop()
            self._offer_prediction(self.section)

    def _offer_prediction(self, section: Section) -> None:
        kept = section.kept.get("predictor")
        if kept and self.prediction is None:
            self.prediction = PredictionForm()
            self._column.insertWidget(self._column.count() - 1, self.prediction)
        if self.prediction:
            self.prediction.use(Predictor(**kept) if kept else None)
