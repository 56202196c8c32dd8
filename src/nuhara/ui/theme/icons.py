"""Line icons, in one grey that reads on both themes."""

from PySide6.QtGui import QIcon

from nuhara.resources import RESOURCES

ICONS = RESOURCES / "icons"


def icon(name: str) -> QIcon:
    return QIcon(str(ICONS / f"{name}.svg"))
