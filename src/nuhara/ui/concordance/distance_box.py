"""How near one word must be to another, and on which side."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QWidget

from nuhara.corpus.search.span import FARTHEST, USUAL_SPAN, Span

_SIDES = {"either side": Span(1, 1), "after": Span(0, 1), "before": Span(1, 0)}


class DistanceBox(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.words = QSpinBox(minimum=1, maximum=FARTHEST, prefix="Within ")
        self.words.setValue(max(USUAL_SPAN))
        self.words.setAccessibleName("Distance in words")
        self.words.setToolTip("The distance in words. The next word is at 1")
        self.words.valueChanged.connect(self.changed)
        self.side = QComboBox()
        self.side.setAccessibleName("Side")
        self.side.addItems(list(_SIDES))
        self.side.currentIndexChanged.connect(self.changed)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(self.words)
        line.addWidget(self.side)
        self.setFocusProxy(self.words)

    @property
    def span(self) -> Span:
        sides = list(_SIDES.values())[self.side.currentIndex()]
        return Span(*(self.words.value() * each for each in sides))
