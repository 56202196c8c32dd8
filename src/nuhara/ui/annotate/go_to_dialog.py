"""Asking for a place in the text, with those that fit what has been typed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from nuhara.corpus.worksheet.reference_lookup import Destination
from nuhara.morph.script import for_display, has_syriac
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.widgets.dialogs import Dialog

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_RIGHT = (
    Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
)


class GoToDialog(Dialog):
    chosen = Signal()
    """It stays open, since the list may not have caught up with the typing."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Go to a place in this text")
        self.setMinimumSize(640, 420)
        self.field = self.add_field("", "Place")
        self.field.setPlaceholderText("Such as 3:9, stanza 4, sentence 12 or page 172")
        self.places = QTreeWidget(columnCount=2)
        self.places.setRootIsDecorated(False)
        self.places.setHeaderHidden(True)
        self.places.setAccessibleName("Places")
        self.places.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.places.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.places.itemClicked.connect(self.accept)
        self.body.addWidget(self.places)
        self.offer("Go")
        self._destinations: Sequence[Destination] = ()

    @property
    def word_id(self) -> int | None:
        return (
            self._destinations[self.places.currentIndex().row()].word_id
            if self._destinations
            else None
        )

    def show_places(self, destinations: Sequence[Destination]) -> None:
        self._destinations = destinations
        self.places.clear()
        for name, _, opening in destinations:
            item = QTreeWidgetItem(self.places, [for_display(name), for_display(opening)])
            if has_syriac(opening):
                item.setFont(1, fonts().syriac(14 / fonts().zoom))
                item.setTextAlignment(1, _RIGHT)
        if destinations:
            self.places.setCurrentIndex(self.places.model().index(0, 0))
        else:
            QTreeWidgetItem(self.places, ["Nothing in this text matches."]).setDisabled(True)

    def accept(self) -> None:
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.places.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
