"""Inputs that the planning tabs share."""

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox, QLineEdit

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


def day(name: str, hint: str, value: str = "") -> QLineEdit:
    """Plain text, since Qt's date box skips a part when the hyphens are typed too."""
    box = QLineEdit(value, placeholderText=f"{hint}, or YYYY-MM-DD")
    box.setAccessibleName(name)
    return box
