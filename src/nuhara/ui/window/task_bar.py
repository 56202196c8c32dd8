"""One running task in the status bar: what it is doing, how far it is, and Cancel."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QToolButton, QWidget

from nuhara.ui.widgets.controls import label

_STEPS = 1000


class TaskBar(QWidget):
    cancelled = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        self.stage = label(f"{title}…", "muted")
        self._bar = QProgressBar()
        self._bar.setAccessibleName(title)
        self._bar.setRange(0, 0)
        self._bar.setTextVisible(False)
        self._bar.setFixedSize(160, 6)
        self.cancel = QToolButton()
        self.cancel.setText("Cancel")
        self.cancel.setAccessibleName(f"Cancel: {title}")
        self.cancel.clicked.connect(self.cancelled)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 0, 0)
        row.addStretch()
        for widget in (self.stage, self._bar, self.cancel):
            row.addWidget(widget)

    def retire(self) -> None:
        self.hide()
        self.deleteLater()

    def show_progress(self, stage: str, finished: float) -> None:
        self.stage.setText(f"{stage}…")
        # With nothing finished, a moving bar says more than an empty one.
        self._bar.setRange(0, _STEPS if finished else 0)
        self._bar.setValue(round(finished * _STEPS))
