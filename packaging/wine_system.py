"""A new Windows under Wine, with no Python, into which the installer puts the application."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_USER = "Müller"
_PROGRAM = rf"C:\users\{_USER}\AppData\Local\Programs\Nuhara"


class WineSystem:
    def __init__(self, prefix: Path, installer: Path) -> None:
        self._prefix = prefix
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix),
            "DISPLAY": os.environ["DISPLAY"],
            "USER": _USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
        }
        script = Path(__file__).with_name("wine.sh")
        subprocess.run([script, "prefix", prefix], env={**os.environ, "USER": _USER}, check=True)
        (prefix / "dosdevices" / "z:").unlink()  # Through it, this computer's files would be found.
        self.drive = prefix / "drive_c"
        self.home = self.drive / "users" / _USER
        self.data = self.home / "AppData/Local/Nuhara"
        self.cache, self.logs = self.data / "Cache", self.data / "Logs"
        self.application = self.home / "AppData/Local/Programs/Nuhara"
        self._installer = shutil.copy(installer, self.home / "setup.exe")
        self._start()

    def install(self) -> bool:
        return not self._wine(self._installer.name, "/S").returncode

    def uninstall(self) -> bool:
        # A copy that is told the folder runs to its end. Otherwise it starts one, and returns.
        copy = shutil.copy(self.application / "uninstall.exe", self.home / "remove.exe")
        return not self._wine(copy.name, "/S", f"_?={_PROGRAM}").returncode

    def registry(self, root: str) -> str:
        """The keys and values under that key, such as HKCU."""
        self._wine("reg", "export", root, "registry.txt", "/y").check_returncode()
        return (self.home / "registry.txt").read_text(encoding="utf-16")

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return self._wine(rf"{_PROGRAM}\nuhara.exe", *arguments)

    @contextmanager
    def window(self, file: str = "") -> Iterator[None]:
        """From the Start menu, or as by a double click on the file."""
        shortcut = rf"C:\users\{_USER}\AppData\Roaming\Microsoft\Windows\Start Menu\Programs"
        self._detached(
            "wine", "start", *(self._opening(file) if file else [rf"{shortcut}\Nuhara.lnk"])
        )
        try:
            yield
        finally:
            self.shut_down()
            self._start()

    def _opening(self, file: str) -> list[str]:
        """The command that Explorer would find. Wine 8 passes over a user's own kinds of file."""

        def value(key: str) -> str:
            exported = self.registry(rf"HKCU\Software\Classes\{key}")
            return json.loads(re.findall("^@=(.*)", exported, re.MULTILINE)[0])

        command = value(rf"{value(Path(file).suffix)}\shell\open\command")
        return re.findall('"([^"]*)"', command.replace("%1", rf"C:\users\{_USER}\{file}"))

    def shut_down(self) -> None:
        self._detached("wineserver", "-k")
        self._detached("wineserver", "-w")

    def _start(self) -> None:
        """Before any program, whose pipes Wine's services would otherwise hold open."""
        self._detached("wineserver", "-p")
        self._detached("wineboot")

    def _detached(self, *command: str) -> None:
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, cwd=self.home, env=self._environment, **nowhere)

    def _wine(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["wine", *arguments],
            cwd=self.home,
            env=self._environment,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
