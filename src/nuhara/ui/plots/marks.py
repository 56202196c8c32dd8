"""Puts one figure's marks on a pyqtgraph plot, and says what lies under the pointer."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPen

from nuhara.analysis.figures import Bars, Boxes, Densities, Figure, Forest, Lines, Series, number
from nuhara.ui.plots.legend import groups_of
from nuhara.ui.plots.palette import PlotPalette, faded, marker

_BOX_HALF_HEIGHT = 0.3
_WIDEST_LABEL = 220


class FigureRenderer:
    """The marks of `figure` on `plot`, without the groups in `hidden`."""

    def __init__(
        self,
        plot: Any,
        figure: Figure,
        palette: PlotPalette,
        font: QFont,
        hidden: Collection[str] = (),
    ) -> None:
        self._plot, self._palette, self._font = plot, palette, font
        self._styles = groups_of(figure)
        self._colours = {name: palette.series(i) for name, i in self._styles.items()}
        self._row_tips: list[str] = []
        self._curves: Sequence[Series] = ()
        self._figure = figure
        self._reset()
        self._label("bottom", figure.x_label)
        self._label("left", figure.y_label)
        match figure:
            case Forest():
                self._forest(figure, hidden)
            case Boxes():
                self._boxes(figure, hidden)
            case Bars():
                self._bars(figure, hidden)
            case _:
                self._lines(figure, hidden)

    def row_at(self, point: QPointF) -> int | None:
        row = round(point.y())
        return row if 0 <= row < len(self._row_tips) else None

    def tip(self, point: QPointF) -> str:
        """Plain text about the mark nearest to a point, given in the figure's own units."""
        if (row := self.row_at(point)) is not None:
            return self._row_tips[row]
        if not self._curves or not isinstance(self._figure, Lines | Densities):
            return ""
        across, up = self._plot.getViewBox().viewPixelSize()
        gaps = [
            np.hypot((np.array(s.x) - point.x()) / across, (np.array(s.y) - point.y()) / up)
            for s in self._curves
        ]
        series, gap = min(zip(self._curves, gaps, strict=True), key=lambda pair: pair[1].min())
        at = int(gap.argmin())
        lines = [series.name, f"{self._figure.x_label}: {number(series.x[at])}"]
        if isinstance(self._figure, Lines):
            band = f" ({number(series.low[at])} to {number(series.high[at])})" if series.low else ""
            lines.append(f"{self._figure.y_label}: {number(series.y[at])}{band}")
        return "\n".join(filter(None, lines))

    def _reset(self) -> None:
        self._plot.clear()
        self._plot.invertY(False)
        self._plot.enableAutoRange()
        for side in ("left", "bottom"):
            axis = self._plot.getAxis(side)
            axis.setPen(self._pen(self._palette.colours.border, 1))
            axis.setTextPen(self._palette.colours.text)
            axis.setTickPen(self._pen(self._palette.colours.faint, 1))
            axis.setStyle(tickFont=self._font, maxTickLevel=1, maxTextLevel=1, tickTextOffset=6)
            axis.enableAutoSIPrefix(False)
            axis.setTicks(None)
            axis.showLabel(False)
        self._plot.getAxis("left").setWidth(None)

    def _pen(self, colour: QColor, width: float) -> Any:
        return pg.mkPen(colour, width=width * self._palette.pixel)

    def _label(self, side: str, text: str) -> None:
        axis = self._plot.getAxis(side)
        axis.label.setFont(self._font)
        # pyqtgraph sets axis labels as HTML.
        escaped = text.replace("&", "&amp;").replace("<", "&lt;")
        axis.setLabel(escaped, color=self._palette.colours.text.name())

    def _rule(self, position: float | None, angle: int) -> None:
        if position is not None:
            pen = _unscaled(self._palette.baseline(self._palette.pixel))
            self._plot.addItem(pg.InfiniteLine(position, angle, pen))

    def _rows(self, labels: Sequence[str]) -> None:
        metrics = QFontMetrics(self._font)
        short = [metrics.elidedText(s, Qt.TextElideMode.ElideMiddle, _WIDEST_LABEL) for s in labels]
        axis = self._plot.getAxis("left")
        axis.setTicks([list(enumerate(short))])
        axis.setWidth(max(map(metrics.horizontalAdvance, short), default=0) + 16 + self._label_room)
        self._plot.invertY(True)
        self._plot.setYRange(-0.6, len(labels) - 0.4, padding=0)
        self._plot.showGrid(x=True, y=False, alpha=0.18)
        self._rule(self._figure.reference, 90)

    @property
    def _label_room(self) -> int:
        return QFontMetrics(self._font).height() + 8

    def _strokes(
        self, x: Sequence[float], y: Sequence[float], colour: QColor, width: float
    ) -> None:
        pen = self._pen(colour, width)
        curve = pg.PlotCurveItem(np.array(x), np.array(y), connect="pairs", pen=pen, antialias=True)
        self._plot.addItem(curve)

    def _dots(
        self, x: Sequence[float], y: Sequence[float], group: str, size: float, opacity: float = 1
    ) -> None:
        # Uncached dots stay vectors in SVG and PDF.
        dots = pg.ScatterPlotItem(
            list(x),
            list(y),
            size=size,
            symbol=marker(self._styles[group]),
            brush=faded(self._colours[group], opacity),
            pen=None,
            antialias=True,
            useCache=False,
        )
        self._plot.addItem(dots)

    def _forest(self, figure: Forest, hidden: Collection[str]) -> None:
        shown = [estimate for estimate in figure.estimates if estimate.group not in hidden]
        self._rows([estimate.label for estimate in shown])
        for group, colour in self._colours.items():
            if rows := [row for row, estimate in enumerate(shown) if estimate.group == group]:
                ends = [end for row in rows for end in (shown[row].low, shown[row].high)]
                self._strokes(ends, np.repeat(rows, 2).tolist(), colour, 2)
                self._dots([shown[row].mean for row in rows], rows, group, 9)
        self._row_tips = [
            f"{e.label}\n{figure.x_label}: {number(e.mean)} "
            f"({number(e.low)} to {number(e.high)})\n{e.note}".strip()
            for e in shown
        ]

    def _boxes(self, figure: Boxes, hidden: Collection[str]) -> None:
        # Boxes lie on their sides, so that long labels never collide.
        shown = [box for box in figure.boxes if box.group not in hidden]
        self._rows([box.label for box in shown])
        for row, box in enumerate(shown):
            colour = self._colours[box.group]
            first, median, third = box.quartiles
            top, bottom = row - _BOX_HALF_HEIGHT, row + _BOX_HALF_HEIGHT
            body = pg.BarGraphItem(
                x0=[first],
                x1=[third],
                y0=[top],
                y1=[bottom],
                brush=faded(colour, 0.25),
                pen=self._pen(colour, 1),
            )
            self._plot.addItem(body)
            self._strokes([box.whiskers[0], first, third, box.whiskers[1]], [row] * 4, colour, 1)
            self._strokes([median, median], [top, bottom], colour, 2.5)
            self._dots([box.mean], [row], box.group, 8)
            if box.outliers:
                self._dots(box.outliers, [row] * len(box.outliers), box.group, 4, 0.55)
            self._row_tips.append(
                f"{box.label}: {box.count:,} values\nMedian {number(median)}, "
                f"mean {number(box.mean)}\nMiddle half {number(first)} to {number(third)}"
            )

    def _bars(self, figure: Bars, hidden: Collection[str]) -> None:
        self._rows(figure.labels)
        rows, ends = np.arange(len(figure.labels)), np.zeros(len(figure.labels))
        for group, part in figure.parts.items():
            if group not in hidden and len(part):
                brush, height = self._colours[group], 2 * _BOX_HALF_HEIGHT
                self._plot.addItem(
                    pg.BarGraphItem(
                        x0=ends,
                        x1=ends + part,
                        y=rows,
                        height=height,
                        brush=brush,
                        pen=pg.mkPen(None),
                    )
                )
                ends = ends + part
        self._row_tips = [
            f"{name}\n{figure.x_label}: {number(end)}\n{note}"
            for name, end, note in zip(figure.labels, ends.tolist(), figure.notes, strict=True)
        ]

    def _lines(self, figure: Lines | Densities, hidden: Collection[str]) -> None:
        filled = isinstance(figure, Densities)
        self._plot.showGrid(x=True, y=not filled, alpha=0.18)
        if filled:
            self._plot.getAxis("left").setTicks([[]])
            self._plot.getAxis("left").setWidth(8 + self._label_room)
        self._rule(figure.reference, 90 if filled else 0)
        self._curves = [s for s in figure.series if s.name not in hidden and len(s.x)]
        for series in self._curves:
            colour = self._colours[series.name]
            if filled:
                self._band(series.x, [0.0] * len(series.x), series.y, colour)
            elif series.low:
                self._band(series.x, series.low, series.high, colour)
            if series.style != "points":
                # Qt strokes long jagged lines slowly unless they are one pixel wide.
                width = 2 * self._palette.pixel if len(series.x) < 200 else 1
                pen = _unscaled(self._palette.line(self._styles[series.name], width))
                x, y = np.array(series.x), np.array(series.y)
                self._plot.addItem(pg.PlotCurveItem(x, y, pen=pen, antialias=True))
            if series.style != "line":
                self._dots(series.x, series.y, series.name, 8 if len(series.x) < 100 else 4)

    def _band(
        self, x: Sequence[float], low: Sequence[float], high: Sequence[float], colour: QColor
    ) -> None:
        edges = [pg.PlotCurveItem(np.array(x), np.array(y), pen=None) for y in (low, high)]
        self._plot.addItem(pg.FillBetweenItem(*edges, brush=faded(colour, 0.16)))


def _unscaled(pen: QPen) -> QPen:
    pen.setCosmetic(True)
    return pen
