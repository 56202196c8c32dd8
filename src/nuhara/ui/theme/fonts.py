"""The bundled Syriac fonts, the chosen script, and zoom."""

from contextlib import suppress
from functools import cache
from typing import cast

from PySide6.QtCore import QLoggingCategory, QObject, Qt, Signal
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication

from nuhara.resources import RESOURCES
from nuhara.ui.settings import remembered, settings

EAST_SYRIAC = "East Syriac"
SCRIPTS = ("Estrangela", "Serto", EAST_SYRIAC)
ZOOMS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5)
_SMALLEST_POINTS = 10.0


class Fonts(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        # Without this, a style sheet keeps giving each widget back the first font that it had.
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        # Qt would warn that the interface's font has no Syriac, before it takes ours.
        QLoggingCategory.setFilterRules("qt.text.font.db=false")
        for path in (RESOURCES / "fonts").glob("*.ttf"):
            QFontDatabase.addApplicationFont(str(path))
        self._interface = QApplication.font()
        # In a list of families, an alias such as "Sans Serif" would lose first place to Syriac.
        self._interface.setFamily(QFontInfo(self._interface).family())
        self._interface.setPointSizeF(max(self._interface.pointSizeF(), _SMALLEST_POINTS))
        script = remembered("view/script")
        self.script = script if script in SCRIPTS else SCRIPTS[0]
        self.zoom = 1.0
        with suppress(ValueError):
            self.zoom = _in_range(float(remembered("view/zoom")))
        self._apply_script()

    @property
    def family(self) -> str:
        return f"Nuhara {self.script}"

    def syriac(self, points: float = 18) -> QFont:
        """The chosen script, zoomed. Latin letters and digits come from the interface's font."""
        font = self.latin(points)
        font.setFamilies([self.family, self._interface.family()])
        # Hinting moves joined letters apart and marks off their letters.
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return font

    def latin(self, points: float = 10) -> QFont:
        """The interface's font, zoomed, for what stands beside the text."""
        font = QFont(self._interface)
        # Twice, since after Syriac Qt looks for a sign such as · only among the later families.
        font.setFamilies([self._interface.family(), self.family, self._interface.family()])
        font.setPointSizeF(points * self.zoom)
        return font

    def set_script(self, script: str) -> None:
        self.script = script
        settings().setValue("view/script", script)
        self._apply_script()
        self.changed.emit()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = _in_range(zoom)
        settings().setValue("view/zoom", self.zoom)
        self.changed.emit()

    def zoom_in(self) -> None:
        self.set_zoom(next((zoom for zoom in ZOOMS if zoom > self.zoom), self.zoom))

    def zoom_out(self) -> None:
        self.set_zoom(next((zoom for zoom in reversed(ZOOMS) if zoom < self.zoom), self.zoom))

    def set_application_font(self) -> None:
        """After each new style too: with it, Windows and macOS give tables and menus their own."""
        QApplication.setFont(self.latin(self._interface.pointSizeF() / self.zoom))

    def _apply_script(self) -> None:
        self.set_application_font()
        # Under a style sheet, widgets do not follow the application's font by themselves.
        for widget in QApplication.allWidgets():
            if not widget.testAttribute(Qt.WidgetAttribute.WA_SetFont):
                widget.setFont(QFont())


@cache
def fonts() -> Fonts:
    """The application's fonts. The first call loads them."""
    return Fonts()


def application() -> QApplication:
    return cast(QApplication, QApplication.instance())


def _in_range(zoom: float) -> float:
    return min(ZOOMS[-1], max(ZOOMS[0], zoom))
