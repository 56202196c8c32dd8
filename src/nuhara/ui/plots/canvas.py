"""The bare drawing surface, shared by the window and by exports."""

from collections.abc import Collection

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip, QWidget

from nuhara.analysis.figures import Figure
from nuhara.ui.plots.marks import FigureRenderer
from nuhara.ui.plots.palette import PlotPalette
from nuhara.ui.widgets.controls import plain_tip


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        """As people write numbers: 250,000 and not 2.5e+05."""
        places = len(f"{spacing:.8f}".rstrip("0").partition(".")[2])
        return [f"{value:z,.{places}f}".replace("-", "−") for value in values]


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    row_clicked = Signal(int)
    renderer: FigureRenderer | None = None

    def __init__(self, parent: QWidget | None = None) -> None:
        axes = {side: _Axis(side) for side in ("left", "bottom")}
        super().__init__(parent, enableMenu=False, axisItems=axes)
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.hideButtons()
        self.plotItem.setContentsMargins(4, 6, 16, 4)

    def draw(self, figure: Figure, palette: PlotPalette, hidden: Collection[str] = ()) -> None:
        self.setBackground(palette.colours.surface)
        self.renderer = FigureRenderer(self.plotItem, figure, palette, self.font(), hidden)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.renderer:
            tip = self.renderer.tip(self._in_figure(event.pos()))
            QToolTip.showText(event.globalPos(), plain_tip(tip))
            return True
        return bool(super().viewportEvent(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        row = self.renderer and self.renderer.row_at(self._in_figure(event.position().toPoint()))
        if row is not None and event.button() == Qt.MouseButton.LeftButton:
            self.row_clicked.emit(row)

    def _in_figure(self, position: QPoint) -> QPointF:
        return QPointF(self.plotItem.getViewBox().mapSceneToView(self.mapToScene(position)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The page that holds the plot scrolls instead.
