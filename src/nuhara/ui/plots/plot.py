"""The widget that shows a figure."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from nuhara.analysis.figures import Figure
from nuhara.ui.plots.export import figure_image, save_figure
from nuhara.ui.plots.legend import legend_of, natural_height
from nuhara.ui.plots.palette import SWATCH_WIDTH, Key, PlotPalette
from nuhara.ui.theme.theme import theme
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.file_dialogs import ask_target

if TYPE_CHECKING:
    from nuhara.ui.plots.canvas import Canvas

_LEGEND_COLUMNS = 4
_SWATCH = QSize(SWATCH_WIDTH, 16)
_BREATH_MILLISECONDS = 1
_RESTYLED = (QEvent.Type.FontChange, QEvent.Type.DevicePixelRatioChange)


class Plot(QWidget):
    """A figure with its title, its caption and Export. The legend's boxes hide each group."""

    row_clicked = Signal(int)
    figure: Figure | None = None

    def __init__(self, parent: QWidget | None = None, *, titled: bool = True) -> None:
        """Without `titled`, only a saved figure has its title."""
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
        self.title, self.caption = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self.export = QPushButton("Export")
        self.export.setAccessibleName("Export the figure")
        self.export.setEnabled(False)
        self._baseline = QWidget(self)
        self._baseline_swatch, self.baseline = QLabel(), label()
        entry = QHBoxLayout(self._baseline)
        entry.setContentsMargins(0, 0, 0, 0)
        entry.addWidget(self._baseline_swatch)
        entry.addWidget(self.baseline, 1)
        self._legend = QGridLayout()
        self._legend.setHorizontalSpacing(18)
        self._legend.setColumnStretch(_LEGEND_COLUMNS, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        head, words = QHBoxLayout(), QVBoxLayout()
        words.addWidget(self.title)
        words.addLayout(self._legend)
        head.addLayout(words, 1)
        head.addWidget(self.export, alignment=Qt.AlignmentFlag.AlignTop)
        layout.addLayout(head)
        layout.addWidget(self.frame, 1)
        layout.addWidget(self.caption)
        if not titled:
            self.title.hide()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for kind in ("PNG", "SVG", "PDF"):
            action = self.addAction(f"Save Figure as {kind}…")
            action.setData(f".{kind.lower()}")
            action.triggered.connect(self._save_as_chosen)
        self.addAction("Copy Figure").triggered.connect(self.copy)
        self.addAction("Copy Caption").triggered.connect(self._copy_caption)
        self.export.setMenu(menu := QMenu(self))
        menu.addActions(self.actions())
        theme().changed.connect(self._draw)

    def show_figure(self, figure: Figure) -> None:
        """Groups that were hidden stay hidden."""
        hidden, self.figure = self.hidden(), figure
        self.title.setText(figure.title)
        self.caption.setText(figure.caption)
        self.frame.setAccessibleName(figure.title or "Figure")
        self.export.setEnabled(True)
        while self.filters:
            box = self.filters.popitem()[1]
            self._legend.removeWidget(box)
            box.hide()
            box.deleteLater()
        self._legend.removeWidget(self._baseline)
        self._baseline.hide()
        for index, key in enumerate(legend_of(figure)):
            if key.style is None:
                self.baseline.setText(key.name)
                self._legend.addWidget(self._baseline, *divmod(index, _LEGEND_COLUMNS))
                self._baseline.show()
                continue
            box = self.filters[key.name] = QCheckBox(key.name.replace("&", "&&"), self)
            box.setIconSize(_SWATCH)
            box.setChecked(key.name not in hidden)
            box.toggled.connect(self._draw)
            self._legend.addWidget(box, *divmod(index, _LEGEND_COLUMNS))
        self._draw()

    def hidden(self) -> set[str]:
        return {name for name, box in self.filters.items() if not box.isChecked()}

    def save(self, path: Path) -> None:
        if self.figure is not None:
            save_figure(self.figure, path, self.hidden())

    def copy(self) -> None:
        if self.figure is not None:
            QApplication.clipboard().setImage(figure_image(self.figure, self.hidden()))

    def _copy_caption(self) -> None:
        if self.figure is not None:
            QApplication.clipboard().setText(f"{self.figure.title}. {self.figure.whole_caption}")

    def ask_to_save(self, suffix: str = ".png") -> None:
        ask_target(self.window(), "Save Figure", self.title.text() or "Figure", suffix, self.save)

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
        self.canvas.row_clicked.connect(self.row_clicked)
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
        for key in legend_of(self.figure):
            if key.style is None:
                self._baseline_swatch.setPixmap(_swatch(key, palette))
            elif key.name in self.filters:
                self.filters[key.name].setIcon(QIcon(_swatch(key, palette)))
        self.frame.setMinimumHeight(natural_height(self.figure, self.font()))
        if self.canvas:
            self.canvas.draw(self.figure, palette, self.hidden())


def _swatch(key: Key, palette: PlotPalette) -> QPixmap:
    swatch = QPixmap(_SWATCH * palette.pixel)
    swatch.setDevicePixelRatio(palette.pixel)
    swatch.fill(Qt.GlobalColor.transparent)
    with QPainter(swatch) as painter:
        palette.paint_swatch(painter, QRectF(0, 0, _SWATCH.width(), _SWATCH.height()), key)
    return swatch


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
