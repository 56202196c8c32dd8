"""Naming the Linux packages that Qt lacks, where Qt itself would only abort."""

import ctypes
import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

from nuhara.errors import NuharaError

_IRREGULAR_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}


def require_qt_libraries() -> None:
    """Call before importing Qt."""
    pyside = importlib.util.find_spec("PySide6")
    if sys.platform != "linux" or pyside is None or pyside.origin is None:
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or _screen_platform()
    plugin = Path(pyside.origin).parent / "Qt" / "plugins" / "platforms" / f"libq{platform}.so"
    if plugin.exists():
        require_loadable(plugin)


def require_loadable(library: Path) -> None:
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        # The loader stops at the first missing library, and ldd lists them all.
        listing = subprocess.run(["ldd", library], capture_output=True, text=True, check=False)
        missing = sorted(set(re.findall(r"(\S+) => not found", listing.stdout)))
        if not missing:
            raise NuharaError(f"Qt could not be loaded: {error}. Install Nuhara again.") from error
        packages = " ".join(sorted({debian_package(name) for name in missing}))
        raise NuharaError(
            f"The window needs system libraries that are missing: {', '.join(missing)}. "
            f"On Debian or Ubuntu, install them with: sudo apt install {packages}"
        ) from error


def debian_package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    regular = f"{name}-{version}" if name[-1].isdigit() else f"{name}{version}"
    return _IRREGULAR_PACKAGES.get(library, regular)


def _screen_platform() -> str:
    if os.environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    if os.environ.get("DISPLAY"):
        return "xcb"
    raise NuharaError(
        "There is no screen to open the window on. Start Nuhara from a desktop session, or see "
        "`nuhara --help` for the commands that need none."
    )
