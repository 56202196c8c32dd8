"""The widget that shows a figure."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QGridLayout,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.figures import Figure
from nuhara.ui.plots.export import figure_image, save_figure
from nuhara.ui.plots.legend import groups_of, natural_height
from nuhara.ui.plots.palette import PlotPalette
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.file_dialogs import ask_target

if TYPE_CHECKING:
    from nuhara.ui.plots.canvas import Canvas

_LEGEND_COLUMNS = 4
_BREATH_MILLISECONDS = 1
_RESTYLED = (QEvent.Type.FontChange, QEvent.Type.DevicePixelRatioChange)


class Plot(QWidget):
    """A figure in the window's colours, under a legend whose boxes show and hide each group."""

    figure: Figure | None = None

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.canvas: Canvas | None = None
        """Made once the plot is on show, since that is slow."""
        self.frame = QWidget(self, focusPolicy=Qt.FocusPolicy.StrongFocus, accessibleName="Figure")
        """Keeps the canvas's place, in the layout and for the Tab key."""
        self.frame.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._inside = QVBoxLayout(self.frame)
        self._inside.setContentsMargins(0, 0, 0, 0)
        self._preparing = QTimer(self, singleShot=True, interval=_BREATH_MILLISECONDS)
        self._preparing.timeout.connect(self._prepare)
        self.filters: dict[str, QCheckBox] = {}
        self._title = ""
        self._legend = QGridLayout()
        self._legend.setHorizontalSpacing(18)
        self._legend.setColumnStretch(_LEGEND_COLUMNS, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(self._legend)
        layout.addWidget(self.frame, 1)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for kind in ("PNG", "SVG", "PDF"):
            action = self.addAction(f"Save Figure as {kind}…")
            action.setData(f".{kind.lower()}")
            action.triggered.connect(self._save_as_chosen)
        self.addAction("Copy Figure").triggered.connect(self.copy)
        theme().changed.connect(self._draw)

    def show_figure(self, figure: Figure, title: str = "") -> None:
        """`title` heads the figure when it is saved. Groups that were hidden stay hidden."""
        hidden = self.hidden()
        self.figure, self._title = figure, title
        self.frame.setAccessibleName(title or "Figure")
        while self.filters:
            box = self.filters.popitem()[1]
            self._legend.removeWidget(box)
            box.hide()
            box.deleteLater()
        groups = groups_of(figure)
        for index, name in enumerate(filter(None, groups) if len(groups) > 1 else ()):
            box = self.filters[name] = QCheckBox(name.replace("&", "&&"), self)
            box.setChecked(name not in hidden)
            box.toggled.connect(self._draw)
            self._legend.addWidget(box, *divmod(index, _LEGEND_COLUMNS))
        self._draw()

    def hidden(self) -> set[str]:
        return {name for name, box in self.filters.items() if not box.isChecked()}

    def save(self, path: Path) -> None:
        if self.figure is not None:
            save_figure(self.figure, path, self._title, self.hidden())

    def copy(self) -> None:
        if self.figure is not None:
            QApplication.clipboard().setImage(figure_image(self.figure, self._title, self.hidden()))

    def ask_to_save(self, suffix: str = ".png") -> None:
        ask_target(self.window(), "Save Figure", self._title or "Figure", suffix, self.save)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in _RESTYLED:
            self._draw()
        super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if self.canvas is None:
            self._preparing.start()

    def _prepare(self) -> None:
        if next(_pyqtgraph_import, False):
            self._preparing.start()
            return
        from nuhara.ui.plots.canvas import Canvas

        self.canvas = Canvas(self.frame)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._inside.addWidget(self.canvas)
        self._draw()

    def _save_as_chosen(self) -> None:
        if isinstance(action := self.sender(), QAction):
            self.ask_to_save(action.data())

    def _draw(self) -> None:
        if self.figure is None:
            return
        palette = PlotPalette(theme().colours, self.devicePixelRatioF())
        for name, index in groups_of(self.figure).items():
            if name in self.filters:
                swatch = QPixmap(10, 10)
                swatch.fill(palette.series(index))
                self.filters[name].setIcon(QIcon(swatch))
        self.frame.setMinimumHeight(natural_height(self.figure, self.font()))
        if self.canvas:
            self.canvas.draw(self.figure, palette, self.hidden())


def _import_pyqtgraph() -> Iterator[bool]:
    """In steps, so that the window answers in between.

    Another thread cannot do it: PySide makes each class at its first use, and not safely on two.
    """
    # pyqtgraph asks for every class of these, which is nearly half of its time.
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
        yield True
    import_module("pyqtgraph")
    yield True


_pyqtgraph_import = _import_pyqtgraph()
