"""The participant's full-screen window: where they are, one step, and the way out."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QStackedWidget, QVBoxLayout, QWidget

from nuhara.ui.study.lesson_panel import LessonPanel
from nuhara.ui.theme.icons import icon
from nuhara.ui.widgets.controls import button, label


class ParticipantWindow(QWidget):
    leaving = Signal()
    """Someone wants to close the window, which stays until `release`."""

    def __init__(self, title: str, lens: QWidget, reference: QWidget) -> None:
        super().__init__()
        self.setWindowTitle(title)
        self.setWindowIcon(icon("nuhara"))
        self.page: QWidget | None = None
        self.lesson = LessonPanel()
        self.reference = reference
        self.place = label(role="heading")
        self.count = label(role="muted")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(200, 6)
        self.consult = button("Reference sheet  F1", self._show_reference)
        self.consult.setCheckable(True)
        self.consult.setShortcut("F1")
        self.leave = button("Leave…  F4", self.leaving.emit, "flat")
        self.leave.setShortcut("F4")
        self._is_released = False
        self._work = QWidget()
        work = QHBoxLayout(self._work)
        work.setContentsMargins(0, 0, 0, 0)
        work.addLayout(_with_margins(self.lesson, left=12))
        work.addWidget(lens, 1)
        work.setSpacing(0)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._work)
        body = QHBoxLayout()
        body.addWidget(self._pages, 1)
        body.addLayout(_with_margins(reference, right=12))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(self._header())
        column.addLayout(body, 1)
        reference.hide()

    def show_place(self, stage: str, count: str = "", done: int = 0, total: int = 0) -> None:
        self.place.setText(stage)
        self.count.setText(count)
        self.bar.setVisible(total > 0)
        self.bar.setRange(0, max(total, 1))
        self.bar.setValue(done)

    def show_page(self, page: QWidget | None) -> None:
        """None shows the lens."""
        old, self.page = self.page, page
        if page is not None:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page or self._work)
        if page is not None:
            page.setFocus()
        if old is not None:
            old.deleteLater()

    def offer_reference(self, offered: bool) -> None:
        self.consult.setEnabled(offered)
        self._show_reference()

    def release(self) -> None:
        self._is_released = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._is_released)
        if not self._is_released:
            self.leaving.emit()

    def _show_reference(self) -> None:
        self.reference.setVisible(self.consult.isEnabled() and self.consult.isChecked())

    def _header(self) -> QHBoxLayout:
        header = QHBoxLayout()
        header.setContentsMargins(18, 10, 12, 0)
        header.setSpacing(14)
        for widget in (self.place, self.bar, self.count):
            header.addWidget(widget)
        header.addStretch()
        for each in (self.consult, self.leave):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            header.addWidget(each)
        return header


def _with_margins(panel: QWidget, left: int = 0, right: int = 0) -> QHBoxLayout:
    frame = QHBoxLayout()
    frame.setContentsMargins(left, 10, right, 10)
    frame.addWidget(panel)
    return frame
