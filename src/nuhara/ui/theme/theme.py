"""Light and dark: the colours of the moment, and the look of the standard widgets."""

from dataclasses import fields
from functools import cache
from string import Template
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from nuhara.resources import RESOURCES
from nuhara.ui.settings import remembered, settings
from nuhara.ui.theme.colours import DARK, LIGHT, Colours
from nuhara.ui.theme.fonts import application, fonts
from nuhara.ui.theme.icons import ICONS

W = TypeVar("W", bound=QWidget)

MODES = {"system": "As the System", "light": "Light", "dark": "Dark"}
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        fonts()  # the sheet's sizes follow the application's font
        self._app = application()
        self._app.setStyle("Fusion")
        self.mode = remembered("view/theme", "system")
        self.colours = LIGHT
        self._apply()
        self._app.styleHints().colorSchemeChanged.connect(self._follow_system)

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        settings().setValue("view/theme", mode)
        self._apply()

    def _follow_system(self) -> None:
        if self.mode not in _SCHEMES:
            self._apply()

    def _apply(self) -> None:
        hints = self._app.styleHints()
        # The request darkens the title bar too, where the platform allows.
        hints.setColorScheme(_SCHEMES.get(self.mode, Qt.ColorScheme.Unknown))
        dark = _SCHEMES.get(self.mode, hints.colorScheme()) == Qt.ColorScheme.Dark
        self.colours = DARK if dark else LIGHT
        self._app.setPalette(_palette(self.colours))
        self._app.setStyleSheet(_style_sheet(self.colours))
        fonts().set_application_font()
        self.changed.emit()


@cache
def theme() -> Theme:
    """The application's theme. The first call applies it."""
    return Theme()


def styled(widget: W, role: str) -> W:
    """Give a widget one of the looks that `resources/style.qss` names."""
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
    return widget


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colours.surface, colours.window)
    texts = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for each in texts:
        palette.setColor(each, colours.text)
        palette.setColor(QPalette.ColorGroup.Disabled, each, colours.faint)
    for each, colour in {
        role.Base: colours.surface,
        role.AlternateBase: colours.window,
        role.ToolTipBase: colours.surface,
        role.PlaceholderText: colours.faint,
        role.Highlight: colours.selection,
        role.Accent: colours.accent,
        role.Link: colours.accent,
        role.LinkVisited: colours.accent,
        role.Mid: colours.border,
    }.items():
        palette.setColor(each, colour)
    return palette


def _style_sheet(colours: Colours) -> str:
    names = {f.name: getattr(colours, f.name).name() for f in fields(colours) if f.name != "series"}
    points = QApplication.font().pointSizeF()
    return Template((RESOURCES / "style.qss").read_text(encoding="utf-8")).substitute(
        names,
        icons=ICONS.as_posix(),
        tick="tick-dark" if colours is DARK else "tick-light",
        accent_hover=colours.accent.lighter(112).name(),
        title_size=f"{points * 1.7:.0f}pt",
        heading_size=f"{points * 1.15:.0f}pt",
        small_size=f"{points * 0.88:.0f}pt",
    )
