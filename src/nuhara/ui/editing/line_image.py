"""Above the lens: the current line of a manuscript, cut from its page's image."""

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from nuhara.ui.widgets.controls import button, label

_HEIGHT, _MARGIN = 84, 12


class LineImage(QWidget):
    search_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The line in the manuscript")
        self.image = QImage()
        self._missing = label("", "muted")
        self.search = button("Find the Images…", self.search_requested.emit, "flat")
        self.search.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row = QHBoxLayout(self)
        row.setContentsMargins(_MARGIN, 4, _MARGIN, 0)
        row.addStretch()
        row.addWidget(self._missing)
        row.addWidget(self.search)
        self.hide()

    def show_line(self, image: QImage) -> None:
        self._show(image, "", _HEIGHT)

    def show_missing(self, reason: str) -> None:
        self._show(QImage(), reason, self.search.sizeHint().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN - 4, -_MARGIN, 0)
        size = QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        if not self.image.isNull():
            place = QRectF(room.topLeft(), size)
            place.moveCenter(room.center())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place, self.image)

    def _show(self, image: QImage, reason: str, height: int) -> None:
        self.image = image
        self._missing.setText(reason)
        self.search.setVisible(bool(reason))
        self.setFixedHeight(height)
        self.show()
        self.update()


def cut_line(page: QImage, left: float, top: float, right: float, bottom: float) -> QImage:
    """The edges are in parts of the page. Vowels stand outside a line's outline, so it grows."""
    width, height = page.width(), page.height()
    line = QRectF(left * width, top * height, (right - left) * width, (bottom - top) * height)
    spare = min(line.height(), line.width()) / 6
    cut = page.copy(line.adjusted(-spare, -spare, spare, spare).toRect() & page.rect())
    # Made small here, beside the window's thread, and still sharp on a dense screen.
    smooth = Qt.TransformationMode.SmoothTransformation
    return cut.scaledToHeight(2 * _HEIGHT, smooth) if cut.height() > 2 * _HEIGHT else cut
