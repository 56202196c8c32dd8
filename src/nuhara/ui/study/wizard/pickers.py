"""Form fields for the wizard."""

from collections.abc import Mapping, Sequence
from os.path import expanduser
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from nuhara.study.design.locations import Location, locate
from nuhara.ui.settings import remembered
from nuhara.ui.widgets.controls import button, label, plain_tip
from nuhara.ui.widgets.file_dialogs import ask_file, ask_files


class FilePicker(QWidget):
    changed = Signal()

    def __init__(self, name: str, kinds: str, hint: str, *, several: bool = False) -> None:
        super().__init__()
        self._name, self._kinds, self._several = name, kinds, several
        self._given: tuple[Location, ...] = ()
        self.field = line(name, hint)
        # Not at each key, or half an address would be looked up.
        self.field.editingFinished.connect(self._take_typing)
        self.browse = button("Choose…", self._ask)
        self.row = side_by_side(self.field, self.browse)
        self.setLayout(self.row)

    @property
    def paths(self) -> tuple[Location, ...]:
        """A typed name without a folder is looked for where a file was last chosen."""
        if (text := self.field.text()) == _listing(self._given):
            return self._given
        names = (each.strip().strip('"') for each in (text.split(";") if self._several else [text]))
        folder = Path(remembered("window/folder") or Path.home())
        return tuple(locate(expanduser(each), folder) for each in names if each)  # noqa: PTH111

    @property
    def path(self) -> Location | None:
        return self.paths[0] if self.paths else None

    def set_paths(self, paths: Sequence[Location | None]) -> None:
        self._given = tuple(filter(None, paths))
        self.field.setText(_listing(self._given))
        self.field.setToolTip(plain_tip("\n".join(map(str, self._given))))
        self.changed.emit()

    def _take_typing(self) -> None:
        if self.field.isModified():
            self.set_paths(self.paths)

    def _ask(self) -> None:
        if self._several:
            ask_files(self, self._name, self._kinds, self.set_paths)
        else:
            ask_file(self, self._name, self._kinds, lambda path: self.set_paths([path]))


def _listing(paths: Sequence[Location]) -> str:
    return "; ".join(map(str, paths))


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
