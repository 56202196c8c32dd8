"""The strip of view buttons at the window's side."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QVBoxLayout

from nuhara.ui.theme.icons import icon
from nuhara.ui.theme.theme import styled
from nuhara.ui.window.views import VIEWS, shortcut_of


class Sidebar(QFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "sidebar")
        self.setAccessibleName("Views")
        self._offered: set[str] = set()
        self._current = ""
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(2, 6, 3, 4)
        self._column.setSpacing(0)
        self.buttons = {name: self._view_button(name) for name in VIEWS}
        self._column.addStretch()
        self._arrange()

    def offer(self, name: str) -> None:
        self._offered.add(name)
        self._arrange()

    def mark(self, name: str) -> None:
        self._current = name
        self._arrange()

    def _view_button(self, name: str) -> QToolButton:
        button = self._button(VIEWS[name].title, name)
        keys = QKeySequence(shortcut_of(name)).toString(QKeySequence.SequenceFormat.NativeText)
        button.setToolTip(f"{VIEWS[name].purpose} ({keys})")
        button.setCheckable(True)
        button.clicked.connect(lambda: self._choose(name))
        return button

    def _button(self, title: str, picture: str) -> QToolButton:
        button = QToolButton()
        button.setText(title)
        button.setIcon(icon(picture))
        button.setIconSize(QSize(20, 20))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # Keys reach the views through the View menu, so Tab stays within the work.
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._column.addWidget(button)
        return button

    def _choose(self, name: str) -> None:
        self.chosen.emit(name)
        self._arrange()

    def _arrange(self) -> None:
        for name, button in self.buttons.items():
            button.setVisible(name in self._offered)
            button.setChecked(name == self._current)
