"""Building the views before they are asked for, a step at a time while the window is idle.

Another thread cannot do it: PySide makes each class at its first use, and not safely on two.
"""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QTimer

from nuhara.app.shell.shell import Shell
from nuhara.errors import NuharaError
from nuhara.ui.window.views import VIEWS

_PAUSE_MILLISECONDS = 300
"""After a project has opened or changed, since a key is then likely to follow."""
_BREATH_MILLISECONDS = 10


class ViewPreloader(QTimer):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, singleShot=True)
        self._shell = shell
        self._steps: Iterator[bool] | None = None
        self.timeout.connect(self._step)
        shell.project_opened.connect(self._begin)
        shell.project_closing.connect(self._end)
        shell.data_changed.connect(self._pause)
        shell.view_changed.connect(self._pause)
        if shell.has_project:
            self._begin()

    def _begin(self) -> None:
        self._steps = self._all_steps()
        self._pause()

    def _end(self) -> None:
        self._steps = None
        self.stop()

    def _pause(self) -> None:
        if self._steps:
            self.start(_PAUSE_MILLISECONDS)

    def _step(self) -> None:
        # The window is hidden while a participant is being timed.
        window = self._shell.window
        if self._shell.edits_blocked or not (
            window.isVisible() and window.windowHandle().isExposed()
        ):
            self._pause()
        elif self._steps and next(self._steps, False):
            self.start(_BREATH_MILLISECONDS)
        else:
            self._end()

    def _all_steps(self) -> Iterator[bool]:
        for name in VIEWS:
            # The view says what is wrong when it is asked for.
            with suppress(NuharaError):
                while self._shell.prepare_view(name):
                    yield True
