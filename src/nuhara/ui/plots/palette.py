"""The colours of a plot."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from nuhara.ui.theme.colours import Colours


@dataclass(frozen=True, slots=True)
class PlotPalette:
    colours: Colours
    pixel: float = 1.0
    """Device pixels to a logical one. pyqtgraph measures its pens in the former."""

    def series(self, index: int) -> QColor:
        return self.colours.series[index % len(self.colours.series)]


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
