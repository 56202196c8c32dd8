"""The strip of view buttons at the window's side."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QVBoxLayout

from nuhara.ui.settings import remembered, settings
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
        self._unfolded = remembered("window/rail") == "unfolded"
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(5, 8, 6, 6)
        self._column.setSpacing(2)
        self.buttons = {name: self._view_button(name) for name in VIEWS}
        self._column.addStretch()
        self.more = self._button("More", "more")
        self.more.setToolTip("Show or hide the views for project leads and researchers")
        self.more.clicked.connect(self._fold)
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
        button.setIconSize(QSize(22, 22))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # Keys reach the views through the View menu, so Tab stays within the work.
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._column.addWidget(button)
        return button

    def _choose(self, name: str) -> None:
        self.chosen.emit(name)
        self._arrange()

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        settings().setValue("window/rail", "unfolded" if self._unfolded else "folded")
        self._arrange()

    def _arrange(self) -> None:
        for name, button in self.buttons.items():
            wanted = VIEWS[name].everyday or self._unfolded or name == self._current
            button.setVisible(name in self._offered and wanted)
            button.setChecked(name == self._current)
        self.more.setVisible(any(not VIEWS[name].everyday for name in self._offered))
        self.more.setText("Fewer" if self._unfolded else "More")
