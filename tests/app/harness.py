"""A real window for tests. Import the fixtures that you use into your conftest."""

import pytest
import shiboken6
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAccessible,
    QAction,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QWidget

from nuhara.app.launch import start
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.texts import list_texts
from nuhara.ui.widgets.dialogs import Dialog

PATIENCE = 60_000


@pytest.fixture
def open_shell(qtbot):
    """Starts the program as `nuhara [PROJECT]` does, and returns its `Shell`."""
    shells = []

    def open_one(project=None):
        shell = start(project and str(project))
        shells.append(shell)
        shell.window.activateWindow()
        qtbot.waitExposed(shell.window)
        QApplication.processEvents()
        return shell

    yield open_one
    for shell in shells:
        shell.window.close()
        shiboken6.delete(shell.window)


@pytest.fixture
def shell(open_shell):
    """A window on a newcomer's empty project."""
    return open_shell()


def settle(qtbot, shell):
    """Wait until no task is running."""
    qtbot.waitUntil(lambda: not shell.tasks.is_busy, timeout=PATIENCE)


def action(shell, text):
    return next(a for a in shell.window.findChildren(QAction) if a.text().replace("&", "") == text)


def shown(shell, kind=Dialog):
    return [each for each in shell.window.findChildren(kind) if each.isVisible()]


def dialog(qtbot, shell, kind=Dialog):
    qtbot.waitUntil(lambda: bool(shown(shell, kind)), timeout=PATIENCE)
    return shown(shell, kind)[-1]


def press(widget, text):
    named = [b for b in widget.findChildren(QAbstractButton) if b.text().replace("&", "") == text]
    [button, *_] = [each for each in named if each.isVisible()]
    assert button.isEnabled()
    button.click()


def choose(qtbot, box, index):
    """Open a combo box, and take one of its items."""
    box.showPopup()
    items = box.view()
    items.setCurrentIndex(box.model().index(index, 0))
    qtbot.keyClick(items, Qt.Key.Key_Return)


def drop(shell, *paths, at=(200, 200)):
    """On the window, which hands them to the widget under the pointer if that takes drops."""
    mime, at = QMimeData(), QPointF(*at)
    mime.setUrls([QUrl.fromLocalFile(path) for path in paths])
    held = mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    window, dropped = shell.window.windowHandle(), QDropEvent(at, actions, *held)
    for event in (QDragEnterEvent(at, actions, *held), QDragMoveEvent(at, actions, *held), dropped):
        QApplication.sendEvent(window, event)
    assert dropped.isAccepted()
    assert dropped.dropAction() == Qt.DropAction.CopyAction


def choose_file(qtbot, shell, path):
    chooser = dialog(qtbot, shell, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def add_text(shell, text):
    """Put a text into the project without analysing it, and return its id."""
    return import_documents(shell.editor, read_pasted(text)).text_ids[0]


def titles(store):
    with store.read() as db:
        return [text.title for text in list_texts(db)]


def unnamed(parent, hidden_too=False):
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if (hidden_too or widget.isVisible())
        and widget.window() is parent.window()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
        and not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]


def keys(qtbot, shell, *sequences):
    """Press keys, such as "Ctrl+Return", in whichever widget has the focus."""
    for sequence in sequences:
        if not shown(shell) and not shell.window.isActiveWindow():
            shell.window.activateWindow()
            qtbot.waitUntil(shell.window.isActiveWindow)
        qtbot.keySequence(QApplication.focusWidget() or shell.window, QKeySequence(sequence))
        QApplication.processEvents()
