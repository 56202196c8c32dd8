"""The frame around the views: menus, sidebar and status bar."""

from PySide6.QtCore import QByteArray, QKeyCombination, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from nuhara.ui.keyboard.physical import latin_key
from nuhara.ui.settings import settings
from nuhara.ui.theme.icons import icon
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import question
from nuhara.ui.window.banner import Banner
from nuhara.ui.window.sidebar import Sidebar
from nuhara.ui.window.task_bar import TaskBar

MENUS = {
    "file": "&File",
    "edit": "&Edit",
    "view": "&View",
    "text": "Te&xt",
    "tools": "&Tools",
    "help": "&Help",
}
_FIRST_SIZE = QSize(1280, 820)
_STATUS_HEIGHT = 30


class MainWindow(QMainWindow):
    closing = Signal()
    files_dropped = Signal(object)
    """A list of paths, as strings."""
    text_dropped = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Nuhara")
        self.setWindowIcon(icon("nuhara"))
        self.setAcceptDrops(True)
        self.menus = {name: self.menuBar().addMenu(title) for name, title in MENUS.items()}
        self.sidebar = Sidebar()
        self.banner = Banner()
        self.views = QStackedWidget()
        centre = QWidget()
        row = QHBoxLayout(centre)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.sidebar)
        column = QVBoxLayout()
        column.addWidget(self.banner)
        column.addWidget(self.views, 1)
        row.addLayout(column, 1)
        self.setCentralWidget(centre)
        self.author = label("", "muted")
        self.author.setContentsMargins(8, 0, 10, 0)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setAccessibleName("Status")
        # Tall enough for a task's bar, so that the view does not jump when one appears.
        self.statusBar().setMinimumHeight(_STATUS_HEIGHT)
        self.statusBar().addPermanentWidget(self.author)
        geometry = settings().value("window/geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.boundedTo(room * 0.94))
            if room.height() < _FIRST_SIZE.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def add_task_bar(self, bar: TaskBar) -> None:
        self.statusBar().insertPermanentWidget(0, bar)
        bar.show()

    def cancel_task(self) -> None:
        for bar in self._task_bars()[-1:]:
            bar.cancel.click()

    def quit(self) -> None:
        """Close, asking first if that would stop work for which the user is waiting."""
        if not (bars := self._task_bars()):
            self.close()
            return
        words = f"“{bars[0].title}” is not finished. Quitting cancels it. Earlier work is saved."
        dialog = question(self, "Quit now?", words, "Quit")
        dialog.accepted.connect(self.close)
        dialog.open()

    def _task_bars(self) -> list[TaskBar]:
        return [bar for bar in self.statusBar().findChildren(TaskBar) if not bar.isHidden()]

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self._task_bars():
            event.ignore()
            self.quit()
            return
        settings().setValue("window/geometry", self.saveGeometry())
        self.closing.emit()
        super().closeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Under a Syriac layout Qt finds no Ctrl+Z, so such keys are looked up by their place."""
        key = latin_key(event)
        if key != event.key() and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            keys = QKeySequence(QKeyCombination(event.modifiers(), key))
            for action in self.findChildren(QAction):
                if keys in action.shortcuts():
                    action.trigger()
                    return
        super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Qt's Tab follows a view's focus proxy, and so never reaches the controls before it."""
        step = QWidget.nextInFocusChain if forwards else QWidget.previousInFocusChain
        start = self.focusWidget() or self
        widget = step(start)
        while widget is not None and widget is not start:
            if _is_tab_stop(widget) and widget.window() is self:
                reasons = Qt.FocusReason
                widget.setFocus(reasons.TabFocusReason if forwards else reasons.BacktabFocusReason)
                return True
            widget = step(widget)
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        is_from_outside = event.source() is None
        if is_from_outside and (_files(event.mimeData()) or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # Always a copy, or the program that it came from would delete its own.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if files := _files(event.mimeData()):
            self.files_dropped.emit(files)
        else:
            self.text_dropped.emit(event.mimeData().text())


def _is_tab_stop(widget: QWidget) -> bool:
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return takes_tab and widget.isVisible() and widget.isEnabled() and not widget.focusProxy()


def _files(dropped: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]
