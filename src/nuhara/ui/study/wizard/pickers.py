"""Form fields for the wizard."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from nuhara.study.design.locations import Location, name_of
from nuhara.ui.widgets.controls import button, label, plain_tip
from nuhara.ui.widgets.file_dialogs import ask_file, ask_files


class FilePicker(QWidget):
    changed = Signal()

    def __init__(self, name: str, kinds: str, hint: str, *, several: bool = False) -> None:
        super().__init__()
        self.paths: tuple[Location, ...] = ()
        self._name, self._kinds, self._several = name, kinds, several
        self._shown = QLineEdit(readOnly=True, placeholderText=hint)
        self._shown.setAccessibleName(name)
        self.browse = button("Choose…", self._ask)
        self.row = side_by_side(self._shown, self.browse)
        self.setLayout(self.row)

    @property
    def path(self) -> Location | None:
        return self.paths[0] if self.paths else None

    def set_paths(self, paths: Sequence[Location | None]) -> None:
        self.paths = tuple(filter(None, paths))
        self._shown.setText(", ".join(map(name_of, self.paths)))
        self._shown.setToolTip(plain_tip("\n".join(map(str, self.paths))))
        self.changed.emit()

    def _ask(self) -> None:
        if self._several:
            ask_files(self, self._name, self._kinds, self.set_paths)
        else:
            ask_file(self, self._name, self._kinds, lambda path: self.set_paths([path]))


class Choice(QComboBox):
    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._values = list(options)
        self.addItems(list(options.values()))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value))


def counter(name: str, least: int, most: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    return box


def line(name: str, hint: str = "") -> QLineEdit:
    field = QLineEdit(placeholderText=hint)
    field.setAccessibleName(name)
    return field


def side_by_side(*parts: QWidget | str, stretch: bool = False) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        row.addWidget(label(part) if isinstance(part, str) else part)
    if stretch:
        row.addStretch()
    return row
