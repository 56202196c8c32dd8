"""How the lens shows vowels: in which tradition, in the whole text, and in Latin letters."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from nuhara.morph.tradition import Tradition
from nuhara.ui.settings import remembered, settings
from nuhara.ui.theme.fonts import EAST_SYRIAC, fonts

TRADITIONS = {"": "As the Script", **{each.value: each.capitalize() for each in Tradition}}


class Setting(QObject):
    """A choice that is remembered between runs."""

    changed = Signal()

    def __init__(self, key: str) -> None:
        super().__init__()
        self._key, self.value = key, remembered(key)

    @property
    def is_shown(self) -> bool:
        return self.value == "shown"

    def set_shown(self, is_shown: bool) -> None:
        self.choose("shown" if is_shown else "hidden")

    def choose(self, value: str) -> None:
        self.value = str(value)
        settings().setValue(self._key, self.value)
        self.changed.emit()


@cache
def transliteration() -> Setting:
    return Setting("view/transliteration")


@cache
def suggested_vowels() -> Setting:
    return Setting("view/vowels")


@cache
def tradition_choice() -> Setting:
    return Setting("view/tradition")


def tradition() -> Tradition:
    if (chosen := tradition_choice().value) in tuple(Tradition):
        return Tradition(chosen)
    return Tradition.EASTERN if fonts().script == EAST_SYRIAC else Tradition.WESTERN
