"""The icon and the kinds of file, in the forms that Windows and macOS want."""

from pathlib import Path
from xml.etree import ElementTree

from nuhara.resources import RESOURCES

_FILE_TYPES = Path(__file__).parent / "linux" / "nuhara.xml"
_ICON_PIXELS = {".png": 1024, ".ico": 256}


def draw_icon(target: Path) -> Path:
    """As .png, from which PyInstaller makes the icon of macOS, or as .ico."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(RESOURCES / "icons" / "nuhara.svg"))
    pixels = _ICON_PIXELS[target.suffix]
    reader.setScaledSize(QSize(pixels, pixels))
    if not reader.read().save(str(target)):
        raise SystemExit(f"The icon could not be drawn into {target}: {reader.errorString()}")
    return target


def document_types() -> list[dict[str, object]]:
    """For macOS's Info.plist."""
    return [
        {
            "CFBundleTypeName": kind.findtext("{*}comment"),
            "CFBundleTypeExtensions": [
                glob.attrib["pattern"].removeprefix("*.") for glob in kind.findall("{*}glob")
            ],
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
        }
        for kind in ElementTree.parse(_FILE_TYPES).getroot()
    ]
