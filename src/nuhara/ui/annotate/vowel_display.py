"""How the lens shows vowels: in the script's own tradition, and in Latin letters if asked."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from nuhara.morph.tradition import Tradition
from nuhara.ui.settings import remembered, settings
from nuhara.ui.theme.fonts import EAST_SYRIAC, fonts


class Transliteration(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.is_shown = remembered("view/transliteration") == "shown"

    def set_shown(self, is_shown: bool) -> None:
        self.is_shown = is_shown
        settings().setValue("view/transliteration", "shown" if is_shown else "hidden")
        self.changed.emit()


@cache
def transliteration() -> Transliteration:
    return Transliteration()


def tradition() -> Tradition:
    return Tradition.EASTERN if fonts().script == EAST_SYRIAC else Tradition.WESTERN
