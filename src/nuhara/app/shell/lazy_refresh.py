"""Redrawing a view after changes to the project, but only once somebody can see it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from nuhara.app.shell.shell import Shell


class LazyRefresh(QObject):
    """Calls `refresh` when the widget is first shown, and after each later change."""

    def __init__(self, shell: Shell, widget: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._refresh = widget, refresh
        self._is_stale = True
        widget.installEventFilter(self)
        shell.data_changed.connect(self.invalidate)

    def invalidate(self, changed: object = None) -> None:
        self._is_stale = not self._widget.isVisible()
        if not self._is_stale:
            self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._is_stale:
            self._is_stale = False
            self._refresh()
        return False
