"""A box for a number, in which a comma or a point may come before the decimals."""

import re

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox

_TYPED = re.compile(r"-?[\d.,]*")
_THOUSANDS = re.compile(r"-?(?!0)\d{1,3}(_\d{3})+")


class NumberBox(QDoubleSpinBox):
    """Qt's own takes 28,50 for 2850 where the system's language writes 28.50, and the reverse."""

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        number, state = self._number(text), QValidator.State
        if not _TYPED.fullmatch(self._bare(text)) or (number or 0) > self.maximum():
            return state.Invalid, text, place
        is_done = number is not None and number >= self.minimum()
        return state.Acceptable if is_done else state.Intermediate, text, place

    def valueFromText(self, text: str) -> float:
        number = self._number(text)
        return self.minimum() if number is None else number

    def fixup(self, text: str) -> str:
        """Qt's would drop the commas of what cannot be read."""
        return text

    def _bare(self, text: str) -> str:
        text = text.removesuffix(self.suffix()).replace(self.locale().negativeSign(), "-")
        return re.sub(r"[\s'’]", "", text).replace("\N{ARABIC DECIMAL SEPARATOR}", ".")

    def _number(self, text: str) -> float | None:
        """The system's mark for thousands counts as one only before groups of three digits."""
        bare = self._bare(text)
        marked = bare.replace(self.locale().groupSeparator(), "_")
        if thousands := _THOUSANDS.match(marked):
            rest = bare[thousands.end() :]
            bare = thousands[0] + rest if not rest[:1].isdigit() else bare
        try:
            return round(float(bare.replace(",", ".")), self.decimals())
        except ValueError:
            return None
