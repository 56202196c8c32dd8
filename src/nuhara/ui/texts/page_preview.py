"""Pictures of the pages that an export would give, one at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from nuhara.ui.widgets.controls import OneLine, button, label

_PAGE_WIDTH = 900
"""Wider than it is shown, so that it stays sharp when the dialog is enlarged."""


class PagePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._pages: Sequence[bytes] = ()
        self._at, self._remark = 0, ""
        self._picture = QPixmap()
        self.page = label(wrap=True)
        self.page.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setAccessibleName("Preview")
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._area.setWidget(self.page)
        self._area.viewport().installEventFilter(self)
        self.caption = OneLine()
        self.previous = button("Previous", lambda: self._turn_to(self._at - 1), "flat")
        self.next = button("Next", lambda: self._turn_to(self._at + 1), "flat")
        row = QHBoxLayout()
        row.addWidget(self.caption, 1)
        for each in (self.previous, self.next):
            each.setAutoDefault(False)
            each.setEnabled(False)
            row.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._area, 1)
        column.addLayout(row)

    @property
    def pixels_wide(self) -> int:
        return round(_PAGE_WIDTH * self.devicePixelRatioF())

    def show_waiting(self) -> None:
        """The last picture stays meanwhile, so that a change can be seen."""
        self.caption.setText("Making the preview…")

    def show_pages(self, pages: Sequence[bytes], *, is_exact: bool) -> None:
        self._pages, self._remark = pages, "" if is_exact else ", laid out as a PDF"
        self._turn_to(min(self._at, len(pages) - 1))

    def show_failure(self, error: Exception) -> None:
        self._pages, self._picture = (), QPixmap()
        self.page.setText(str(error))
        self.caption.setText("No preview")
        self.previous.setEnabled(False)
        self.next.setEnabled(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._draw()
        return False

    def _turn_to(self, at: int) -> None:
        if at != self._at:
            self._area.verticalScrollBar().setValue(0)
        self._at = at
        self._picture.loadFromData(self._pages[at])
        self.caption.setText(f"The opening{self._remark}: page {at + 1} of {len(self._pages)}")
        self.previous.setEnabled(at > 0)
        self.next.setEnabled(at + 1 < len(self._pages))
        self._draw()

    def _draw(self) -> None:
        if not self._picture.isNull():
            ratio = self.devicePixelRatioF()
            width = round(self._area.viewport().width() * ratio)
            scaled = self._picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            scaled.setDevicePixelRatio(ratio)
            self.page.setPixmap(scaled)
