"""The window in which an auditor works, and the question about a difference."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from nuhara.corpus.audit.records import Verdict
from nuhara.ui.widgets.controls import button, label
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.table import Column, TableView

_HOW = (
    "Analyse only the marked word. Nothing is suggested, and your answer does not change the "
    "corpus. You can close this window and continue later."
)
_DIFFERS = (
    "Your first answer is recorded. Look at the word again, and say whether the corpus's analysis "
    "is wholly right. It is wrong if any of its fields is."
)


class AuditWindow(QWidget):
    skipped = Signal()
    closing = Signal()

    def __init__(self, parent: QWidget, lens: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Audit – Nuhara")
        self.place, self.source = label("", "heading"), label(wrap=True)
        self.source.setContentsMargins(16, 0, 16, 0)
        head = QHBoxLayout()
        head.setContentsMargins(16, 10, 16, 0)
        head.setSpacing(16)
        head.addWidget(self.place)
        head.addWidget(label(_HOW, "muted", wrap=True), 1)
        for each in (button("I Cannot &Tell", self.skipped.emit), button("Close", self.close)):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            head.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(head)
        column.addWidget(self.source)
        column.addWidget(lens, 1)
        self.setGeometry(parent.geometry())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit()


class DifferenceDialog(Dialog):
    decided = Signal(object)
    """The `Verdict`. No button is the default, so that a further Enter decides nothing."""

    def __init__(self, parent: QWidget, rows: Sequence[tuple[str, str, str]]) -> None:
        super().__init__(parent, "The corpus has another analysis", _DIFFERS)
        self.table = TableView(
            "Differences", [Column(each) for each in ("Field", "Yours", "The corpus's")]
        )
        self.table.show_rows([[value or "–" for value in row] for row in rows])
        self.table.clearSelection()
        self.table.fit_height(14)
        self.body.addWidget(self.table)
        for text, verdict in (
            ("The Corpus Is &Right", Verdict.RIGHT),
            ("The Corpus Is &Wrong", Verdict.WRONG),
            ("I Cannot &Tell", Verdict.UNDECIDED),
        ):
            choice = self.add_button(text)
            choice.setAutoDefault(False)
            choice.clicked.connect(lambda _, verdict=verdict: self._decide(verdict))
        self.table.setFocus()

    def _decide(self, verdict: Verdict) -> None:
        self.accept()
        self.decided.emit(verdict)
