"""A Linux file system that holds the application and no other program, with a screen of its own."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

_SHARED = [
    "/dev",
    "/proc",
    "/etc/fonts",
    "/tmp/.X11-unix",
    "/usr/lib/locale",
    "/usr/share/fontconfig",
    "/usr/share/fonts",
]
# The mounts belong to the new namespace, and go with it.
_ENTER = f"""
set -e
root=$1 application=$2
shift 2
mount --bind "$application" "$root/Nuhara"
mount -o remount,bind,ro "$root/Nuhara"
for folder in {" ".join(_SHARED)}; do mount --rbind $folder "$root$folder"; done
exec env -i PATH= HOME=/home USER=scholar LANG=C.UTF-8 DISPLAY="$DISPLAY" \\
    "$(command -v unshare)" --root="$root" --wd=/home /Nuhara/nuhara "$@"
"""


class BareSystem:
    def __init__(self, root: Path, application: Path) -> None:
        self._root, self._application = root, application
        self.home = root / "home"
        self.data, self.cache = self.home / ".local/share/Nuhara", self.home / ".cache/Nuhara"
        self.logs = self.home / ".local/state/Nuhara/log"
        for folder in ("/Nuhara", "/home", *_SHARED):
            Path(f"{root}{folder}").mkdir(parents=True, exist_ok=True)
        self.libraries = sorted(_needed_from_system(application))
        for library in self.libraries:
            Path(f"{root}{library.parent}").mkdir(parents=True, exist_ok=True)
            shutil.copy(library, f"{root}{library}")

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(self._command(*arguments), capture_output=True, text=True)

    def window(self, *file: str) -> AbstractContextManager[object]:
        return running(self._command(*file))

    def _command(self, *arguments: str) -> list[str]:
        inside = ["sh", "-c", _ENTER, "sh", str(self._root), str(self._application), *arguments]
        return ["unshare", "--map-root-user", "--mount", *inside]


def _needed_from_system(application: Path) -> set[Path]:
    """The libraries that some part of the application links to, and that it does not carry."""
    launcher = _linked([application / "nuhara"], "")
    parts = _linked(application.rglob("*.so*"), str(application / "_internal"))
    return {library for library in launcher | parts if not library.is_relative_to(application)}


def _linked(files: Iterable[Path], library_path: str) -> set[Path]:
    environment = {**os.environ, "LD_LIBRARY_PATH": library_path}
    listing = subprocess.run(["ldd", *files], env=environment, capture_output=True, text=True)
    return set(map(Path, re.findall(r"(/\S+) \(0x", listing.stdout)))


@contextmanager
def running(command: list[str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def screen() -> Iterator[None]:
    with running(["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        with running(["openbox"]):
            yield
