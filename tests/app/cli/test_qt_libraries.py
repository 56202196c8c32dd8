import importlib.util
import sys
from pathlib import Path

import pytest

from nuhara.app.cli import main
from nuhara.app.cli.qt_libraries import debian_package, require_loadable
from nuhara.errors import NuharaError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Qt brings its libraries here")


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libEGL.so.1", "libegl1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_a_library_is_named_as_debian_packages_it(library, package):
    assert debian_package(library) == package


def test_a_missing_library_names_the_package_to_install(tmp_path):
    qt = Path(importlib.util.find_spec("PySide6").origin).parent / "Qt"
    plugin = (qt / "plugins" / "platforms" / "libqxcb.so").read_bytes()
    needy = tmp_path / "libqxcb.so"
    needy.write_bytes(plugin.replace(b"libxcb-cursor.so.0", b"libxcb-absent.so.0"))
    with pytest.raises(NuharaError, match=r"sudo apt install .*libxcb-absent0"):
        require_loadable(needy)


def test_without_a_screen_the_window_says_so(monkeypatch, capsys):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 1
    assert "no screen" in capsys.readouterr().err
