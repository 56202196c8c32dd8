"""Inputs that the planning tabs share."""

from collections.abc import Mapping

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QComboBox, QDateEdit

from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.ui.widgets.number_box import NumberBox

STRATEGIES = {each.value: each.label for each in reversed(Strategy)}
PAYS = {each.value: f"by the {each}" for each in reversed(Pay)}
UNITS = {each.value: each.label for each in Unit}


def choice(name: str, options: Mapping[str, str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for value, text in options.items():
        box.addItem(text, value)
    return box


def amount(
    name: str, value: float, least: float, most: float, suffix: str = "", decimals: int = 0
) -> NumberBox:
    box = NumberBox(suffix=suffix, decimals=decimals)
    box.setAccessibleName(name)
    box.setRange(least, most)
    box.setValue(value)
    box.setKeyboardTracking(False)
    return box


def day(name: str, value: QDate) -> QDateEdit:
    """It has no earliest date, since Qt would silently change the digits of one before it."""
    box = QDateEdit(calendarPopup=True)
    box.setDisplayFormat("yyyy-MM-dd")
    box.setAccessibleName(name)
    box.setDate(value)
    box.setKeyboardTracking(False)
    return box
